import type { Context } from "../core/context";
import { unresolved } from "./errors";

/** The reverse of `nodeId`, for an object with a numeric id. */
export function parseNodeId(text: string): { type: string; id: number } | undefined {
  const [, length, rest = ""] = /^0(\d+):(\w+)$/.exec(Buffer.from(text, "base64").toString()) ?? [];
  const id = rest.slice(Number(length));
  return length && /^\d+$/.test(id) ? { type: rest.slice(0, Number(length)), id: Number(id) } : undefined;
}

export function unknownNode(text: string): Error {
  return unresolved(`a node with the global id of '${text}'`);
}

/** The object that a mutation's input names, or NOT_FOUND. `find` is usually the type's entry in `nodes`. */
export function nodeNamed<T>(
  ctx: Context,
  type: string,
  text: string,
  find: (ctx: Context, id: number) => T | undefined,
): T {
  const named = parseNodeId(text);
  const node = named?.type === type ? find(ctx, named.id) : undefined;
  if (node === undefined) throw unknownNode(text);
  return node;
}

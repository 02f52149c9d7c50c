import type { z } from "zod";
import type { Props } from "./fields";
import { entryOf, hasUnknown, isEqual, keyedEntry, membersOf, type Member } from "./fingerprint";
import { managedPart, sharedNode } from "./live-values";
import { formatPath } from "./paths";
import { isRecord, treeOf, type Path, type SchemaNode } from "./schema";

export interface Difference {
  /** An entry of a keyed list goes by its key. */
  path: Path;
  node: SchemaNode;
  before: unknown;
  after: unknown;
}

/**
 * The innermost places in which two values differ. A set counts as one value. With `secret`, a path holds only keys of
 * the schema, as those of a record or a keyed list are part of the value.
 */
export function differences(
  declared: SchemaNode,
  before: unknown,
  after: unknown,
  { path = [], secret = false }: { path?: Path; secret?: boolean } = {},
): Difference[] {
  if (isEqual(declared, before, after)) return [];
  const whole = [{ path, node: declared, before, after }];
  const node = sharedNode(declared, before, after);
  if (!node || (secret && (node.type !== "object" || node.rest))) return whole;
  const [left, right] = [partsOf(node, before), partsOf(node, after)];
  if (!left || !right) return whole;
  const isByPosition = node.type === "list" && node.marks.keyedBy === undefined;
  if (isByPosition && left.size !== right.size) return whole;
  return [...new Map([...left, ...right])].flatMap(([id, { key, node }]) =>
    differences(node, left.get(id)?.value, right.get(id)?.value, {
      path: [...path, isByPosition ? Number(key) : key],
      secret,
    }),
  );
}

/** Nothing for a list whose entries cannot be named. */
function partsOf(node: SchemaNode, value: unknown): Map<string, Member> | undefined {
  if (!Array.isArray(value)) return membersOf(node, value as Props);
  const { keyedBy, unordered } = node.marks;
  if (!value.every(isRecord)) return undefined;
  if (keyedBy !== undefined) {
    const parts = new Map(value.map((entry) => keyedEntry(node, entry)));
    return parts.size === value.length && !value.some((entry) => hasUnknown(entry[keyedBy])) ? parts : undefined;
  }
  if (unordered) return undefined;
  return new Map(value.map((entry, index) => [`${index}`, { key: `${index}`, node: entryOf(node), value: entry }]));
}

/**
 * Where a live value is not as declared, for a kind that writes the parts of a field separately. The paths start below
 * the schema, such as `pullRequest.requiredApprovingReviewCount` for that of `rules`; `""` is the value as a whole.
 */
export function changedPaths(schema: z.core.$ZodType, declared: unknown, live: unknown): string[] {
  if (declared === undefined) return [];
  const node = treeOf(schema);
  return differences(node, managedPart(node, declared, live), declared).map(({ path }) => formatPath(path));
}

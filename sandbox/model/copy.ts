import type { Context } from "../core/context";
import { type Reply, notFound, refuse } from "../core/reply";
import { type World, slice } from "../core/state";

/** Stands for a secret value that the sandbox does not have. */
export const WITHHELD = "(withheld)";

/** What is created in a copy gets an id above this, which is higher than any that the server has given out. */
export const FIRST_OWN_ID = 10 ** 12;

/** Starts the message of every refusal that comes from a gap. */
export const NOT_COPIED = "This is not in the copy";

/** A part of a copied server that is missing. Requests for it are refused, so that it does not look empty. */
export interface Gap {
  /**
   * In lower case, and with all that is below it. A repository is `/repositories/ID`. `*` stands for the id of any
   * copied repository, and `{name}` for any segment.
   */
  path: string;
  /** Leaves out what is below the path. */
  exact?: boolean;
  /** The ids that `*` does not stand for. */
  except?: number[];
  /** Absent where the server lacks the operation, which the copy then lacks too. */
  reason?: string;
  /** How the server said that the part is unavailable or does not apply. The copy says the same. */
  answer?: { status: number; message: string };
}

export interface Copy {
  gaps: Gap[];
  /** The ids of the server's public keys, by the scope of their secrets. */
  keyIds: Record<string, string>;
  /** The GraphQL fields with an intake that were read, by `fieldKey`. */
  fields?: Record<string, true>;
  /** The queries for which the server's schema is too old, and what it said. */
  unknownQueries?: { query: string; message: string }[];
}

/** Empty unless the state is a copy of another server. */
export const copy = slice<Copy>("copy", () => ({ gaps: [], keyIds: {} }));

export function isAtOrBelow(path: string, pattern: string): boolean {
  if (!pattern.includes("{")) return path === pattern || path.startsWith(`${pattern}/`);
  const segments = path.split("/");
  return pattern.split("/").every((each, i) => (each.startsWith("{") ? i < segments.length : each === segments[i]));
}

export function fieldKey(type: string, field: string, id: number | string = ""): string {
  return `${type}.${field} ${id}`;
}

/** Whether this is a copy for which a GraphQL field of one of the server's objects was not read. */
export function lacksField(world: World, type: string, field: string, id: number | string | undefined): boolean {
  return isCopy(world) && !(Number(id) > FIRST_OWN_ID) && !world.state(copy).fields?.[fieldKey(type, field, id)];
}

export function isCopy(world: World): boolean {
  const { gaps, fields } = world.state(copy);
  return gaps.length > 0 || fields !== undefined;
}

/** `path` names a repository by its id. */
export function gapAt(world: World, path: string): Gap | undefined {
  const asked = path.toLowerCase();
  const id = Number(/^\/repositories\/(\d+)/.exec(asked)?.[1] ?? 0);
  // A repository that was created in the copy has nothing on the server that could be missing.
  if (id > FIRST_OWN_ID) return undefined;
  return world.state(copy).gaps.find(({ path: pattern, exact, except }) => {
    const covered = pattern.replace("/repositories/*", `/repositories/${id}`);
    return (exact ? asked === covered : isAtOrBelow(asked, covered)) && !except?.includes(id);
  });
}

export function refusalOfGap(ctx: Context): Reply | undefined {
  const gap = gapAt(ctx, ctx.canonicalUrl().slice(ctx.url("").length));
  if (gap?.answer) return refuse(gap.answer.status, gap.answer.message).toReply();
  return gap && (gap.reason ? refuse(403, `${NOT_COPIED}: ${gap.reason}`) : notFound()).toReply();
}

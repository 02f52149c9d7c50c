import type { Context } from "../core/context";
import { type Reply, notFound, refuse } from "../core/reply";
import { slice } from "../core/state";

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
}

/** Empty unless the state is a copy of another server. */
export const copy = slice<Copy>("copy", () => ({ gaps: [], keyIds: {} }));

export function isAtOrBelow(path: string, pattern: string): boolean {
  if (!pattern.includes("{")) return path === pattern || path.startsWith(`${pattern}/`);
  const segments = path.split("/");
  return pattern.split("/").every((each, i) => (each.startsWith("{") ? i < segments.length : each === segments[i]));
}

export function refusalOfGap(ctx: Context): Reply | undefined {
  const { gaps } = ctx.state(copy);
  const id = ctx.parents.repo?.id ?? 0;
  // A repository that was created in the copy has nothing on the server that could be missing.
  if (gaps.length === 0 || id > FIRST_OWN_ID) return undefined;
  const asked = ctx.canonicalUrl().slice(ctx.url("").length).toLowerCase();
  const gap = gaps.find(({ path, exact, except }) => {
    const covered = path.replace("/repositories/*", `/repositories/${id}`);
    return (exact ? asked === covered : isAtOrBelow(asked, covered)) && !except?.includes(id);
  });
  if (gap?.answer) return refuse(gap.answer.status, gap.answer.message).toReply();
  return gap && (gap.reason ? refuse(403, `${NOT_COPIED}: ${gap.reason}`) : notFound()).toReply();
}

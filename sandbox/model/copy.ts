import type { Context } from "../core/context";
import { type Reply, notFound, refuse } from "../core/reply";
import { slice } from "../core/state";

/** Stands for a secret value that the sandbox does not have. */
export const WITHHELD = "(withheld)";

/** Starts the message of every refusal that comes from a gap. */
export const NOT_COPIED = "This is not in the copy";

/** A part of a copied server that is missing. It is refused, as it must not pass for empty. */
export interface Gap {
  /** With all that is below it, in lower case. A repository is `/repositories/ID`, and `*` stands for any id. */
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

export function refusalOfGap(ctx: Context): Reply | undefined {
  const { gaps } = ctx.state(copy);
  if (gaps.length === 0) return undefined;
  const asked = `${ctx.canonicalUrl().slice(ctx.url("").length).toLowerCase()}/`;
  const id = ctx.parents.repo?.id ?? 0;
  const gap = gaps.find(({ path, exact, except }) => {
    const covered = `${path.replace("*", String(id))}/`;
    return (exact ? asked === covered : asked.startsWith(covered)) && !except?.includes(id);
  });
  if (gap?.answer) return refuse(gap.answer.status, gap.answer.message).toReply();
  return gap && (gap.reason ? refuse(403, `${NOT_COPIED}: ${gap.reason}`) : notFound()).toReply();
}

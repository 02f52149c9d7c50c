import type { Context } from "../../provider/context";
import type { Observed } from "../../provider/kind";

/** The `Date` of a reply is cut to the second, and the stamp of the same write may be rounded up to the next. */
const ROUNDING_SECONDS = 1;

const seconds = (milliseconds: number): number => Math.floor(milliseconds / 1000);

/** Notes that the value was ours at `date`, the time of a reply to our own write. */
export function noteWrite(date: number, { memo }: Context): void {
  memo.writtenAt = date;
  delete memo.overwritten;
}

/** The value cannot be read. It is ours for as long as our last write accounts for the stamp. */
export function isOverwritten(updatedAt: string | undefined, { memo }: Context): boolean {
  if (memo.overwritten === true || typeof memo.writtenAt !== "number") return true;
  return seconds(Date.parse(updatedAt ?? "")) > seconds(memo.writtenAt) + ROUNDING_SECONDS;
}

/** What the stamp tells of the input that holds the value. */
export function judgeValue(
  input: string,
  updatedAt: string | undefined,
  context: Context,
): Pick<Observed, "drifted" | "intact"> {
  const { memo } = context;
  if (isOverwritten(updatedAt, context)) {
    // Noted, so that a stale read cannot take the finding back.
    memo.overwritten = true;
    return { drifted: [input] };
  }
  // A state may hold drift that was found with no allowance for rounding. Such a stamp explains it.
  return Date.parse(updatedAt ?? "") > Number(memo.writtenAt) ? { intact: [input] } : {};
}

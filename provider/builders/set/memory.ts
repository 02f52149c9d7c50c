// An update that fails keeps the old inputs in the state. These notes say which entries it had added by then, so that
// they are managed even if the program goes back to the old list, and which it had removed.
import type { Context } from "../../context";
import type { LiveSet } from "./compare";

function noted({ memo }: Context): string[] {
  return (memo.added ?? []) as string[];
}

function note(keys: string[], { memo }: Context): void {
  if (keys.length > 0) memo.added = [...new Set(keys)];
  else delete memo.added;
}

export function hasNotes(context: Context): boolean {
  return noted(context).length > 0;
}

/** Forgets those that have gone since: whoever adds them again does so outside the program. */
export function addedEarlier({ entries, hidden }: LiveSet, context: Context): string[] {
  note(
    noted(context).filter((key) => hidden !== undefined || entries.has(key)),
    context,
  );
  return noted(context);
}

export function noteAdded(keys: string[], context: Context): void {
  note([...noted(context), ...keys], context);
}

export function forgetAdded(context: Context, keys = noted(context)): void {
  note(
    noted(context).filter((key) => !keys.includes(key)),
    context,
  );
}

/** These did not leave outside the program, though the state still lists them. */
export function removedEarlier({ memo }: Context): string[] {
  return (memo.removed ?? []) as string[];
}

export function noteRemoved(key: string, context: Context): void {
  context.memo.removed = [...new Set([...removedEarlier(context), key])];
}

export function forgetRemoved({ memo }: Context): void {
  delete memo.removed;
}

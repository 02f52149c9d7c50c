// What this run creates, so that a concurrent step can tell it from what was there before.
import type { Context } from "./context";
import type { Referent } from "./referent";

function createdInRun(context: Context, { noun }: Referent): Promise<Set<string>> {
  return context.once(`each ${noun} that this run creates`, () => Promise.resolve(new Set<string>()));
}

/** `key` is the object's id or full name. */
export async function noteCreated(context: Context, referent: Referent, key: string): Promise<void> {
  (await createdInRun(context, referent)).add(key.toLowerCase());
}

/** Gives a test of such a key. */
export async function newInRun(context: Context, referent: Referent): Promise<(key: string) => boolean> {
  const created = await createdInRun(context, referent);
  return (key) => created.has(key.toLowerCase());
}

import type { Context } from "../context";
import type { Props } from "../fields";
import { parentFields, referencesIn } from "../references";
import { secretFields, type State } from "../state";
import type { ResourceHandle } from "../handle";
import { renamedFields } from "./change";
import { observe } from "./observe";
import { stuckBy } from "./stuck";

/**
 * The new name of a renamed object that has no id to find it by. Undefined if the name is secret, as it cannot be
 * recorded.
 */
export function newNameOf(
  { kind, inputs, options }: ResourceHandle,
  stored: State,
  context: Context,
): Props | undefined {
  const renamed = renamedFields(kind, inputs, stored.inputs);
  const isSecret = renamed.some((name) => secretFields(kind, options).includes(name));
  if (context.id || renamed.length === 0 || isSecret) return undefined;
  return Object.fromEntries(renamed.map((name) => [name, inputs[name]]));
}

/** An update keeps the object's parent, so a new name for the parent stands for the id that the old name did. */
export function respelledPins(handle: ResourceHandle, stored: State): State["records"]["pins"] {
  const { kind, inputs } = handle;
  const respelled = parentFields(kind).filter(({ name }) => inputs[name] !== stored.inputs[name]);
  if (respelled.length === 0) return stored.records.pins;
  const pins = handle.pinsFrom(stored);
  for (const { name, refersTo } of respelled) {
    const [before, now] = [stored.inputs[name], inputs[name]];
    const id = typeof before === "number" ? before : refersTo && pins.idOf(refersTo, String(before));
    if (refersTo && id !== undefined && typeof now === "string") pins.note(refersTo, now, id);
  }
  return pins.toStore(referencesIn(kind, { ...inputs, repository: undefined }));
}

/** After a rename whose outcome is unknown, returns the state under whichever name the object now has. */
export async function afterRename(handle: ResourceHandle, stored: State): Promise<State> {
  const { kind } = handle;
  const { renamedTo, ...records } = stored.records;
  if (!renamedTo) return stored;
  const inputs = { ...stored.inputs, ...renamedTo };
  try {
    const context = await handle.reopen(stored);
    const wasRenamed =
      (await observe(kind, inputs, stored, context)) && !(await kind.find(stored.inputs, context.sibling()));
    return wasRenamed ? { ...stored, inputs, records } : stored;
  } catch (error) {
    // The step itself will hit the same error, and handles it.
    if (stuckBy(await handle.explain(error, false))) return stored;
    throw error;
  }
}

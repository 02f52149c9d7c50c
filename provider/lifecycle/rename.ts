import type { Context } from "../context";
import type { Props } from "../fields";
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

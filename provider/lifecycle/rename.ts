import { differing, remoteFields, same } from "../compare";
import type { Context } from "../context";
import type { Props } from "../fields";
import { parentFields, referencesIn, withRefs, type Reference } from "../references";
import { canonicalName, type Ref } from "../referent";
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

/** The state, in which an input that only gives new names for the same objects counts as not edited. */
export async function withNewNames({ kind, inputs }: ResourceHandle, stored: State, context: Context): Promise<State> {
  const keyOf = ({ referent, ref }: Reference): string => `${referent.noun} ${canonicalName(referent, String(ref))}`;
  const fields = remoteFields(kind).filter(({ identity }) => !identity);
  const edited = new Set(differing(fields, stored.inputs, inputs));
  const respelled = { ...stored.inputs };
  for (const field of fields.filter(({ name }) => edited.has(name))) {
    const { name } = field;
    const valuesIn = (all: Props): Reference[] =>
      referencesIn(kind, { [name]: all[name] }).filter(({ isKey }) => !isKey);
    const [before, now] = [valuesIn(stored.inputs), valuesIn(inputs)];
    if (before.length !== now.length) continue;
    const known = new Set(before.map(keyOf));
    const oldNames = new Map<string, Ref>(
      before.flatMap(({ referent, ref }) => {
        const id = typeof ref === "number" ? ref : context.pins.idOf(referent, ref);
        return id === undefined ? [] : [[`${referent.noun} ${id}`, ref] as const];
      }),
    );
    const asBefore = now
      .filter((reference) => oldNames.size > 0 && !known.has(keyOf(reference)))
      .map(async (reference) => {
        const { referent, ref } = reference;
        const id = typeof ref === "number" ? ref : (await context.refs(referent).find(ref))?.id;
        return [reference, oldNames.get(`${referent.noun} ${id ?? ""}`)] as const;
      });
    const value = withRefs({ [name]: inputs[name] }, await Promise.all(asBefore))[name];
    if (same(field, stored.inputs[name], value)) respelled[name] = inputs[name];
  }
  return { ...stored, inputs: respelled };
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

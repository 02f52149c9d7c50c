import { managedValue, remoteFields, same } from "../compare";
import type { Context } from "../context";
import type { Props } from "../fields";
import type { Kind, Observed } from "../kind";
import { LostRepositoryError, rebind } from "../locate";
import { isIgnored, keepIgnored } from "../ignored";
import { secretFields, type State } from "../state";
import type { ResourceHandle } from "../handle";
import { observe } from "./observe";
import { readable, stuckBy, unreadable } from "./stuck";

/** The state as the server has it now, or nothing if the object is gone. */
export async function read(handle: ResourceHandle, before: State): Promise<State | undefined> {
  const { kind } = handle;
  const stored = readable(before);
  const location = await rebind(handle, stored);
  // Given the declared values, the kind can answer with the names that the program uses.
  const wanted = { ...stored.inputs, ...stored.records.declared };
  let context: Context | undefined;
  let live: Observed | undefined;
  try {
    context = await handle.open(location, stored);
    live = await observe(kind, wanted, stored, context);
  } catch (error) {
    if (error instanceof LostRepositoryError && error.hasSuccessor) return undefined;
    const explained = await handle.explain(error, false, context);
    const obstacle = stuckBy(explained);
    if (!obstacle) throw explained;
    return unreadable(kind, stored, handle.redact(obstacle));
  }
  if (!live) return undefined;
  const { inputs, drifted, declared } = mergeLive(kind, stored, live);
  const pending = stored.records.pending?.filter((name) => drifted.includes(name));
  const records = {
    ...stored.records,
    ...handle.idsIn(context, wanted),
    id: context.id,
    memo: context.memo,
    declared,
    pending,
  };
  const { unchecked, reasons, unwatched } = live;
  return {
    ...stored,
    location,
    inputs,
    drifted,
    records,
    outputs: context.outputs,
    remarks: { unchecked, reasons, unwatched },
  };
}

/** Puts the live values into the inputs, and works out which fields have drifted. */
function mergeLive(kind: Kind, stored: State, live: Observed): Pick<State, "inputs" | "drifted"> & { declared: Props } {
  const inputs = { ...stored.inputs };
  const declared: Props = {};
  const inDoubt = (name: string): boolean =>
    stored.records.unfinished ?? stored.records.pending?.includes(name) ?? false;
  const remembered = stored.drifted.filter((name) => !live.intact?.includes(name) || inDoubt(name));
  const drifted = new Set([...remembered, ...(live.drifted ?? [])]);
  const secret = secretFields(kind, stored.options);
  for (const field of remoteFields(kind)) {
    const { name } = field;
    const given = stored.records.declared?.[name] ?? stored.inputs[name];
    const ignored = isIgnored(stored.options, name);
    if (ignored) drifted.delete(name);
    if (live.values[name] === undefined || given === undefined || field.identity === "fixed") continue;
    const value = managedValue(field, given, live.values[name], live.unchecked);
    const wanted = keepIgnored(field, stored.options, given, value);
    if (same(field, wanted, value)) {
      inputs[name] = wanted;
      // The declared value of a secret field is not recorded, so we cannot see that its drift was undone.
      if (!secret.includes(name) && !live.drifted?.includes(name)) drifted.delete(name);
      continue;
    }
    inputs[name] = value;
    if (ignored) continue;
    drifted.add(name);
    if (!secret.includes(name)) declared[name] = wanted;
  }
  return { inputs, declared, drifted: [...drifted].sort() };
}

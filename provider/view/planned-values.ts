import type { PlannedObject } from "../audit";
import { differing, remoteFields, UNKNOWN } from "../compare";
import type { Props } from "../fields";
import { isKeptWhenOmitted } from "../kind";
import { overlay } from "../live-values";

export function defined(values: Props): Props {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value != null));
}

export function restoredValues({ kind, inputs, prior }: PlannedObject): Props | undefined {
  return prior && kind.audit?.restoredValues?.(inputs ?? prior.inputs, prior.records.memo ?? {});
}

/** The declared inputs that differ from those in the state. */
export function changedInputs({ kind, inputs = {}, prior }: PlannedObject): string[] {
  const declared = remoteFields(kind).filter(({ name }) => inputs[name] !== undefined);
  return differing(declared, inputs, prior?.inputs ?? {});
}

export function isJudged(object: PlannedObject | undefined): boolean {
  return object !== undefined && !object.isUnread;
}

/** Whether the plan writes to the object, or may. */
export function isChanged({ kind, inputs, prior }: PlannedObject): boolean {
  return !inputs || !prior || differing(remoteFields(kind), inputs, prior.inputs).length > 0;
}

/** The values of the fields that the program stops declaring. Those that keep their live value are left out. */
function omittedFields(object: PlannedObject): Props {
  const { kind, inputs, prior } = object;
  const names = remoteFields(kind)
    .map(({ name }) => name)
    .filter((name) => prior?.inputs[name] !== undefined && inputs?.[name] === undefined);
  const restored = restoredValues(object);
  if (!restored) {
    return Object.fromEntries(names.filter((name) => !isKeptWhenOmitted(kind, name)).map((name) => [name, undefined]));
  }
  return Object.fromEntries(names.map((name) => [name, restored[name] ?? UNKNOWN]));
}

/** The `live` values and facts of an object, as the plan would leave them. Secret inputs are left out. */
export function valuesAfter(
  object: PlannedObject,
  live: Props,
  { isNew, now }: { isNew: boolean; now: number },
): Props {
  const { kind, inputs = {}, prior } = object;
  const declared = remoteFields(kind)
    .filter(({ name, secret }) => !secret && inputs[name] != null)
    .map(({ name, schema }): [string, unknown] => [
      name,
      isKeptWhenOmitted(kind, name) ? overlay(schema, inputs[name], live[name]) : inputs[name],
    ]);
  const changed = new Set(changedInputs(object));
  return {
    ...live,
    ...omittedFields(object),
    ...Object.fromEntries(declared),
    ...kind.audit?.factsAfter?.({ inputs, previous: prior?.inputs, changed, isNew, now }),
  };
}

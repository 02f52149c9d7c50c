import { same } from "../../provider/compare";
import type { Marks } from "../../provider/fields";
import type { Change } from "../../provider/kind";
import { fieldChange } from "../report/masking";
import type { FieldChange } from "../report/model";
import type { Step } from "./steps";

type Shown = Marks & { name: string };

/** `adopt` steers a create, whose finding says what comes of it. Keys with `__` are the engine's or ours. */
function fieldsOf({ kind, before, after }: Step): Shown[] {
  if (kind) return kind.fields.filter(({ name }) => name !== "adopt");
  const names = Object.keys({ ...before?.inputs, ...after?.inputs });
  return names.flatMap((name) => (name.startsWith("__") ? [] : { name }));
}

/** All that a new or a deleted resource has. */
export function wholeOf(step: Step): FieldChange[] {
  const { before, after, secret } = step;
  return fieldsOf(step).flatMap(({ name, local }) => {
    const change = fieldChange(name, before?.inputs[name], after?.inputs[name], secret.includes(name));
    const value = change.before ?? change.after;
    return value === undefined || (local && value === false) ? [] : change;
  });
}

/** The fields that an update or a replacement changes. */
export function differencesOf(step: Step): FieldChange[] {
  const { before, after, secret, drifted, replaceReasons } = step;
  return fieldsOf(step)
    .filter((field) => differs(step, field))
    .map(({ name }) => ({
      ...fieldChange(name, before?.inputs[name], after?.inputs[name], secret.includes(name)),
      ...(step.overwritten.includes(name) && !secret.includes(name) && { before: undefined }),
      reverts: (drifted.includes(name) && after?.inputs[name] !== undefined) || undefined,
      replaces: replaceReasons.includes(name) || undefined,
    }));
}

function differs(step: Step, field: Shown): boolean {
  const { before, after, secret, drifted, overwritten, touched, replaceReasons } = step;
  const { name } = field;
  if (replaceReasons.includes(name) || (overwritten.includes(name) && after?.inputs[name] !== undefined)) return true;
  const uncomparable =
    (secret.includes(name) && drifted.includes(name)) ||
    [before, after].some((version) => version?.unrevealed.includes(name));
  // The engine also takes another spelling for a change, so it is asked only where we lack a value.
  return uncomparable ? touched.includes(name) : !same(field, before?.inputs[name], after?.inputs[name]);
}

/** What an adoption writes over. */
export function overwritesOf(step: Step, { changed, live }: Change): FieldChange[] {
  // A flag such as `ignoreValueDrift` keeps the server's value.
  const kept = fieldsOf(step).flatMap(({ name, setByIgnoring = [] }) =>
    step.after?.inputs[name] ? setByIgnoring : [],
  );
  return fieldsOf(step)
    .filter(({ name }) => changed.has(name) && !kept.includes(name))
    .map(({ name }) => {
      const change = fieldChange(name, live.values[name], step.after?.inputs[name], step.secret.includes(name));
      if (live.values[name] !== undefined) return change;
      return { field: name, secret: change.secret, note: "the server does not tell it, so it is written" };
    });
}

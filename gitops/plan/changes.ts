import { managedValue, same, type Comparable } from "../../provider/compare";
import { isKeptWhenOmitted, type Change } from "../../provider/kind";
import { fieldChange } from "../report/masking";
import type { FieldChange } from "../report/model";
import { pathChanges } from "../report/paths";
import type { Details } from "./details";
import { inapplicable, positionsIn } from "./lists";
import type { Step } from "./steps";

const OVERWRITES_SECRET = "overwrites the live secret, which cannot be read back";

const NOT_MANAGED = "no longer managed: the server keeps its value";

type Shown = Comparable & { name: string };

/** Omits `adopt`, whose effect has its own finding, and internal keys, which start with `__`. */
function fieldsOf({ kind, before, after }: Step): Shown[] {
  if (kind) return kind.fields.filter(({ name }) => name !== "adopt");
  const names = Object.keys({ ...before?.inputs, ...after?.inputs });
  return names.flatMap((name) => (name.startsWith("__") ? [] : { name }));
}

/** Every input of a resource that is created or deleted. */
export function wholeOf(step: Step): FieldChange[] {
  const { before, after, secret } = step;
  return fieldsOf(step).flatMap(({ name, local }) => {
    const change = fieldChange(name, before?.inputs[name], after?.inputs[name], secret.includes(name));
    const value = change.before ?? change.after;
    return value === undefined || (local && value === false) ? [] : change;
  });
}

/** The fields that an update or a replacement changes. */
export function differencesOf(step: Step, details: Details): FieldChange[] {
  const { before, after, secret, drifted, replaceReasons } = step;
  return fieldsOf(step).flatMap((field) => {
    const { name } = field;
    if (name in details.lapsing) return lossOf(step, field, details);
    if (!differs(step, field)) return [];
    const isWritten = after?.inputs[name] !== undefined;
    return {
      ...changeOf(step, field, before?.inputs[name] ?? (field.unordered ? details.before?.[name] : undefined), details),
      ...(step.overwritten.includes(name) &&
        !secret.includes(name) && { before: undefined, positions: undefined, paths: undefined }),
      ...(field.secret && isWritten && step.op === "update" && { note: OVERWRITES_SECRET }),
      ...(!isWritten && keepsValue(step, field) && { note: NOT_MANAGED }),
      reverts: (drifted.includes(name) && isWritten) || undefined,
      replaces: replaceReasons.includes(name) || undefined,
    };
  });
}

/** A setting is left out, as it may restore an earlier value. */
function keepsValue({ kind, op }: Step, { name, local }: Shown): boolean {
  if (!kind || op !== "update" || local || kind.nature === "setting") return false;
  return isKeptWhenOmitted(kind, name);
}

function differs(step: Step, field: Shown): boolean {
  const { before, after, secret, drifted, overwritten, touched, replaceReasons } = step;
  const { name } = field;
  if (replaceReasons.includes(name) || (overwritten.includes(name) && after?.inputs[name] !== undefined)) return true;
  const uncomparable =
    (secret.includes(name) && drifted.includes(name)) ||
    [before, after].some((version) => version?.unrevealed.includes(name));
  // The engine also reports equivalent values as changed, so use its answer only for values that we cannot compare.
  return uncomparable ? touched.includes(name) : !same(field, before?.inputs[name], after?.inputs[name]);
}

/** The live values that an adoption overwrites. */
export function overwritesOf(step: Step, { changed, live }: Change, details: Details): FieldChange[] {
  const { kind, secret } = step;
  const inputs = step.after?.inputs ?? {};
  // A flag such as `ignoreValueDrift` keeps the server's value.
  const kept = fieldsOf(step).flatMap(({ name, setByIgnoring = [] }) => (inputs[name] ? setByIgnoring : []));
  // A field that is not in effect yet has no live value, such as an allow-list while all actions are allowed.
  const arriving = kind && changed.size > 0 ? inapplicable(kind, { ...inputs, ...details.before }) : [];
  return fieldsOf(step).flatMap((field) => {
    const { name } = field;
    if (name in details.lapsing) return lossOf(step, field, details);
    const isNew = arriving.includes(name) && inputs[name] !== undefined;
    if (!(changed.has(name) || isNew) || kept.includes(name)) return [];
    const managed = managedValue(field, inputs[name], live.values[name], live.unchecked);
    const change = changeOf(step, field, managed ?? (isNew && field.unordered ? [] : undefined), details);
    if (live.values[name] !== undefined || isNew) return change;
    const note = field.secret ? OVERWRITES_SECRET : "the server does not tell it, so it is written";
    return { field: name, secret: secret.includes(name) || undefined, note };
  });
}

function changeOf(step: Step, field: Shown, before: unknown, { names }: Details): FieldChange {
  const after = step.after?.inputs[field.name];
  const secret = step.secret.includes(field.name);
  const change = {
    ...fieldChange(field.name, before, after, secret),
    paths: pathChanges(field, before, after, secret),
  };
  if (!step.kind || !Array.isArray(change.before) || !Array.isArray(change.after)) return change;
  if (!field.unordered) return { ...change, positions: "ordered" };
  const positions = positionsIn(field, before, after, names);
  const hasSameEntries = positions.added.length + positions.removed.length === 0;
  return { ...change, positions, note: hasSameEntries ? "the same entries" : undefined };
}

function lossOf({ secret }: Step, field: Shown, { lapsing }: Details): FieldChange {
  const change = fieldChange(field.name, lapsing[field.name], undefined, secret.includes(field.name));
  const positions = change.secret ? undefined : positionsIn(field, lapsing[field.name], [], {});
  return { ...change, positions, note: "the list stops applying" };
}

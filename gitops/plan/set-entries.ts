import { isDeepStrictEqual } from "node:util";
import type { Entry } from "../../provider/builders/set";
import type { EntryEdits } from "../../provider/builders/set/definition";
import { hasUnknown } from "../../provider/compare";
import type { Prospect } from "../../provider/lifecycle/forecast";
import { isRecord } from "../../provider/schema";
import { decodeState } from "../../provider/state";
import { fieldChange } from "../report/masking";
import type { FieldChange } from "../report/model";
import type { Step } from "./steps";

/** Whether any entry is known only after apply, or is a secret that is not available in the preview. */
export function hasUncertainEntries({ kind, after }: Step): boolean {
  return (kind?.set?.inputs ?? []).some((name) => hasUnknown(after?.inputs[name]) || after?.unrevealed.includes(name));
}

/** Puts the entries that a step adds, changes and removes in place of the inputs that list them. */
export function withEntries(step: Step, changes: FieldChange[], prospect: Prospect | undefined): FieldChange[] {
  const inputs = step.kind?.set?.inputs;
  const edits = prospect?.entries?.edits;
  if (!inputs || !edits || hasUncertainEntries(step)) return changes;
  const isSecret = step.secret.some((path) => inputs.includes(inputOf(path)));
  const entries = inputs.flatMap((input) => {
    const own = edits.filter(({ before, after }) => (after ?? before)?.input === input);
    if (isSecret) return own.length > 0 ? fieldChange(input, true, true, true) : [];
    const drifted = driftedNames(step, input);
    const repairs = own.filter(({ before, after }) =>
      [before, after].some((entry) => entry && drifted.has(nameOf(entry))),
    );
    const intended = own.filter((edit) => !repairs.includes(edit));
    return [
      ...changesOf(input, intended),
      ...changesOf(input, repairs).map((change) => ({ ...change, reverts: true })),
    ];
  });
  return [...entries, ...changes.filter(({ field }) => !inputs.includes(inputOf(field)))];
}

export function onlyAdds({ entries }: Prospect = {}): boolean {
  return entries?.edits.every(({ before }) => !before) ?? false;
}

/** The entries that differ between what the program last declared and what a refresh found. */
function driftedNames({ kind, before, outputs = {}, drifted }: Step, input: string): Set<string> {
  if (!kind || !drifted.some((path) => inputOf(path) === input)) return new Set();
  const entriesByName = (value: unknown): Map<string, Entry> =>
    new Map(kind.set?.entriesIn({ [input]: value }).map((entry) => [nameOf(entry), entry]));
  const live = entriesByName(before?.inputs[input]);
  const declared = entriesByName(decodeState(kind, outputs).records.declared?.[input] ?? before?.inputs[input]);
  const names = [...live.keys(), ...declared.keys()];
  return new Set(names.filter((name) => !isDeepStrictEqual(live.get(name), declared.get(name))));
}

function nameOf({ name }: Entry): string {
  return String(name).toLowerCase();
}

function inputOf(path: string): string {
  return path.replace(/[.[].*/s, "");
}

function changesOf(input: string, edits: EntryEdits["edits"]): FieldChange[] {
  const removed = edits.flatMap(({ before, after }) => (before && !after ? textOf(before, input) : []));
  const added = edits.flatMap(({ before, after }) => (after && !before ? textOf(after, input) : []));
  return [
    ...(removed.length + added.length > 0 ? [fieldChange(input, removed, added, false)] : []),
    ...edits.flatMap(({ before, after }) =>
      before && after ? fieldChange(input, textOf(before, input), textOf(after, input), false) : [],
    ),
  ];
}

/** Such as `payments (write)`, `bug (color: d73a4a)` or, for an entry that moves, `ana (in owners)`. */
function textOf({ input, name, value }: Entry, shownUnder: string): string {
  const plain = (item: unknown): string => (typeof item !== "string" ? JSON.stringify(item) : item || "empty");
  const parts = isRecord(value)
    ? Object.entries(value).flatMap(([key, item]) => (item === undefined ? [] : `${key}: ${plain(item)}`))
    : [value ?? []].flat().map(plain);
  if (input !== shownUnder) parts.push(`in ${input}`);
  return parts.length > 0 ? `${name} (${parts.join(", ")})` : String(name);
}

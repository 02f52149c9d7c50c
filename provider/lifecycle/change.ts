import { differing, identityFields, mismatched, remoteFields } from "../compare";
import type { Props } from "../fields";
import type { Change, Field, Kind, Observed } from "../kind";
import { markedValues } from "../schema";
import { secretFields, type State } from "../state";

/** What it takes to make an existing object match. A secret cannot be compared, so it is written. */
export function adoption(kind: Kind, inputs: Props, live: Observed): Change {
  const changed = new Set([...offFields(kind, inputs, live), ...withSecrets(kind.fields, inputs)]);
  return { changed, edited: new Set(), live };
}

/** The fields that are known not to be as declared. */
function offFields(kind: Kind, inputs: Props, live: Observed): string[] {
  return [...mismatched(kind, inputs, live.values, live.unchecked), ...(live.drifted ?? [])];
}

/** The fields in which the program gives a secret, at any depth. */
function withSecrets(fields: Field[], inputs: Props): string[] {
  return markedValues(fields, inputs, ({ secret }) => secret === true).map(({ path }) => String(path[0]));
}

export function editedFields(kind: Kind, stored: Pick<State, "inputs" | "records">, inputs: Props): string[] {
  const writable = remoteFields(kind).filter((field) => field.identity !== "fixed");
  return [...differing(writable, stored.inputs, inputs), ...(stored.records.pending ?? [])];
}

/** Whether the program itself asks for a change, as opposed to asking for the repair of drift. */
export function isEdited(kind: Kind, stored: State, inputs: Props): boolean {
  const { declared, unfinished } = stored.records;
  // A refresh overwrites a masked field without recording its declared value. It never reads a wholly secret one.
  const forgotten = secretFields(kind, stored.options).filter(
    (name) => stored.drifted.includes(name) && !kind.fields.some((field) => field.name === name && field.secret),
  );
  const edited = editedFields(kind, { ...stored, inputs: { ...stored.inputs, ...declared } }, inputs);
  return unfinished === true || edited.some((name) => !forgotten.includes(name));
}

/** The change that the preview showed, and no more: drift that no refresh has seen is left for the next to report. */
export function revision(
  kind: Kind,
  stored: Pick<State, "inputs" | "records" | "drifted">,
  inputs: Props,
  live: Observed,
): Change {
  const off = new Set(offFields(kind, inputs, live));
  const unverifiable = withSecrets(kind.fields, inputs);
  const matches = (name: string): boolean =>
    inputs[name] !== undefined && live.values[name] !== undefined && !off.has(name) && !unverifiable.includes(name);
  // A read can be stale, so a real edit is written even where the server seems to have it.
  const edited = editedFields(kind, stored, inputs).filter(
    (name) => stored.inputs[name] !== undefined || !matches(name),
  );
  const { unfinished, unread = [] } = stored.records;
  const seen = stored.drifted.filter((name) => !unread.includes(name) || off.has(name));
  const doubted = [...seen, ...(unfinished ? (live.drifted ?? []) : [])];
  const drifted = doubted.filter((name) => (inputs[name] === undefined ? off.has(name) : !matches(name)));
  return { changed: new Set([...edited, ...drifted]), edited: new Set(edited), previous: stored.inputs, live };
}

/** The fields of the identity that an update changes. */
export function renamedFields(kind: Kind, inputs: Props, previous: Props): string[] {
  return differing(identityFields(kind), underOldName(kind, inputs, previous), inputs);
}

/** The inputs under the identity that the object has until it is renamed. */
export function underOldName(kind: Kind, inputs: Props, previous: Props): Props {
  const renamable = identityFields(kind).filter((field) => field.identity === "renamable");
  return { ...inputs, ...Object.fromEntries(renamable.map(({ name }) => [name, previous[name]])) };
}

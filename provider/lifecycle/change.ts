import { differing, identityFields, mismatched, remoteFields } from "../compare";
import type { Props } from "../fields";
import type { Change, Kind, Observed } from "../kind";
import type { State } from "../state";

/** What it takes to make an existing object match. A secret cannot be matched, so it is written. */
export function adoption(kind: Kind, inputs: Props, live: Observed): Change {
  const secrets = kind.fields
    .filter(({ name, secret }) => secret && inputs[name] !== undefined)
    .map(({ name }) => name);
  const changed = new Set([...mismatched(kind, inputs, live.values), ...secrets, ...(live.drifted ?? [])]);
  return { changed, edited: new Set(), live };
}

export function editedFields(kind: Kind, stored: Pick<State, "inputs" | "records">, inputs: Props): string[] {
  const writable = remoteFields(kind).filter((field) => field.identity !== "fixed");
  return [...differing(writable, stored.inputs, inputs), ...(stored.records.pending ?? [])];
}

/** Whether the program itself asks for a change, as opposed to asking for the repair of drift. */
export function isEdited(kind: Kind, stored: State, inputs: Props): boolean {
  const { declared, unfinished } = stored.records;
  // What a masked field was before it drifted is kept nowhere.
  const forgotten = (stored.options.__masked ?? []).filter((name) => stored.drifted.includes(name));
  const edited = editedFields(kind, { ...stored, inputs: { ...stored.inputs, ...declared } }, inputs);
  return unfinished === true || edited.some((name) => !forgotten.includes(name));
}

/** What the plan showed, and no more: drift that no refresh has seen stays for the next one to report. */
export function revision(
  kind: Kind,
  stored: Pick<State, "inputs" | "records" | "drifted">,
  inputs: Props,
  live: Observed,
): Change {
  const off = new Set([...mismatched(kind, inputs, live.values), ...(live.drifted ?? [])]);
  const matches = (name: string): boolean =>
    inputs[name] !== undefined && live.values[name] !== undefined && !off.has(name);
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

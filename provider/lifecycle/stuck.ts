import { remoteFields } from "../compare";
import type { Kind } from "../kind";
import { LOST_REPOSITORY, LostRepositoryError } from "../locate";
import { obstacleIn } from "../refusal";
import type { State } from "../state";

/** Why no run can do anything for this resource, so that it must not stop the others. Nothing for any other failure. */
export function stuckBy(explained: unknown): string | undefined {
  return explained instanceof LostRepositoryError ? LOST_REPOSITORY : obstacleIn(explained);
}

/** The state of an object that can no longer be read. All that is declared counts as drifted, until it can be again. */
export function unreadable(kind: Kind, stored: State, obstacle: string): State {
  const known = readable(stored);
  const declared = remoteFields(kind).filter(({ name }) => stored.inputs[name] !== undefined);
  const values = declared.filter(({ identity }) => identity !== "fixed");
  const unread = (values.length > 0 ? values : declared)
    .map(({ name }) => name)
    .filter((name) => !known.drifted.includes(name));
  const drifted = [...known.drifted, ...unread].sort();
  return { ...known, drifted, records: { ...known.records, obstacle, unread } };
}

/** Dropped from the state, an object that cannot be made anew would fail every `up` from then on. */
export function keptThoughGone(kind: Kind, stored: State): State | undefined {
  const obstacle = kind.irreplaceable?.(stored.inputs);
  return obstacle ? unreadable(kind, stored, obstacle) : undefined;
}

/** Without the drift that stood only for what could not be read. */
export function readable(stored: State): State {
  const { obstacle, unread = [], ...records } = stored.records;
  return { ...stored, records, drifted: stored.drifted.filter((name) => !unread.includes(name)) };
}

export function stuckWarning(obstacle: string): string {
  return `warning: it stays drifted, as it cannot be repaired. ${obstacle} Remove the cause, or take it out of the program.`;
}

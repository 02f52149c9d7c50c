import { remoteFields } from "../compare";
import type { Kind } from "../kind";
import { LOST_REPOSITORY, LostRepositoryError } from "../locate";
import { obstacleIn } from "../refusal";
import type { State } from "../state";

/** Why no run can repair this resource, in which case it must not fail the others. Undefined for any other failure. */
export function stuckBy(explained: unknown): string | undefined {
  return explained instanceof LostRepositoryError ? LOST_REPOSITORY : obstacleIn(explained);
}

/**
 * The state of an object that can no longer be read. Every declared field counts as drifted until it is readable again.
 */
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

/**
 * Keeps a missing object in the state if it cannot be recreated. Otherwise every later `up` would fail to create it.
 */
export function keptThoughGone(kind: Kind, stored: State): State | undefined {
  const obstacle = kind.irreplaceable?.(stored.inputs);
  return obstacle ? unreadable(kind, stored, obstacle) : undefined;
}

/** The state without the drift that `unreadable` added. */
export function readable(stored: State): State {
  const { obstacle, unread = [], ...records } = stored.records;
  return { ...stored, records, drifted: stored.drifted.filter((name) => !unread.includes(name)) };
}

export function stuckWarning(obstacle: string): string {
  return `warning: it stays drifted, as it cannot be repaired. ${obstacle} Remove the cause, or take it out of the program.`;
}

import type { Change } from "../kind";

/** What a step has decided to do with its object, reported before the first write. */
export type Decision =
  | { is: "create" | "delete" }
  /** With nothing in `change.changed`, there is no write. */
  | { is: "adopt" | "change"; change: Change }
  /** The object outlives its resource. `reason` is a clause that can follow "as". */
  | { is: "keep"; reason: string }
  /** An obstacle leaves the object as it is: the resource leaves the state, or stays drifted. */
  | { is: "release" | "stuck"; reason: string };

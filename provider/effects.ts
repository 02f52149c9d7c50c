import type { EntryEdits } from "./builders/set/definition";
import type { Entry } from "./builders/set/layouts";
import type { Props } from "./fields";

/** What a step means for people, which a plan says before it lists fields. */
export interface Effect {
  is: "leaves" | "loses" | "public" | "uncovered" | "invited" | "gains" | "covered";
  /**
   * A login, `team payments` or `all members`. For `covered` and `uncovered`, the
   * repository to which a ruleset starts or stops applying.
   */
  who: string;
  /** Such as `write on web`, `member of the team payments` or `acme`. Effects that share it are listed together. */
  what: string;
  /** Such as `down to read`. */
  note?: string;
}

/** The `who` for an entry of a set that lists teams and users. */
export function holderName({ input, name }: Pick<Entry, "input" | "name">): string {
  return input === "teams" ? `team ${name}` : String(name);
}

/** One step of a plan, as a kind's `effects` sees it. */
export interface Transition<Inputs = Props> {
  /** The declared inputs, or for a delete the stored ones. Those that are not known yet are left out. */
  inputs: Partial<Inputs>;
  /** A delete that leaves the object as it is has no effects, and is not asked about. */
  isDelete: boolean;
  /** What the object has now. Absent where it does not exist yet. */
  before?: Partial<Inputs>;
  /** Of an update, the inputs that the program no longer gives. */
  dropped?: string[];
  /** Of a set, the entries that are added, changed and removed. */
  edits: EntryEdits["edits"];
}

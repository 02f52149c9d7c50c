import type { z } from "zod";
import type { Context } from "../../context";
import type { Props } from "../../fields";
import type { Change, InputsOf, Kind, KindDefinition } from "../../kind";
import type { Entry, Layout } from "./layouts";

/** An entry as the server has it. A kind may add what its writes need, such as the id of an invitation. */
export interface LiveEntry<Value = unknown> extends Entry<Value> {
  name: string;
  /** Of a reference, the id of what it refers to. */
  id?: number;
  /** A pending invitation counts as present. A lapsed one counts as missing, and is removed before it is sent again. */
  invitation?: "pending" | "lapsed";
  /** It comes from a higher level, so it is never removed, exported or unmanaged, and is no entry of this set. */
  inherited?: boolean;
  /** The server made it, and nobody has edited it. It is not exported or unmanaged, but can be listed and removed. */
  builtIn?: boolean;
  /** Why the server may hold another value than it shows, as a sentence. The entry is then reported as not checked. */
  unsure?: string;
}

/** The entries of a set of which the credential may see only a part. */
export interface PartialList<Live> {
  entries: Live[];
  /** Why there may be more, as a whole sentence. Absent if the list is whole. */
  hidden?: string;
  /** Whether this entry could be among the hidden ones. By default, any could. */
  mayHide?(entry: Entry): Promise<boolean>;
}

/** Which entries of an input a step must know. `listed` are those that the program lists, or listed before. */
export type Need = (input: string) => "all" | "listed" | "none";

export interface Batch<Value, Live> {
  /** The entries to add or change. */
  put: Entry<Value>[];
  remove: Live[];
  /** The whole set after the write, unmanaged entries included. */
  all: Entry<Value>[];
}

/** A write that gives back what the server's reply holds has that compared with the program. */
interface EntryWrites<Inputs, Value, Live> {
  add(entry: Entry<Value>, context: Context, inputs: Inputs): Promise<Live | undefined>;
  /** Also renames, and moves an entry to another input. Without it, `add` is used. */
  change?(entry: Entry<Value>, live: Live, context: Context, inputs: Inputs): Promise<Live | undefined>;
  remove(live: Live, context: Context, inputs: Inputs): Promise<void>;
}

interface BatchWrite<Inputs, Value, Live> {
  /** The set is listed again afterwards, and compared with the program. */
  write(batch: Batch<Value, Live>, context: Context, inputs: Inputs): Promise<void>;
  /** The write sends `all`, so it is refused while entries may be hidden. */
  replacesAll?: boolean;
}

interface Rules<Inputs, Value, Live> {
  /** The inputs that hold entries. Those whose schema has the mark `refersTo` hold references, which go by id. */
  entries: Record<string, Layout<Value>>;
  /** Names that differ only in case are one entry. */
  caseless?: boolean;
  /** Reads through a collection, or afresh: it is asked again after a write. It may give more than is needed. */
  list(context: Context, inputs: Inputs, need: Need): Promise<Live[] | PartialList<Live>>;
  /** The identity inputs of every set in the scope, where there are several, such as one for each team. */
  parents?(context: Context): Promise<Partial<Inputs>[]>;
  /** Whether what the set belongs to, such as its team, is certainly absent. The resource is then gone too. */
  isOrphaned?(context: Context, inputs: Inputs): Promise<boolean>;
  /** Accepts a live entry that differs from the declared one, such as an owner who always reads as a maintainer. */
  satisfies?(entry: Entry<Value>, live: Live): boolean;
  /**
   * Why an entry must stay as it is, as a clause that can follow "as": "it is the last owner". `next` is absent for a
   * removal. `others` are the entries that are sure to remain, without invitations.
   */
  protects?(live: Live, step: { next?: Entry<Value>; others: Entry<Value>[] }, context: Context): Protection;
  /** For `inherited` where that costs a request: it is asked only before an entry is exported or called unmanaged. */
  isInherited?(live: Live, context: Context): Promise<boolean>;
  /** Why an entry cannot be added, as such a clause. `previous` is how the program listed it before. */
  refuses?(entry: Entry<Value>, step: { previous?: Entry<Value> }, context: Context): Protection;
  /** Other sets that lose an entry when this one does. Removing what one of their resources lists fails. */
  cascadesTo?(): Kind[] | Promise<Kind[]>;
}

type Protection = string | false | undefined | Promise<string | false | undefined>;

export type SetBehaviour<Inputs = Props, Value = unknown, Live = LiveEntry> = Rules<Inputs, Value, Live> &
  (EntryWrites<Inputs, Value, Live> | BatchWrite<Inputs, Value, Live>);

type Common =
  "name" | "description" | "scope" | "inputs" | "access" | "constraints" | "label" | "identify" | "effects" | "vet";

export type SetDefinition<Shape extends z.ZodRawShape, Value, Live> = Pick<KindDefinition<Shape, unknown>, Common> &
  SetBehaviour<InputsOf<Shape>, Value, Live>;

/** What the lifecycle and the commands need to know of a kind that is a set. */
export interface SetTraits {
  /** The inputs that hold entries. */
  inputs: string[];
  /** Names that differ only in case are one entry. */
  caseless?: boolean;
  entriesIn(inputs: Props): Entry[];
  /** The value of `input` that lists those of the entries which belong there. */
  valueOf(input: string, entries: Entry[]): unknown;
  /** What a change would do, for a step that stops earlier, as it names something that does not exist yet. */
  editsIn(change: Change): EntryEdits;
  /** The inputs that would list these entries. */
  valuesOf(entries: Entry[]): Props;
  /** The entries that a resource with these inputs neither lists nor removes. */
  unmanaged(inputs: Props, context: Context): Promise<LiveEntry[]>;
}

/** What a step is about to do to a set, for a plan. */
export interface EntryEdits {
  /** How many entries the set has now. */
  size: number;
  /** An addition has no `before`, and a removal no `after`. */
  edits: { before?: Entry & Pick<LiveEntry, "invitation">; after?: Entry }[];
}

// What an area tells policy rules, beyond the inputs of its kinds.
import type { z } from "zod";
import type { Access } from "./access";
import type { Context } from "./context";
import type { Props } from "./fields";
import type { Kind, Observed } from "./kind";
import type { Session } from "./session";
import type { Options, State } from "./state";
import type { OrgView, ViewedObject, ViewedRepository } from "./view";

/** A write that a plan would make. A value that is known only after apply holds `UNKNOWN`. */
export interface PlannedWrite<Inputs> {
  inputs: Partial<Inputs>;
  /** The inputs in the state. Absent in a create or an adoption. */
  previous?: Partial<Inputs>;
  /** The declared inputs that differ from `previous`. */
  changed: ReadonlySet<string>;
  /** The server does not have the object yet. */
  isNew: boolean;
  /** In milliseconds since 1970. */
  now: number;
}

type FactLookup<Inputs, Facts> = {
  lookUp(observed: Observed<Inputs, Facts>, context: Context, view: OrgView): Promise<unknown>;
}["lookUp"];

/** Rules see the inputs of every kind that has `list`. A kind needs this only to show them more. */
export interface KindAudit<Inputs, Facts> {
  /** Describes `Observed.facts` and `lookups`. The types of rules' objects are generated from it. */
  facts?: z.ZodRawShape;
  /**
   * Facts that cost a request, read when a rule asks for one. One that cannot be read is "not checked". In a plan, the
   * object has the values that it would get, and no `id` if it is new.
   */
  lookups?: Record<string, FactLookup<Inputs, Facts>>;
  /** The facts as a planned write would leave them. Those that it omits keep their live values. */
  factsAfter?(write: PlannedWrite<Inputs>): Props;
  /** The undeclared objects whose `lookups` the plan may change. Only the rules that read one of those check them. */
  affected?(view: OrgView): Promise<ViewedObject[]>;
  /** The values that inputs get back when they leave the program. `undefined` unless `inputs` ask for a restore. */
  restoredValues?(inputs: Partial<Inputs>, memo: Props): Props | undefined;
  /** The input that the `name` of a policy's exception matches, if it is not `name`. */
  nameField?: string;
}

/** One object of a plan. A replacement is two: one that is deleted and one that is created. */
export interface PlannedObject {
  kind: Kind;
  options: Options;
  /** Absent if the object is deleted. */
  inputs?: Props;
  /** Absent if the object is created. */
  prior?: State;
  /** It is unchanged and was not refreshed. The rules do not judge it, but know that an `up` would restore it. */
  isUnread?: boolean;
}

/** An object that an `AuditSource` has read. */
export interface SourceObject<Fields> {
  org: string;
  /** Names it in reports, so it must hold no secret. */
  label: string;
  /** Tells it from the source's other objects, also after a plan has changed its label. */
  id?: number;
  repository?: string;
  fields: Partial<Fields>;
  /** The other fields, each read when a rule asks for it. */
  lookups?: { [Name in keyof Fields]?: () => Promise<Fields[Name]> };
  /** Only the rules that read one of these fields check it. */
  onlyFor?: string[];
  /** A rule that reads one of these fields does not check it. */
  withheld?: string[];
  /** Explains the fields that hold `UNKNOWN`. */
  whyUnknown?: string;
}

/** Objects that rules can check, and that no kind manages. */
export interface AuditSource<Fields extends object = object> {
  access: Access;
  /** Set if it costs requests for each repository. An audit then reads it only in those that it is asked to. */
  scope?: "repository";
  /** Naming or declaring one of these kinds asks for its rules too. */
  follows?: Kind[];
  /** A clone lacks what it reads, so a rehearsal does not audit it. */
  notCopied?: boolean;
  read(view: OrgView, repositories: ViewedRepository[]): Promise<SourceObject<Fields>[]>;
  /** The objects that the view's plan has a say in, as they would be afterwards. */
  planned?(view: OrgView): Promise<SourceObject<Fields>[]>;
  /** The objects that a plan would change as a side effect, as they would be afterwards. */
  affected?: {
    /** Names them in a report when they cannot be read. */
    label: string;
    read(session: Session, plan: PlannedObject[]): Promise<SourceObject<Record<keyof Fields, unknown>>[]>;
  };
}

/** An object that is checked for these fields alone, so that no other is looked up. */
export function narrowedTo<Fields>(onlyFor: string[], object: SourceObject<Fields>): SourceObject<Fields> {
  const withheld = Object.keys(object.lookups ?? {}).filter((name) => !onlyFor.includes(name));
  return { ...object, onlyFor, withheld };
}

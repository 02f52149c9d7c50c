import type { z } from "zod";
import type { Access } from "./access";
import type { KindAudit } from "./audit";
import type { SetTraits } from "./builders/set/definition";
import type { Context } from "./context";
import type { Effect, Transition } from "./effects";
import {
  adoptField,
  connectionField,
  marksOf,
  orgField,
  repositoryField,
  type Marks,
  type Props,
  type RepositoryRef,
} from "./fields";
import { requireWellPlacedMarks } from "./mark-placement";
import { hasSecretMark, treeOf } from "./schema";

/** What is wrong with an input. The reason never quotes the value. */
export interface Failure {
  field: string;
  reason: string;
}

/** Notes from a read, for reports. They are not stored in the state, and never quote an input. */
export interface Remarks {
  /** Fields or paths that may be partly hidden from the credential, with the reason. The visible part is compared. */
  unchecked?: Record<string, string>;
  /** Explains fields in `drifted` whose values do not show what changed. */
  reasons?: Record<string, string>;
  /** It has a secret value whose overwriting would go unnoticed. */
  unwatched?: boolean;
}

/** An object as the server has it. */
export interface Observed<Inputs = Props, Facts = unknown> extends Remarks {
  /** Live values, shaped like the inputs. A field that the server does not return is left out, and never drifts. */
  values: { [Name in keyof Inputs]?: Inputs[Name] | null };
  /** The server's id, where it has one. */
  id?: string;
  /** Fields that cannot be read but are known to have drifted. */
  drifted?: string[];
  /** Fields that cannot be read but are known to be unchanged, even if an earlier refresh marked them as drifted. */
  intact?: string[];
  /** Fields whose value comes from a higher level, which export leaves out. Only a `detailed` list sets this. */
  inherited?: string[];
  /** What export declares in place of these values, where a part of them is built in. */
  ownValues?: Props;
  /** What else the kind, a rule or a report needs to know. */
  facts?: Facts;
  /** Made by the server or inherited: never unmanaged, never deleted. */
  builtIn?: boolean;
  /** For an object without an id: lets `prune` tell it from an earlier one of the same name. */
  createdAt?: string;
  /** The kind has secret inputs, but this object has none set, so an export need not protect it from deletion. */
  lacksSecret?: boolean;
}

export interface Change<Inputs = Props, Facts = unknown> {
  /** The fields to write. One that is absent from the inputs was removed from the program. */
  changed: ReadonlySet<string>;
  /** Those of `changed` that the program changed, as opposed to drift and adoption. */
  edited: ReadonlySet<string>;
  /** The inputs in the state; absent in an adoption. */
  previous?: Inputs;
  live: Observed<Inputs, Facts>;
}

export type CommonInputs = {
  org?: string;
  repository?: RepositoryRef;
  connection?: string;
  adopt?: boolean;
};

/** A rule across fields. It is skipped in a preview while a field that it reads is unknown. */
export type Constraint<Inputs> = { check(inputs: Inputs): Failure | false | undefined }["check"];

/** What a plan knows of a step and of those that come before it. */
export interface Outlook {
  /** The step creates its object. */
  isNew: boolean;
  /** Its inputs that are not known yet. */
  uncertain: string[];
  /** The inputs of the resources of an organization's kind that are created or changed first. They may be unknown. */
  earlier(kind: Kind): Props[];
}

interface Behaviour<Inputs, Facts> {
  /** The class name. */
  name: string;
  /** One sentence, then any paragraphs that a user must know, in Markdown. */
  description: string;
  /** Adds `org` or `repository` to the inputs. An `owner` is the organization, unless the input `enterprise` is set. */
  scope: "org" | "owner" | "repository" | "instance";
  /**
   * An `object` (the default) is taken over only with `adopt`. A `setting` needs no adoption and is never pruned.
   * An `action` starts something. It has no identity, and is not retried when its outcome is unknown.
   */
  nature?: "object" | "setting" | "action";
  /** Set by `setKind`. */
  set?: SetTraits;
  /** Lists whose entries can also be resources of another kind. That kind checks them in `isListed`. */
  sharedLists?: string[];
  constraints?: Constraint<Inputs>[];
  /**
   * Makes one run's check of a rule across the kind's resources in one organization. The check is given each of them
   * in turn, and inputs may be unknown.
   */
  crossCheck?(): Constraint<Inputs>;
  /** Outputs besides the inputs, which the kind writes to `context.outputs`. */
  outputs?: Record<string, z.ZodType>;
  /** The output that gives the server's id as a number, known in the preview of an update. */
  idOutput?: string;
  /** Parts that are listed separately, such as families. */
  variants?: Partial<Inputs>[];
  /** The inputs that keep their live value when a program stops declaring them. A setting keeps all by default. */
  keepsOmitted?: "all" | string[];
  /** The input that holds free text under the object's `name`. A name such as `API_TOKEN` marks it as a credential. */
  valueField?: string;
  /** Why `charter prune` never deletes it, as a clause such as "it holds history". Drift still reports it as unmanaged. */
  neverPruned?: string;
  /** Why a change that would replace it fails, as a clause such as "it holds history". */
  neverReplaced?: string;
  /** Its key in the data files, in place of the one that follows from its name. Released files depend on it. */
  dataKey?: string;
  /** It protects something, so it is not deleted in a run in which a write has failed: that may be its successor's. */
  isSafeguard?: boolean;
  /** What policy rules see besides the inputs. */
  audit?: KindAudit<Inputs, Facts>;

  access(inputs: Partial<Inputs>): Access;
  /** Names the object in messages; by default its identity fields do. */
  label?(inputs: Partial<Inputs>): string;
  /** Resolves the identity, where only the server can tell that two different inputs mean one object. */
  identify?(inputs: Inputs, context: Context): Promise<string>;
  /** What no two objects on the server can share, even in different repositories. A plan checks it. Inputs may be unknown. */
  uniqueKey?(inputs: Partial<Inputs>): string | undefined;

  /**
   * Finds by `context.id`, or else by identity. Return `undefined` only if it is certainly absent, and otherwise
   * throw.
   */
  find(inputs: Inputs, context: Context): Promise<Observed<Inputs, Facts> | undefined>;
  /** All objects in the scope. Fields that cost a request for each object are read only when `detailed`. */
  list?(context: Context, variant: Partial<Inputs>, detailed: boolean): Promise<Observed<Inputs, Facts>[]>;
  /** Sets `context.id` as soon as it is known, so that a partially completed create is recorded. */
  create(inputs: Inputs, context: Context): Promise<void>;
  update(inputs: Inputs, change: Change<Inputs, Facts>, context: Context): Promise<void>;
  remove?(inputs: Inputs, live: Observed<Inputs, Facts>, context: Context): Promise<void>;
  /** Whether a resource of another kind declares the object, in one of its `sharedLists`. If in doubt, throw. */
  isListed?(inputs: Inputs, context: Context): Promise<boolean>;
  /** For the kind of repositories: whether these inputs archive or unarchive one, if they say. */
  archives?(inputs: Partial<Inputs>): boolean | undefined;
  /** True when a delete leaves the server as it is. */
  leaves?(inputs: Inputs): boolean;
  /**
   * Why the object could not be recreated from these inputs. A refresh then keeps the resource when the object is
   * gone.
   */
  irreplaceable?(inputs: Inputs): string | false;
  /** Who gains or loses access in a planned step. `context.where.repository` is absent if that does not exist yet. */
  effects?(transition: Transition<Inputs>, context: Context): Effect[] | Promise<Effect[]>;
  /** Lets a plan find what will fail after the steps that come first. The context has no repository. */
  vet?(inputs: Inputs, outlook: Outlook, context: Context): Promise<Failure | undefined>;
  /** Refuses changes that would lose data. It runs before a write, and at preview when one of `fields` changes. */
  guard?: {
    fields: string[];
    refuse(inputs: Inputs, change: Change<Inputs, Facts>): Failure | false | undefined;
  };
}

export interface Field extends Marks {
  name: string;
  schema: z.ZodType;
  default?: unknown;
  /** It is marked `secret`, or something inside it is. */
  holdsSecret: boolean;
}

export interface Kind<Inputs = Props, Facts = unknown> extends Behaviour<Inputs, Facts> {
  /** Every input, the common ones included. */
  fields: Field[];
}

export type InputsOf<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>> & CommonInputs;

export interface KindDefinition<Shape extends z.ZodRawShape, Facts> extends Behaviour<InputsOf<Shape>, Facts> {
  inputs: Shape;
}

const SCOPE_FIELDS = {
  org: { org: orgField },
  owner: { org: orgField },
  repository: { repository: repositoryField, org: orgField },
  instance: {},
};

export function fieldsOf(shape: z.ZodRawShape): Field[] {
  return Object.entries(shape as Record<string, z.ZodType>).map(([name, schema]) => ({
    ...(marksOf(schema).creationOnly && { local: true }),
    ...marksOf(schema),
    name,
    schema,
    holdsSecret: hasSecretMark(treeOf(schema)),
    default: schema.def.type === "default" ? schema.parse(undefined) : undefined,
  }));
}

export function defineKind<Shape extends z.ZodRawShape, Facts = undefined>({
  inputs,
  ...behaviour
}: KindDefinition<Shape, Facts>): Kind<InputsOf<Shape>, Facts> {
  return kindOver(inputs, behaviour);
}

/** For the builder of a family, whose members differ in their inputs: `Inputs` covers them all. */
export function kindOver<Inputs, Facts>(
  inputs: z.ZodRawShape,
  behaviour: Behaviour<Inputs, Facts>,
): Kind<Inputs, Facts> {
  const shape = { ...inputs, ...SCOPE_FIELDS[behaviour.scope], connection: connectionField, adopt: adoptField };
  const fields = fieldsOf(shape);
  requireWellPlacedMarks(behaviour.name, fields);
  return { ...behaviour, fields };
}

/** Whether an input keeps its live value when a program stops declaring it. */
export function isKeptWhenOmitted({ nature, keepsOmitted }: Kind, input: string): boolean {
  const kept = keepsOmitted ?? (nature === "setting" ? "all" : []);
  return kept === "all" || kept.includes(input);
}

export const TYPE_PREFIX = "pulumi-nodejs:dynamic/charter:";
/** The type of the component that declares data files. Its input `from` tells the commands where they are. */
export const DATA_COMPONENT_TYPE = "charter:index:Organization";

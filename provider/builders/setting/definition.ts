import type { z } from "zod";
import type { Reply } from "../../../api/request";
import type { Edition } from "../../access";
import type { Context } from "../../context";
import type { Props } from "../../fields";
import type { Constraint, InputsOf, Kind } from "../../kind";
import type { Plan } from "../../plans";
import { notApplicable } from "../../refusal";
import type { Repository } from "../../repositories";

export type Scope = "org" | "repository";

/** Inputs that mean something only while another one has certain values. */
export interface Condition {
  fields: string[];
  on: string;
  is: unknown[];
  /** Where these fields have their own GET and PUT, below the setting's. Their policy must then be declared too. */
  path?: string;
  /** The program may leave `on` to the server. */
  implied?: boolean;
}

/** How a repository's setting follows its organization's, which has the same path. */
export interface Inheritance {
  /** The values of each field that the organization limits, from the strictest on. It limits numbers from above. */
  strictFirst?: Record<string, unknown[]>;
  /** The highest number that a public repository can have. */
  mostIfPublic?: number;
  /** The organization's fields, where they are not the repository's. */
  from?: Pick<SettingDefinition, "inputs" | "conditions">;
  /** What a repository gets for the fields that the organization lacks. */
  derive?: (org: Props, repository: Repository) => Props;
  /** The field that turns Actions on. */
  switch?: string;
}

/** A document that is read with GET and written in place. Its inputs are optional, and are the API's fields in camelCase. */
export interface SettingDefinition<Shape extends z.ZodRawShape = z.ZodRawShape> {
  /** The class name, without `Org` or `Repo`. */
  name: string;
  description: string;
  /** Below the organization or the repository. Empty for their own fields. */
  path: string;
  /** The default is PUT. */
  method?: "PUT" | "PATCH";
  /** A write resets all that it leaves out, so the whole document is sent back, with the keys that we do not know. */
  whole?: boolean;
  /** Groups of fields in which sending one resets the others, so that all of a group are sent together. */
  coupled?: string[][];
  /** A key that the reply lacks is hidden from the credential, rather than turned off. */
  omitsHidden?: boolean;
  /**
   * If the reply lacks `key`, these fields and facts are hidden from the credential. Otherwise a missing one is off.
   */
  shownWith?: { key: string; fields: string[] };
  /** Read-only fields. Each becomes an output, and is shown to policy rules. */
  facts?: Record<string, z.ZodType>;
  /** Fields that are compared where they are declared, but that no export, audit or other listing shows. */
  personal?: string[];
  /** Makes the fields of a write consistent. `body` has the carried and coupled ones beside the `changes`. */
  complete?(body: Props, changes: Props, context: Context): Props;
  /** Puts the values of a reply in the form that a request takes. */
  normalize?(values: Props): Props;
  /** For a write that ends in the background: calls `write`, and waits. `isInEffect` reads the setting afresh. */
  send?(write: () => Promise<Reply>, isInEffect: () => Promise<boolean>, context: Context): Promise<void>;
  constraints?: Constraint<InputsOf<Shape>>[];
  effects?: Kind<InputsOf<Shape>>["effects"];
  inputs: Shape;
  /** Fields that a write requires or would reset. Unless they change, they are sent as the server has them. */
  carried?: string[];
  /** List each condition after the one that controls its `on` field. */
  conditions?: Condition[];
  /** The fine-grained permission, if it is not that for administration. */
  permission?: string;
  /** The permission for a repository's GET, if it differs. */
  readPermission?: string;
  /** The scope of a classic token, if it is not `admin:org` or `repo`. */
  classicScope?: string;
  edition?: Edition;
  planIfPrivate?: Plan;
  /** Fields that only some editions have. */
  editions?: Record<string, Edition>;
  /** The first segment of an organization's path, if it is not `orgs`. */
  orgPrefix?: string;
  /** A public repository does not have it. */
  privateOnly?: boolean;
  inherits?: Inheritance;
}

export interface Setting extends SettingDefinition {
  scope: Scope;
}

export function pick(values: Props, names: string[]): Props {
  return Object.fromEntries(names.flatMap((name) => (isSet(values[name]) ? [[name, values[name]]] : [])));
}

export function isSet(value: unknown): boolean {
  return value !== undefined && value !== null;
}

export function isBlank(value: unknown): boolean {
  return value === false || value === "" || (Array.isArray(value) && value.length === 0);
}

export function holds({ on, is }: Condition, values: Props): boolean {
  return is.includes(values[on]);
}

/** The values, without those whose condition does not hold. */
export function inEffect({ conditions = [] }: Setting, values: Props): Props {
  let names = Object.keys(values);
  for (const condition of conditions) {
    if (!holds(condition, pick(values, names))) names = names.filter((name) => !condition.fields.includes(name));
  }
  return pick(values, names);
}

/** The fields that depend on any of `names`, directly or not. */
export function dependants({ conditions = [] }: Setting, names: string[]): string[] {
  const found: string[] = [];
  for (const { on, fields } of conditions) if (names.includes(on) || found.includes(on)) found.push(...fields);
  return found;
}

/** Other settings can stop applying too, but not on every server, so for those the server decides. */
export function requireApplicable({ scope, privateOnly }: Setting, context: Context): void {
  if (privateOnly && scope === "repository" && context.repository.visibility === "public") {
    throw notApplicable("Only a private or internal repository has this, and the repository is public.");
  }
}

import type { z } from "zod";
import type { Edition } from "../../../provider/access";
import type { Context } from "../../../provider/context";
import type { Props } from "../../../provider/fields";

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

/** A setting with only GET and PUT. Its inputs are optional, and are the API's fields in camelCase. */
export interface SettingDefinition<Shape extends z.ZodRawShape = z.ZodRawShape> {
  /** The class name, without `Org` or `Repo`. */
  name: string;
  description: string;
  /** Below `actions/`. */
  path: string;
  inputs: Shape;
  /** Fields that a PUT requires or would reset. Unless they change, they are sent as the server has them. */
  carried?: string[];
  /** Each after the one that governs its `on`. */
  conditions?: Condition[];
  /** The fine-grained permission, if it is not that for administration. */
  permission?: string;
  edition?: Edition;
  /** Fields that only some editions have. */
  editions?: Record<string, Edition>;
  /** The first segment of an organization's path, if it is not `orgs`. */
  orgPrefix?: string;
  /** A public repository does not have it. */
  privateOnly?: boolean;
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

export function holds({ on, is }: Condition, values: Props): boolean {
  return is.includes(values[on]);
}

/** The values less those whose condition does not hold. */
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

export function applies({ scope, privateOnly }: Setting, context: Context): boolean {
  return !(privateOnly && scope === "repository" && context.repository.visibility === "public");
}

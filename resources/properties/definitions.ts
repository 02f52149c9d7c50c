import { z } from "zod";
import { path } from "../../api/path";
import { defineCollection, type CollectionSource } from "../../provider/collection";
import { field } from "../../provider/fields";
import type { Referent } from "../../provider/referent";

export const properties: Referent = {
  noun: "custom property",
  kind: "OrgProperty",
  checkedByKind: true,
  isAwaited: true,
};

export const propertyName = z.string().regex(/^[\w$#-]{1,75}$/, "must be 1 to 75 letters, digits, _, -, $ or #");

export type Value = string | boolean | string[];

/** The server has booleans as text, and the choices of a `multi_select` in any order. */
export function textsOf(value: Value | null | undefined): string[] {
  return [...new Set([value ?? []].flat().map(String))].sort();
}

export function isSameValue(a: Value | null | undefined, b: Value | null | undefined): boolean {
  return JSON.stringify(textsOf(a)) === JSON.stringify(textsOf(b));
}

const text = z.string().min(1);
export const propertyValue = field(
  z.union([text, z.boolean(), z.array(text).min(1)], "must be a text, a boolean or a list of texts, and not empty"),
  "A text, a boolean, or for a `multi_select` a list in any order.",
  { canonical: textsOf },
);

export const valueReply = z.union([z.string(), z.array(z.string())]).nullish();

/** Loose, as a write must send back the fields that we do not know. */
export const definitionReply = z.looseObject({
  property_name: z.string(),
  source_type: z.string().optional(),
  value_type: z.string(),
  required: z.boolean().optional(),
  default_value: valueReply,
  description: z.string().nullish(),
  allowed_values: z.array(z.string()).nullish(),
  values_editable_by: z.string().nullish(),
  require_explicit_values: z.boolean().optional(),
});
export type Definition = z.output<typeof definitionReply>;

/** By name in lower case. */
export type Definitions = ReadonlyMap<string, Definition>;

export const definitions = defineCollection(definitionReply, ({ org }: CollectionSource & { org: string }) => ({
  path: path`/orgs/${org}/properties/schema`,
  keyOf: ({ property_name }) => property_name.toLowerCase(),
}));

/** They include those of the enterprise. */
export async function readDefinitions(context: CollectionSource & { org: string }): Promise<Definitions> {
  return new Map((await definitions(context).all()).map((each) => [each.property_name.toLowerCase(), each]));
}

/** What a repository has while it has no value of its own. */
export function defaultOf(definition: Definition | undefined): Value | undefined {
  return definition?.required ? (definition.default_value ?? undefined) : undefined;
}

/** A value in the form that the property's type takes. Without a definition, the value's own form decides. */
export function toApi(value: Value, type: string | undefined): string | string[] {
  return Array.isArray(value) || type === "multi_select" ? textsOf(value) : String(value);
}

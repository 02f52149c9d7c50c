import { z } from "zod";
import { type Repository, type World, invalid, sameName, slice } from "../../kit";

export const value = z.union([z.string(), z.array(z.string())]);
export type Value = z.infer<typeof value>;
export type Values = Record<string, Value>;

/** What is left out of a write is reset. */
export const settings = z.object({
  value_type: z.enum(["string", "single_select", "multi_select", "true_false", "url"]),
  required: z.boolean().default(false),
  default_value: value.nullable().default(null),
  description: z.string().nullable().default(null),
  allowed_values: z.array(z.string()).max(200).nullable().default(null),
  values_editable_by: z.enum(["org_actors", "org_and_repo_actors"]).nullable().default("org_actors"),
  require_explicit_values: z.boolean().default(false),
});
export const definition = settings.extend({
  property_name: z.string(),
  source_type: z.enum(["organization", "enterprise"]).default("organization"),
});
export type Definition = z.infer<typeof definition>;

/** By organization id. A test can add one whose source is `enterprise`. */
export const propertyDefinitions = slice<Record<number, Definition[]>>("propertyDefinitions", () => ({}));

/** By repository id, without defaults. */
export const propertyValues = slice<Record<number, Values>>("propertyValues", () => ({}));

export const definitionsOf = (world: World, orgId: number): Definition[] =>
  world.state(propertyDefinitions)[orgId] ?? [];

export function findDefinition(world: World, orgId: number, name: string): Definition | undefined {
  return definitionsOf(world, orgId).find(({ property_name }) => sameName(property_name, name));
}

/** A required property shows its default, with no sign that it is one. */
export function valuesOf(world: World, repo: Repository): Values {
  const defaults = definitionsOf(world, repo.orgId).flatMap((each): [string, Value][] =>
    each.required && each.default_value !== null ? [[each.property_name, each.default_value]] : [],
  );
  return { ...Object.fromEntries(defaults), ...world.state(propertyValues)[repo.id] };
}

export function checkValue({ property_name, value_type, allowed_values }: Definition, given: Value): void {
  const choices = value_type === "true_false" ? ["true", "false"] : allowed_values;
  const fits = (text: string): boolean =>
    value_type === "url" ? URL.canParse(text) : (choices?.includes(text) ?? true);
  if (Array.isArray(given) !== (value_type === "multi_select") || ![given].flat().every(fits))
    throw invalid("value", `The value is not valid for the property '${property_name}'.`);
}

/** The values after a change, in which null unsets one. The choices of a list do not keep their order. */
export function changedValues(world: World, orgId: number, own: Values, changes: [string, Value | null][]): Values {
  const next = new Map(Object.entries(own));
  for (const [name, given] of changes) {
    const known = findDefinition(world, orgId, name);
    if (!known) throw invalid("property_name", `Unexpected property '${name}'`);
    if (given === null) next.delete(known.property_name);
    else {
      checkValue(known, given);
      next.set(known.property_name, Array.isArray(given) ? given.toSorted().reverse() : given);
    }
  }
  return Object.fromEntries(next);
}

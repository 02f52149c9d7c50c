import { z } from "zod";
import {
  type Context,
  DERIVED,
  type Json,
  type Route,
  accounts,
  defineSwitch,
  found,
  intake,
  invalid,
  refuse,
  route,
} from "../../kit";
import {
  type Definition,
  type Value,
  checkValue,
  definition,
  definitionsOf,
  findDefinition,
  propertyDefinitions,
  propertyValues,
  settings,
} from "./store";

const ALL = "/orgs/{org}/properties/schema";
const ONE = `${ALL}/{custom_property_name}`;
export const READING = {
  permission: "organization_custom_properties",
  scopes: ["repo", "read:org", "write:org", "admin:org"],
};
const WRITING = { permission: "organization_custom_properties" };

const usedChoicesKept = defineSwitch(
  "used-choices-kept",
  "Removing a choice of a custom property that a repository has gets 422, where by default the value is erased.",
);

const named = (ctx: Context): Definition | undefined =>
  findDefinition(ctx, ctx.org.id, ctx.param("custom_property_name"));

function format(ctx: Context, { allowed_values, default_value, require_explicit_values, ...rest }: Definition): Json {
  return {
    ...rest,
    url: ctx.url(`/orgs/${ctx.org.login}/properties/schema/${encodeURIComponent(rest.property_name)}`),
    ...(ctx.settings.edition !== "server" && { require_explicit_values }),
    ...(allowed_values && { allowed_values }),
    ...(default_value !== null && { default_value }),
  };
}

function checkOwn(stored: Definition | undefined): void {
  if (stored?.source_type === "enterprise") throw refuse(422, "This property is managed by the enterprise.");
}

function checkDefinition(next: Definition, old: Definition | undefined): void {
  if (!/^[\w$#-]{1,75}$/.test(next.property_name)) throw invalid("property_name", "The name is not valid.");
  if (old && old.value_type !== next.value_type)
    throw invalid("value_type", "The type of a property cannot be changed.");
  if (next.value_type.endsWith("_select") !== Boolean(next.allowed_values?.length))
    throw invalid("allowed_values", "Allowed values must be present for select types, and only for those.");
  const hasDefault = next.default_value !== null;
  if (next.required ? !hasDefault && !next.require_explicit_values : hasDefault || next.require_explicit_values)
    throw invalid("default_value", "A default value must be present for a required property, and only for that.");
  if (next.default_value !== null) checkValue(next, next.default_value);
}

/** Takes the values that are not `kept` from every repository. */
function erase(ctx: Context, name: string, isKept: (text: string) => boolean, mayErase = true): void {
  for (const { id, orgId } of Object.values(ctx.state(accounts).repositories)) {
    const values = ctx.state(propertyValues)[id];
    const held: Value | undefined = values && Object.hasOwn(values, name) ? values[name] : undefined;
    if (orgId !== ctx.org.id || !values || held === undefined || [held].flat().every(isKept)) continue;
    if (!mayErase) throw invalid("allowed_values", "A value that is in use cannot be removed.");
    const left = [held].flat().filter(isKept);
    if (left.length > 0) values[name] = left;
    else Reflect.deleteProperty(values, name);
  }
}

function replace(ctx: Context, old: Definition | undefined, next: Definition[]): void {
  ctx.state(propertyDefinitions)[ctx.org.id] = [
    ...definitionsOf(ctx, ctx.org.id).filter((each) => each !== old),
    ...next,
  ];
}

export const propertyDefinitionRoutes: Route[] = [
  route(
    `GET ${ALL}`,
    READING,
    (ctx) => definitionsOf(ctx, ctx.org.id).map((each) => format(ctx, each)),
    intake(z.array(definition), (ctx, listed) => void (ctx.state(propertyDefinitions)[ctx.org.id] = listed)),
  ),

  route(`GET ${ONE}`, READING, (ctx) => format(ctx, found(named(ctx))), DERIVED),

  route(`PUT ${ONE}`, WRITING, (ctx) => {
    const old = named(ctx);
    checkOwn(old);
    const property_name = old?.property_name ?? ctx.param("custom_property_name");
    const next: Definition = { ...ctx.body(settings), property_name, source_type: "organization" };
    if (ctx.settings.edition === "server") next.require_explicit_values = false;
    checkDefinition(next, old);
    erase(ctx, property_name, (text) => next.allowed_values?.includes(text) ?? true, !ctx.isOn(usedChoicesKept));
    replace(ctx, old, [next]);
    return format(ctx, next);
  }),

  route(`DELETE ${ONE}`, WRITING, (ctx) => {
    const old = found(named(ctx));
    checkOwn(old);
    erase(ctx, old.property_name, () => false);
    replace(ctx, old, []);
  }),
];

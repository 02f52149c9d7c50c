import { z } from "zod";
import {
  type Context,
  DERIVED,
  type Json,
  type Repository,
  type Route,
  fullName,
  intake,
  invalid,
  repositoryById,
  requireCopied,
  route,
} from "../../kit";
import { gapAt } from "../../model/copy";
import { READING } from "./definitions";
import { type Values, changedValues, definitionsOf, propertyValues, value, valuesOf } from "./store";

const OWN = "/repos/{owner}/{repo}/properties/values";
const entries = z.array(z.object({ property_name: z.string(), value: value.nullable() }));

/** The values of a new repository, or a 422. A copy that lacks the definitions takes any. */
export function valuesAtCreation(ctx: Context, given: Values): Values {
  if (gapAt(ctx, `/orgs/${ctx.org.login}/properties/schema`)) return given;
  const values = changedValues(ctx, ctx.org.id, {}, Object.entries(given));
  const missing = definitionsOf(ctx, ctx.org.id).find(
    (each) => each.require_explicit_values && !Object.hasOwn(values, each.property_name),
  );
  if (missing)
    throw invalid("custom_properties", `The property ${missing.property_name} is required.`, "missing_field");
  return values;
}

function formatValues(values: Record<string, unknown>): Json[] {
  return Object.entries(values).map(([property_name, held]) => ({ property_name, value: held }));
}

/** The organization's list also names the properties that have no value. */
function formatListed(ctx: Context, repo: Repository): Json {
  const unset = definitionsOf(ctx, repo.orgId).map(({ property_name }): [string, null] => [property_name, null]);
  return {
    repository_id: repo.id,
    repository_name: repo.name,
    repository_full_name: fullName(ctx, repo),
    properties: formatValues({ ...Object.fromEntries(unset), ...valuesOf(ctx, repo) }),
  };
}

/** A value that equals the default is taken to be the default, as the reply does not tell. */
const valuesIntake = intake(z.array(z.object({ repository_id: z.number(), properties: entries })), (ctx, all) => {
  for (const { repository_id, properties } of all) {
    const repo = repositoryById(ctx, repository_id);
    if (!repo) continue;
    const defaults = valuesOf(ctx, repo);
    const own = properties.flatMap(({ property_name, value: held }): [string, Values[string]][] =>
      held === null || JSON.stringify(held) === JSON.stringify(defaults[property_name]) ? [] : [[property_name, held]],
    );
    ctx.state(propertyValues)[repo.id] = Object.fromEntries(own);
  }
});

export const propertyValueRoutes: Route[] = [
  route(
    "GET /orgs/{org}/properties/values",
    READING,
    (ctx) => ctx.page(ctx.orgRepositories()).map((repo) => formatListed(ctx, repo)),
    valuesIntake,
  ),

  route(
    `GET ${OWN}`,
    { permission: "metadata" },
    (ctx) => {
      requireCopied(ctx, `/orgs/${ctx.org.login}/properties/values`);
      return formatValues(valuesOf(ctx, ctx.repo));
    },
    DERIVED,
  ),

  route(`PATCH ${OWN}`, { permission: "repository_custom_properties" }, (ctx) => {
    const { properties } = ctx.body(z.object({ properties: entries }));
    const all = ctx.state(propertyValues);
    const { id, orgId } = ctx.repo;
    all[id] = changedValues(
      ctx,
      orgId,
      all[id] ?? {},
      properties.map((each) => [each.property_name, each.value]),
    );
  }),
];

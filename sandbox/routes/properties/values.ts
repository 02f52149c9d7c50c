import { z } from "zod";
import { type Context, type Route, fullName, intake, invalid, route, slice } from "../../kit";

const value = z.union([z.string(), z.array(z.string())]);
export const values = z.record(z.string(), value);
type Values = z.infer<typeof values>;

/** By repository id. */
export const propertyValues = slice<Record<number, Values>>("propertyValues", () => ({}));

/** The properties that a new repository must be given, by organization id. */
export const requiredProperties = slice<Record<number, string[]>>("requiredProperties", () => ({}));

export function checkRequiredProperties(ctx: Context, given: Values): void {
  const missing = ctx.state(requiredProperties)[ctx.org.id]?.find((name) => !Object.hasOwn(given, name));
  if (missing) throw invalid("custom_properties", `The property ${missing} is required.`, "missing_field");
}

const listed = z.object({
  repository_id: z.number(),
  properties: z.array(z.object({ property_name: z.string(), value: value.nullable() })),
});

export const propertyValueRoutes: Route[] = [
  route(
    "GET /orgs/{org}/properties/values",
    { permission: "organization_custom_properties", scopes: ["read:org", "admin:org"] },
    (ctx) =>
      ctx.page(ctx.orgRepositories()).map((repo) => ({
        repository_id: repo.id,
        repository_name: repo.name,
        repository_full_name: fullName(ctx, repo),
        properties: Object.entries(ctx.state(propertyValues)[repo.id] ?? {}).map(([property_name, held]) => ({
          property_name,
          value: held,
        })),
      })),
    intake(z.array(listed), (ctx, all) => {
      for (const { repository_id, properties } of all) {
        ctx.state(propertyValues)[repository_id] = Object.fromEntries(
          properties.flatMap((each) => (each.value === null ? [] : [[each.property_name, each.value]])),
        );
      }
    }),
  ),
];

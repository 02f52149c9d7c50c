import type { Sandbox } from "../../../sandbox";
import { outside, served } from "../../support/sandbox";

export const SCHEMA = "/orgs/acme/properties/schema";

export function defineProperty(sandbox: Sandbox, name: string, settings = {}) {
  return outside(sandbox, "PUT", `${SCHEMA}/${name}`, { value_type: "string", ...settings });
}

export function setValues(sandbox: Sandbox, repository: string, values: object) {
  const properties = Object.entries(values).map(([property_name, value]) => ({ property_name, value }));
  return outside(sandbox, "PATCH", `/repos/acme/${repository}/properties/values`, { properties });
}

export async function valuesOf(sandbox: Sandbox, repository: string) {
  const listed = await served(sandbox, `/repos/acme/${repository}/properties/values`);
  return Object.fromEntries(listed.map(({ property_name, value }: any) => [property_name, value]));
}

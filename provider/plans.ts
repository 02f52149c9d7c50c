import type { Client } from "../api/client";
import { findOrganization } from "./organization";

/** Each includes all that those before it have. */
const PLANS = ["free", "team", "enterprise"] as const;
export type Plan = (typeof PLANS)[number];

/** Only an owner is told the plan, and GitHub Enterprise Server has none. */
export async function planOf(api: Client, org: string): Promise<Plan | undefined> {
  const told = (await findOrganization(api, org))?.plan;
  return PLANS.find((plan) => plan === told);
}

export function includesPlan(plan: Plan, needed: Plan): boolean {
  return PLANS.indexOf(plan) >= PLANS.indexOf(needed);
}

export function describePlan(needed: Plan): string {
  return needed === "enterprise" ? "the Enterprise plan" : "the Team or Enterprise plan";
}

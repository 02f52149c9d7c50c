import { z } from "zod";
import type { Client } from "../api/client";
import { unless } from "../api/errors";
import { path } from "../api/path";
import type { Transport } from "../api/transport";

/** Each includes all that those before it have. */
const PLANS = ["free", "team", "enterprise"] as const;
export type Plan = (typeof PLANS)[number];

const orgReply = z.object({ plan: z.object({ name: z.string() }).nullish() });

const known = new WeakMap<Transport, Map<string, Promise<Plan | undefined>>>();

/** Costs one request a run. Only an owner is told the plan, and GitHub Enterprise Server has none. */
export function planOf(api: Client, org: string): Promise<Plan | undefined> {
  const plans = known.get(api.transport) ?? new Map<string, Promise<Plan | undefined>>();
  const plan = plans.get(org.toLowerCase()) ?? fetchPlan(api, org);
  known.set(api.transport, plans.set(org.toLowerCase(), plan));
  plan.catch(() => plans.delete(org.toLowerCase()));
  return plan;
}

async function fetchPlan(api: Client, org: string): Promise<Plan | undefined> {
  const reply = await unless([403, 404], api.get(path`/orgs/${org}`, orgReply));
  return PLANS.find((plan) => plan === reply?.plan?.name);
}

export function includesPlan(plan: Plan, needed: Plan): boolean {
  return PLANS.indexOf(plan) >= PLANS.indexOf(needed);
}

export function describePlan(needed: Plan): string {
  return needed === "enterprise" ? "the Enterprise plan" : "the Team or Enterprise plan";
}

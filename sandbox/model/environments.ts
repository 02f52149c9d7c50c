import type { Context } from "../core/context";
import { slice } from "../core/state";
import { sameName } from "./accounts";

export interface Environment {
  id: number;
  name: string;
  wait_timer: number;
  deployment_branch_policy: { protected_branches: boolean; custom_branch_policies: boolean } | null;
  created_at: string;
  updated_at: string;
}

/** By repository id. */
export const environments = slice<Record<number, Environment[]>>("environments", () => ({}));

export function environmentsOf(ctx: Context): Environment[] {
  return (ctx.state(environments)[ctx.repo.id] ??= []);
}

/** The environment that the path names. */
export function findEnvironment(ctx: Context): Environment | undefined {
  return environmentsOf(ctx).find((each) => sameName(each.name, ctx.param("environment_name")));
}

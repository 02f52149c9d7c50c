import type { Context } from "../core/context";
import { slice } from "../core/state";
import { sameName } from "./accounts";
import type { Holder } from "./known-access";

export interface BranchPattern {
  id: number;
  name: string;
  type: "branch" | "tag";
}

/** The optional fields are those that older snapshots lack. */
export interface Environment {
  id: number;
  name: string;
  wait_timer: number;
  reviewers?: Holder[];
  prevent_self_review?: boolean;
  can_admins_bypass?: boolean;
  patterns?: BranchPattern[];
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

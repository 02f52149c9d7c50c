import { z } from "zod";
import { path } from "../../api/path";
import { defineCollection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import type { Referent } from "../../provider/referent";

export const environmentName = z.string().min(1).max(255);

const reviewerReply = z.object({
  // An enterprise's team has the type `BusinessTeam`.
  type: z.string().optional(),
  reviewer: z.object({ id: z.number(), login: z.string().optional(), slug: z.string().optional() }).nullish(),
});

const ruleReply = z.object({
  wait_timer: z.number().nullish(),
  prevent_self_review: z.boolean().nullish(),
  reviewers: z.array(reviewerReply).nullish(),
});

export const environmentReply = z.object({
  id: z.number(),
  name: z.string(),
  can_admins_bypass: z.boolean().optional(),
  protection_rules: z.array(ruleReply).nullish(),
  deployment_branch_policy: z.object({ protected_branches: z.boolean() }).nullish(),
});
export type Environment = z.output<typeof environmentReply>;

export function environmentPath({ repository }: Context, name: string): string {
  return repository.path + path`/environments/${name}`;
}

export const environmentsOf = defineCollection(environmentReply, (context) => ({
  path: `${context.repository.path}/environments`,
  key: "environments",
  keyOf: ({ name }) => name.toLowerCase(),
  itemPath: (name) => environmentPath(context, name),
}));

/** Looking one up takes `actions: read`, which a credential for its secrets may lack. */
export const environments: Referent = {
  noun: "environment",
  kind: "RepoEnvironment",
  checkedByKind: true,
  isAwaited: true,
  isOftenMadeElsewhere: true,
};

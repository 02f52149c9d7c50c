import { z } from "zod";
import type { Context } from "../../provider/context";
import { branchPath } from "../contents/branches";
import { userReply } from "../members/users";
import { BARE, inEffect, NOBODY, type Rule } from "./rule";

export const protectionPath = (context: Context, branch: string): string => `${branchPath(context, branch)}/protection`;

const slugged = z
  .object({ id: z.number(), slug: z.string().optional() })
  .transform(({ id, slug }) => ({ id, name: slug ?? String(id) }));
const actors = z.object({
  users: z.array(userReply).default([]),
  teams: z.array(slugged).default([]),
  apps: z
    .array(slugged.nullable())
    .default([])
    .transform((apps) => apps.filter((app) => app !== null)),
});

const flag = z
  .object({ enabled: z.boolean().optional() })
  .nullish()
  .transform((value) => value?.enabled ?? false);

export const protectionReply = z.object({
  required_status_checks: z
    .object({
      strict: z.boolean().default(false),
      contexts: z.array(z.string()).default([]),
      checks: z.array(z.object({ context: z.string(), app_id: z.number().nullish() })).optional(),
    })
    .nullish(),
  required_pull_request_reviews: z
    .object({
      required_approving_review_count: z.number().default(0),
      dismiss_stale_reviews: z.boolean().default(false),
      require_code_owner_reviews: z.boolean().default(false),
      require_last_push_approval: z.boolean().default(false),
      dismissal_restrictions: actors.nullish(),
      bypass_pull_request_allowances: actors.nullish(),
    })
    .nullish(),
  restrictions: actors.nullish(),
  block_creations: flag,
  enforce_admins: flag,
  required_signatures: flag,
  required_linear_history: flag,
  required_conversation_resolution: flag,
  lock_branch: flag,
  allow_fork_syncing: flag,
  allow_deletions: flag,
  allow_force_pushes: flag,
});

export function ruleFrom(branch: string, reply: z.output<typeof protectionReply>): Rule {
  const { required_status_checks: status, required_pull_request_reviews: reviews, restrictions } = reply;
  // An archived repository has empty `contexts` beside its `checks`.
  const checks = status?.checks ?? status?.contexts.map((context) => ({ context, app_id: null })) ?? [];
  return inEffect({
    ...BARE,
    id: branch,
    pattern: branch,
    requiresStatusChecks: Boolean(status),
    requiresStrictStatusChecks: status?.strict ?? false,
    checks: checks.map(({ context, app_id }) => ({ context, app: app_id && app_id > 0 ? app_id : null })),
    ...(reviews && {
      requiresApprovingReviews: true,
      requiredApprovingReviewCount: reviews.required_approving_review_count,
      dismissesStaleReviews: reviews.dismiss_stale_reviews,
      requiresCodeOwnerReviews: reviews.require_code_owner_reviews,
      requireLastPushApproval: reviews.require_last_push_approval,
      restrictsReviewDismissals: Boolean(reviews.dismissal_restrictions),
      reviewDismissal: reviews.dismissal_restrictions ?? NOBODY,
      bypassPullRequest: reviews.bypass_pull_request_allowances ?? NOBODY,
    }),
    restrictsPushes: Boolean(restrictions),
    push: restrictions ?? NOBODY,
    blocksCreations: reply.block_creations,
    isAdminEnforced: reply.enforce_admins,
    requiresCommitSignatures: reply.required_signatures,
    requiresLinearHistory: reply.required_linear_history,
    requiresConversationResolution: reply.required_conversation_resolution,
    lockBranch: reply.lock_branch,
    lockAllowsFetchAndMerge: reply.allow_fork_syncing,
    allowsDeletions: reply.allow_deletions,
    allowsForcePushes: reply.allow_force_pushes,
  });
}

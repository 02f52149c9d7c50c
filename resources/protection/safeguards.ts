// Classic protection and rulesets in common terms. A branch has every safeguard that one of them gives it.
import { hasUnknown } from "../../provider/compare";
import type { BypassActor } from "../rulesets/actors";
import type { Ruleset } from "../rulesets/inputs";
import { baseRoleNamed } from "../roles/repo-roles";
import type { Inputs } from "./inputs";

export interface Safeguards {
  /** A classic rule or an active ruleset restricts it in some way. */
  isProtected: boolean;
  blocksDeletion: boolean;
  blocksForcePushes: boolean;
  /** Only certain people or Apps may push or merge. */
  restrictsPushes: boolean;
  /** Changes must come through a pull request. */
  requiresPullRequest: boolean;
  requiredApprovals: number;
  dismissesStaleApprovals: boolean;
  requiresCodeOwnerReview: boolean;
  /** Only certain people may dismiss a review. */
  restrictsDismissals: boolean;
  requiresResolvedConversations: boolean;
  /** A status check or a workflow must pass. */
  requiresChecks: boolean;
  /** A pull request must be up to date with the branch, or go through a merge queue. */
  requiresUpToDate: boolean;
  requiresSignatures: boolean;
  requiresLinearHistory: boolean;
}

export const NO_SAFEGUARDS: Safeguards = {
  isProtected: false,
  blocksDeletion: false,
  blocksForcePushes: false,
  restrictsPushes: false,
  requiresPullRequest: false,
  requiredApprovals: 0,
  dismissesStaleApprovals: false,
  requiresCodeOwnerReview: false,
  restrictsDismissals: false,
  requiresResolvedConversations: false,
  requiresChecks: false,
  requiresUpToDate: false,
  requiresSignatures: false,
  requiresLinearHistory: false,
};
export const SAFEGUARDS = Object.keys(NO_SAFEGUARDS) as (keyof Safeguards)[];

/** What one classic rule or one ruleset gives a branch. */
export interface Layer {
  safeguards: Safeguards;
  /** Absent if that is not shown. */
  bindsAdmins: boolean | undefined;
}

export function combined(layers: Layer[]): Safeguards {
  const strongest = SAFEGUARDS.map((name) => {
    const most = Math.max(0, ...layers.map(({ safeguards }) => Number(safeguards[name])));
    return [name, name === "requiredApprovals" ? most : most > 0];
  });
  return Object.fromEntries(strongest) as Safeguards;
}

/** The safeguards that `given` has less of than `wanted`. */
export function lacking(given: Safeguards, wanted: Safeguards): (keyof Safeguards)[] {
  return SAFEGUARDS.filter((name) => Number(given[name]) < Number(wanted[name]));
}

export function classicLayer(rule: Partial<Inputs>): Layer {
  const reviews = rule.requiredPullRequestReviews === false ? undefined : rule.requiredPullRequestReviews;
  const checks = rule.requiredStatusChecks === false ? undefined : rule.requiredStatusChecks;
  // Without a check to pass, GitHub does not ask for an update either.
  const requiresChecks = (checks?.checks?.length ?? 0) > 0;
  const safeguards = {
    isProtected: true,
    blocksDeletion: rule.allowDeletions !== true,
    blocksForcePushes: rule.allowForcePushes !== true,
    restrictsPushes: Boolean(rule.restrictions) || rule.lockBranch === true,
    requiresPullRequest: reviews !== undefined,
    requiredApprovals: reviews ? (reviews.requiredApprovingReviewCount ?? 1) : 0,
    dismissesStaleApprovals: reviews?.dismissStaleReviews === true,
    requiresCodeOwnerReview: reviews?.requireCodeOwnerReviews === true,
    restrictsDismissals: Boolean(reviews?.dismissalRestrictions),
    requiresResolvedConversations: rule.requiredConversationResolution === true,
    requiresChecks,
    requiresUpToDate: requiresChecks && checks?.strict === true,
    requiresSignatures: rule.requiredSignatures === true,
    requiresLinearHistory: rule.requiredLinearHistory === true,
  };
  return { safeguards, bindsAdmins: rule.enforceAdmins === true };
}

/** A bypass for a base role is one for the higher roles too. */
function coversAdmins(actor: BypassActor): boolean {
  if ("role" in actor) return baseRoleNamed(String(actor.role)) !== undefined;
  return "orgAdmins" in actor || "enterpriseOwners" in actor;
}

export function rulesetLayer({ rules = {}, bypassActors }: Partial<Ruleset>): Layer {
  const reviews = rules.pullRequest === false ? undefined : rules.pullRequest;
  const checks = rules.requiredStatusChecks === false ? undefined : rules.requiredStatusChecks;
  const hasChecks = (checks?.requiredStatusChecks.length ?? 0) > 0;
  const given = {
    blocksDeletion: rules.deletion === true,
    blocksForcePushes: rules.nonFastForward === true || Boolean(rules.update),
    restrictsPushes: Boolean(rules.update),
    requiresPullRequest: reviews !== undefined,
    requiredApprovals: reviews?.requiredApprovingReviewCount ?? 0,
    dismissesStaleApprovals: reviews?.dismissStaleReviewsOnPush === true,
    requiresCodeOwnerReview: reviews?.requireCodeOwnerReview === true,
    restrictsDismissals: reviews?.dismissalRestriction?.enabled === true,
    requiresResolvedConversations: reviews?.requiredReviewThreadResolution === true,
    requiresChecks: hasChecks || Boolean(rules.workflows),
    requiresUpToDate: (hasChecks && checks?.strictRequiredStatusChecksPolicy === true) || Boolean(rules.mergeQueue),
    requiresSignatures: rules.requiredSignatures === true,
    requiresLinearHistory: rules.requiredLinearHistory === true,
  };
  // The id of a team or an App that is not known yet makes no admin.
  const isShown = Array.isArray(bypassActors) && !bypassActors.some((actor) => "role" in actor && hasUnknown(actor));
  return {
    safeguards: { ...given, isProtected: Object.values(given).some(Boolean) },
    bindsAdmins: isShown ? !bypassActors.some(coversAdmins) : undefined,
  };
}

import type { Referred } from "../../provider/referent";
import type { Environment } from "./environments";
import { MAX_REVIEWERS } from "./inputs";

export interface Reviewer extends Referred {
  type: "Team" | "User";
}

/** All that one PUT of an environment sets. */
export interface Protection {
  reviewers: Reviewer[];
  preventSelfReview: boolean;
  waitTimer: number;
  canAdminsBypass: boolean;
  policy: "all" | "protected" | "patterns";
}

export const UNPROTECTED: Protection = {
  reviewers: [],
  preventSelfReview: false,
  waitTimer: 0,
  canAdminsBypass: true,
  policy: "all",
};

/** A rule that is off is left out of the reply. */
export function protectionOf(environment: Environment): Protection {
  const { deployment_branch_policy: policy, can_admins_bypass = true } = environment;
  const rules = environment.protection_rules ?? [];
  const reviewers = rules
    .flatMap((rule) => rule.reviewers ?? [])
    .flatMap(({ type, reviewer }): Reviewer[] => {
      if (!reviewer) return [];
      const { id, login, slug } = reviewer;
      return [{ type: type === "User" ? "User" : "Team", id, name: slug ?? login ?? String(id) }];
    });
  return {
    reviewers,
    preventSelfReview: rules.some((rule) => rule.prevent_self_review),
    waitTimer: Math.max(0, ...rules.map((rule) => rule.wait_timer ?? 0)),
    canAdminsBypass: can_admins_bypass,
    policy: policy ? (policy.protected_branches ? "protected" : "patterns") : "all",
  };
}

export function hasHiddenReviewer({ protection_rules: rules }: Environment): boolean {
  return rules?.some((rule) => rule.reviewers?.some(({ reviewer }) => !reviewer)) ?? false;
}

export function without(reviewers: Reviewer[], others: Reviewer[]): Reviewer[] {
  return reviewers.filter(({ type, id }) => !others.some((other) => other.type === type && other.id === id));
}

export function isSame(a: Protection, b: Protection): boolean {
  const plain = ["preventSelfReview", "waitTimer", "canAdminsBypass", "policy"] as const;
  const strangers = [...without(a.reviewers, b.reviewers), ...without(b.reviewers, a.reviewers)];
  return strangers.length === 0 && plain.every((key) => a[key] === b[key]);
}

/** The new rules with the old ones still on, to hold until the new ones are known to be in place. */
export function combined(old: Protection, next: Protection): Protection {
  const staysOn = without(old.reviewers, next.reviewers).length < old.reviewers.length;
  // The server may drop the new reviewers, so one of the old must be among them.
  const both = [...next.reviewers.slice(0, MAX_REVIEWERS - 1), ...old.reviewers].slice(0, MAX_REVIEWERS);
  return {
    reviewers: staysOn || old.reviewers.length === 0 ? next.reviewers : both,
    preventSelfReview: old.preventSelfReview || next.preventSelfReview,
    waitTimer: Math.max(old.waitTimer, next.waitTimer),
    canAdminsBypass: old.canAdminsBypass && next.canAdminsBypass,
    policy: next.policy === "all" ? old.policy : next.policy,
  };
}

/**
 * A key is left out only if it is off and stays off. That is right whether the server keeps or resets what is left out,
 * and a plan without reviewers and timers refuses their keys whatever the values.
 */
export function bodyOf(old: Protection, next: Protection): object {
  const { reviewers, preventSelfReview, waitTimer, canAdminsBypass, policy } = next;
  return {
    ...(old.reviewers.length + reviewers.length > 0 && {
      reviewers: reviewers.map(({ type, id }) => ({ type, id })),
      prevent_self_review: preventSelfReview,
    }),
    ...(old.waitTimer + waitTimer > 0 && { wait_timer: waitTimer }),
    ...(!(old.canAdminsBypass && canAdminsBypass) && { can_admins_bypass: canAdminsBypass }),
    deployment_branch_policy:
      policy === "all"
        ? null
        : { protected_branches: policy === "protected", custom_branch_policies: policy === "patterns" },
  };
}

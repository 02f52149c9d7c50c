import type { Trail } from "../../provider/trail";
import { branchProtection } from "./branch-protection";

const ACTIONS = {
  pattern: "update_name",
  allowDeletions: "update_allow_deletions_enforcement_level",
  allowForcePushes: "update_allow_force_pushes_enforcement_level",
  allowForkSyncing: "update_lock_allows_fetch_and_merge",
  enforceAdmins: "update_admin_enforced",
  lockBranch: "update_lock_branch_enforcement_level",
  requiredLinearHistory: "update_linear_history_requirement_enforcement_level",
  requiredSignatures: "update_signature_requirement_enforcement_level",
  requiredPullRequestReviews: "update_pull_request_reviews_enforcement_level",
  "requiredPullRequestReviews.dismissStaleReviews": "dismiss_stale_reviews",
  "requiredPullRequestReviews.requireCodeOwnerReviews": "update_require_code_owner_review",
  "requiredPullRequestReviews.requireLastPushApproval": "update_require_last_push_approval",
  "requiredPullRequestReviews.requiredApprovingReviewCount": "update_required_approving_review_count",
  requiredStatusChecks: "update_required_status_checks_enforcement_level",
  "requiredStatusChecks.strict": "update_strict_required_status_checks_policy",
};

export const trails: Trail[] = [
  {
    kind: branchProtection,
    about:
      ({ pattern }) =>
      ({ name }) =>
        name === pattern,
    created: ["protected_branch.create"],
    removed: ["protected_branch.destroy"],
    fields: Object.fromEntries(Object.entries(ACTIONS).map(([path, action]) => [path, [`protected_branch.${action}`]])),
  },
];

import { z } from "zod";
import { describeActor } from "../../resources/rulesets/actors";
import type { ObjectOf } from "../objects";
import { defineRule } from "../rule";

type Branch = ObjectOf<"DefaultBranch">;

// A safeguard that builds on another is asked for only where that one is there, so that one gap is one finding.
const isProtected = (branch: Branch): boolean => !branch.archived && branch.isProtected;
const hasPullRequests = (branch: Branch): boolean => isProtected(branch) && branch.requiresPullRequest;
const hasReviews = (branch: Branch): boolean => hasPullRequests(branch) && branch.requiredApprovals > 0;

const BRANCH = { area: "Branches", kinds: ["DefaultBranch"] } as const;

const fixBy = (ruleset: string, classic: string): string =>
  `Set \`${ruleset}\` in the \`rules\` of a ruleset, or \`${classic}\` in a \`BranchProtection\`.`;
const fixInReviews = (ruleset: string, classic: string): string =>
  fixBy(`pullRequest: { ${ruleset} }`, `requiredPullRequestReviews: { ${classic} }`);

export const branchRules = [
  defineRule({
    ...BRANCH,
    id: "default-branch-unprotected",
    title: "Default branch unprotected",
    severity: "high",
    cis: ["1.1.20"],
    reason: "Anyone with write access can change, rewrite or delete it, and nobody else has to see that.",
    fix: 'Cover it with an `OrgRuleset` or a `RepoRuleset` whose `refName` includes `"~DEFAULT_BRANCH"`, or with a `BranchProtection`.',
    applies: (branch) => !branch.archived,
    check: (branch) => !branch.isProtected,
  }),
  defineRule({
    ...BRANCH,
    id: "default-branch-deletable",
    title: "Default branch can be deleted",
    severity: "medium",
    cis: ["1.1.17"],
    reason: "Once another branch is made the default, one push can remove this one.",
    fix: fixBy("deletion: true", "allowDeletions: false"),
    applies: isProtected,
    check: (branch) => !branch.blocksDeletion,
  }),
  defineRule({
    ...BRANCH,
    id: "force-pushes-allowed",
    title: "Force pushes allowed",
    severity: "high",
    cis: ["1.1.16"],
    reason: "History that was reviewed can be replaced with history that was not.",
    fix: fixBy("nonFastForward: true", "allowForcePushes: false"),
    applies: isProtected,
    check: (branch) => !branch.blocksForcePushes,
  }),
  defineRule({
    ...BRANCH,
    id: "review-not-required",
    title: "No review required",
    severity: "high",
    cis: ["1.1.3"],
    reason: "One stolen account is then enough to change the code.",
    fix: fixInReviews("requiredApprovingReviewCount: 1", "requiredApprovingReviewCount: 1"),
    applies: isProtected,
    check: (branch) => branch.requiredApprovals === 0,
  }),
  defineRule({
    ...BRANCH,
    id: "too-few-approvals",
    title: "Too few approvals required",
    severity: "low",
    cis: ["1.1.3"],
    reason: "One reviewer can be careless, or be the author under another account.",
    fix: "Raise `requiredApprovingReviewCount`.",
    options: { min: z.int().positive().default(2).describe("The fewest approvals that a pull request must need.") },
    applies: hasReviews,
    check: ({ requiredApprovals }, { options: { min } }) =>
      requiredApprovals < min && `It needs ${requiredApprovals}, and the policy asks for ${min}.`,
    extent: ({ requiredApprovals }) => -requiredApprovals,
  }),
  defineRule({
    ...BRANCH,
    id: "stale-approvals-kept",
    title: "Approvals survive new commits",
    severity: "medium",
    cis: ["1.1.4"],
    reason: "An author can get a harmless change approved, and then push another.",
    fix: fixInReviews("dismissStaleReviewsOnPush: true", "dismissStaleReviews: true"),
    applies: hasReviews,
    check: (branch) => !branch.dismissesStaleApprovals,
  }),
  defineRule({
    ...BRANCH,
    id: "code-owner-review-not-required",
    title: "Code owners need not approve",
    severity: "low",
    cis: ["1.1.7"],
    reason: "Sensitive files can be changed with the approval of someone who does not know them.",
    fix: fixInReviews("requireCodeOwnerReview: true", "requireCodeOwnerReviews: true"),
    applies: hasPullRequests,
    check: (branch) => !branch.requiresCodeOwnerReview,
  }),
  defineRule({
    ...BRANCH,
    id: "review-dismissal-unrestricted",
    title: "Any writer can dismiss a review",
    severity: "low",
    cis: ["1.1.5"],
    reason: "An author can set aside a reviewer's objection.",
    fix: fixInReviews("dismissalRestriction: { enabled: true }", "dismissalRestrictions: {}"),
    applies: hasReviews,
    check: (branch) => !branch.restrictsDismissals,
  }),
  defineRule({
    ...BRANCH,
    id: "open-conversations-allowed",
    title: "Merges allowed with open conversations",
    severity: "low",
    cis: ["1.1.11"],
    reason: "A reviewer's concern can go unanswered.",
    fix: fixBy("pullRequest: { requiredReviewThreadResolution: true }", "requiredConversationResolution: true"),
    applies: hasPullRequests,
    check: (branch) => !branch.requiresResolvedConversations,
  }),
  defineRule({
    ...BRANCH,
    id: "checks-not-required",
    title: "No check must pass",
    severity: "low",
    cis: ["1.1.9"],
    reason: "A change can be merged although its tests or scans have failed.",
    fix: "Name a check in the rule `requiredStatusChecks` of a ruleset, or in that input of a `BranchProtection`.",
    applies: isProtected,
    check: (branch) => !branch.requiresChecks,
  }),
  defineRule({
    ...BRANCH,
    id: "outdated-branches-allowed",
    title: "Pull requests need not be up to date",
    severity: "low",
    cis: ["1.1.10"],
    reason: "The checks then pass on other code than what is merged.",
    fix: fixBy(
      "requiredStatusChecks: { strictRequiredStatusChecksPolicy: true }",
      "requiredStatusChecks: { strict: true }",
    ),
    applies: (branch) => isProtected(branch) && branch.requiresChecks,
    check: (branch) => !branch.requiresUpToDate,
  }),
  defineRule({
    ...BRANCH,
    id: "unsigned-commits-allowed",
    title: "Unsigned commits allowed",
    severity: "low",
    cis: ["1.1.12"],
    reason: "Anyone can put another person's name on a commit.",
    fix: fixBy("requiredSignatures: true", "requiredSignatures: true"),
    applies: isProtected,
    check: (branch) => !branch.requiresSignatures,
  }),
  defineRule({
    ...BRANCH,
    id: "history-not-linear",
    title: "Merge commits allowed",
    severity: "low",
    cis: ["1.1.13"],
    reason: "A merge commit can hide a change, and is harder to revert.",
    fix: fixBy("requiredLinearHistory: true", "requiredLinearHistory: true"),
    applies: isProtected,
    check: (branch) => !branch.requiresLinearHistory,
  }),
  defineRule({
    ...BRANCH,
    id: "pushes-unrestricted",
    title: "Every writer can push or merge",
    severity: "low",
    cis: ["1.1.15"],
    reason: "The more accounts can put a change on the branch, the more are worth stealing.",
    fix: "Set `update: true` in the `rules` of a ruleset and list those who may in `bypassActors`, or list them in the `restrictions` of a `BranchProtection`.",
    applies: isProtected,
    check: (branch) => !branch.restrictsPushes,
  }),
  defineRule({
    ...BRANCH,
    id: "admins-exempt",
    title: "Admins can bypass protection",
    severity: "low",
    cis: ["1.1.14"],
    reason: "An admin's account is the one that an attacker wants, and for it the protection does not hold.",
    fix: "Take owners and base roles out of the `bypassActors` of its rulesets, and set `enforceAdmins: true` in its `BranchProtection`.",
    applies: isProtected,
    check: (branch) => !branch.bindsAdmins,
  }),
  defineRule({
    id: "ruleset-can-be-bypassed",
    title: "Ruleset with bypass actors",
    severity: "low",
    area: "Branches",
    reason: "Its rules are only as strong as the accounts and keys that may ignore them.",
    fix: "Set `bypassActors: []`, or add an exception that says why they need it.",
    kinds: ["OrgRuleset", "RepoRuleset"],
    applies: ({ enforcement, repository }, { repositoryNamed }) =>
      enforcement === "active" && (repository === undefined || !repositoryNamed(repository).archived),
    check(ruleset, { known }) {
      const actors = known(ruleset.bypassActors).map((actor) => describeActor(actor));
      return actors.length > 0 && `These may bypass it: ${actors.join(", ")}.`;
    },
  }),
];

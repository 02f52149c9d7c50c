import { z } from "zod";
import type { ObjectOf } from "../objects";
import { defineRule, type RuleContext } from "../rule";

const TOKEN = ["OrgWorkflowPermissions", "RepoWorkflowPermissions"] as const;
const ACTIONS = ["OrgActionsPermissions", "RepoActionsPermissions"] as const;
const PRIVATE_FORKS = ["OrgPrivateForkWorkflows", "RepoPrivateForkWorkflows"] as const;

function runsWorkflows(permissions: ObjectOf<(typeof ACTIONS)[number]>): boolean {
  return permissions.kind === "OrgActionsPermissions"
    ? permissions.enabledRepositories !== "none"
    : permissions.enabled !== false;
}

/** No workflow runs in a repository that is archived, or that has Actions off. */
function canRunWorkflows(
  { repository }: { repository?: string },
  { related, repositoryNamed }: Omit<RuleContext, "options">,
): boolean {
  if (repository === undefined) return true;
  return !repositoryNamed(repository).archived && related("RepoActionsPermissions").every(runsWorkflows);
}

export const workflowRules = [
  defineRule({
    id: "workflow-token-writable",
    title: "Default workflow token can write",
    severity: "high",
    area: "Workflows",
    reason: "One compromised step of any workflow can then push code and change releases.",
    fix: 'Set `defaultWorkflowPermissions: "read"` and let each job ask for what it needs.',
    kinds: TOKEN,
    applies: canRunWorkflows,
    check: (token, { known }) => known(token.defaultWorkflowPermissions) === "write",
  }),
  defineRule({
    id: "workflows-approve-pull-requests",
    title: "Workflows can approve pull requests",
    severity: "high",
    area: "Workflows",
    reason: "An author can have a workflow approve their own change, and so get around a required review.",
    fix: "Set `canApprovePullRequestReviews: false`.",
    kinds: TOKEN,
    applies: canRunWorkflows,
    check: (token, { known }) => known(token.canApprovePullRequestReviews),
  }),
  defineRule({
    id: "all-actions-allowed",
    title: "All actions allowed",
    severity: "medium",
    area: "Workflows",
    reason: "An action runs with the token and the secrets of its job, and anyone can publish one.",
    fix: 'Set `allowedActions: "selected"` and list the actions that you trust.',
    kinds: ACTIONS,
    applies: canRunWorkflows,
    // The policy comes first, so that a safe one passes even where the rest is unknown.
    check: (actions, { known }) =>
      (actions.allowedActions ?? "all") === "all" && runsWorkflows(actions) && known(actions.allowedActions) === "all",
  }),
  defineRule({
    id: "actions-on-everywhere",
    title: "Actions on in all repositories",
    severity: "low",
    area: "Workflows",
    reason:
      "Whoever can create a repository can then run code on your runners, with the secrets that all repositories get.",
    fix: 'Set `enabledRepositories: "selected"` and name the repositories that need workflows.',
    kinds: ["OrgActionsPermissions"],
    check: (actions, { known }) => known(actions.enabledRepositories) === "all",
  }),
  defineRule({
    id: "actions-not-pinned",
    title: "Actions need not be pinned",
    severity: "low",
    area: "Workflows",
    cis: ["2.4.2"],
    reason: "Whoever takes over an action can move its tags to other code. A commit cannot be moved.",
    fix: "Pin each action to a full commit SHA, then set `shaPinningRequired: true`.",
    kinds: ACTIONS,
    applies: canRunWorkflows,
    // A server that omits it has no such setting, and so does not require it.
    check: (actions) => !actions.shaPinningRequired && runsWorkflows(actions),
  }),
  defineRule({
    id: "fork-workflows-get-secrets",
    title: "Secrets sent to fork workflows",
    severity: "high",
    area: "Workflows",
    reason: "Whoever can read a private repository can fork it, and take its secrets with a pull request.",
    fix: "Set `sendSecretsAndVariables: false`.",
    kinds: PRIVATE_FORKS,
    applies: canRunWorkflows,
    check: (forks, { known }) =>
      forks.sendSecretsAndVariables !== false &&
      known(forks.runWorkflowsFromForkPullRequests) &&
      known(forks.sendSecretsAndVariables),
  }),
  defineRule({
    id: "fork-workflows-can-write",
    title: "Write tokens sent to fork workflows",
    severity: "high",
    area: "Workflows",
    reason: "Whoever can read a private repository can fork it, and write to it with a pull request.",
    fix: "Set `sendWriteTokensToWorkflows: false`.",
    kinds: PRIVATE_FORKS,
    applies: canRunWorkflows,
    check: (forks, { known }) =>
      forks.sendWriteTokensToWorkflows !== false &&
      known(forks.runWorkflowsFromForkPullRequests) &&
      known(forks.sendWriteTokensToWorkflows),
  }),
  defineRule({
    id: "fork-workflows-unapproved",
    title: "Outsiders run workflows without approval",
    severity: "medium",
    area: "Workflows",
    reason: "One merged typo fix lets an outsider run code on your runners from then on.",
    fix: 'Set `approvalPolicy: "all_external_contributors"`.',
    kinds: ["OrgForkApproval", "RepoForkApproval"],
    applies: canRunWorkflows,
    check: (approval, { known }) => known(approval.approvalPolicy) !== "all_external_contributors",
    extent: (approval) => Number(approval.approvalPolicy !== "first_time_contributors"),
  }),
  defineRule({
    id: "retention-too-long",
    title: "Artifacts and logs kept too long",
    severity: "low",
    area: "Workflows",
    reason: "A secret that slips into a log or an artifact can be downloaded for as long as that is kept.",
    fix: "Lower `days`.",
    kinds: ["OrgArtifactRetention", "RepoArtifactRetention"],
    applies: canRunWorkflows,
    options: { maxDays: z.int().positive().default(90).describe("The most days that they may be kept.") },
    check(retention, { options: { maxDays }, known }) {
      const days = known(retention.days);
      return days > maxDays && `They are kept for ${days} days, and the limit is ${maxDays}.`;
    },
    extent: ({ days = 0 }) => days,
  }),
];

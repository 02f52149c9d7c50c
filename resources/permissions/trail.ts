import type { Trail } from "../../provider/trail";
import { orgActionsPermissions, repoActionsPermissions } from "./actions";
import { orgForkApproval, orgPrivateForkWorkflows, repoForkApproval, repoPrivateForkWorkflows } from "./forks";
import * as limits from "./limits";
import { orgWorkflowPermissions, repoWorkflowPermissions } from "./workflows";

type Named = Trail["kind"];

/** `inputs` gives the inputs that each action changes. An action's name starts with its level. */
function atBothLevels(org: Named, repo: Named, inputs: Record<string, string[]>): Trail[] {
  return Object.entries({ org, repo }).map(([level, kind]) => ({
    kind,
    fields: Object.fromEntries(
      Object.entries(inputs).flatMap(([action, names]) => names.map((name) => [name, [`${level}.${action}`]])),
    ),
  }));
}

export const trails: Trail[] = [
  ...atBothLevels(orgActionsPermissions, repoActionsPermissions, {
    update_actions_settings: [
      "enabled",
      "enabledRepositories",
      "allowedActions",
      "githubOwnedAllowed",
      "verifiedAllowed",
      "patternsAllowed",
    ],
  }),
  ...atBothLevels(orgWorkflowPermissions, repoWorkflowPermissions, {
    set_default_workflow_permissions: ["defaultWorkflowPermissions"],
    set_workflow_permission_can_approve_pr: ["canApprovePullRequestReviews"],
  }),
  ...atBothLevels(orgForkApproval, repoForkApproval, { set_actions_fork_pr_approvals_policy: ["approvalPolicy"] }),
  ...atBothLevels(orgPrivateForkWorkflows, repoPrivateForkWorkflows, {
    set_fork_pr_workflows_policy: [
      "runWorkflowsFromForkPullRequests",
      "sendWriteTokensToWorkflows",
      "sendSecretsAndVariables",
    ],
    set_actions_private_fork_pr_approvals_policy: ["requireApprovalForForkPrWorkflows"],
  }),
  ...atBothLevels(limits.orgArtifactRetention, limits.repoArtifactRetention, { set_actions_retention_limit: ["days"] }),
  ...atBothLevels(limits.orgCacheRetention, limits.repoCacheRetention, {
    set_actions_cache_retention_policy: ["maxCacheRetentionDays"],
  }),
  ...atBothLevels(limits.orgCacheStorage, limits.repoCacheStorage, {
    set_actions_cache_storage_policy: ["maxCacheSizeGb"],
  }),
];

import { z } from "zod";
import { field } from "../../provider/fields";
import { settingKind, settingKinds } from "../../provider/builders/setting";

export const [orgWorkflowPermissions, repoWorkflowPermissions] = settingKinds({
  name: "WorkflowPermissions",
  description: "What a workflow's `GITHUB_TOKEN` may do in {owner}, unless the workflow says otherwise.",
  path: "actions/permissions/workflow",
  inherits: {
    strictFirst: { defaultWorkflowPermissions: ["read", "write"], canApprovePullRequestReviews: [false, true] },
  },
  inputs: {
    defaultWorkflowPermissions: field(z.enum(["read", "write"]).optional(), "The token's default permissions."),
    canApprovePullRequestReviews: field(z.boolean().optional(), "Let workflows create and approve pull requests."),
  },
});

export const repoWorkflowAccess = settingKind("repository", {
  name: "WorkflowAccess",
  description: "Who else may use the actions and reusable workflows of a repository that is not public.",
  path: "actions/permissions/access",
  privateOnly: true,
  inputs: {
    accessLevel: field(
      z.enum(["none", "user", "organization", "enterprise"]).optional(),
      "Which other repositories may use them.",
    ),
  },
});

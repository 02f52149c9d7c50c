import { z } from "zod";
import { field } from "../../provider/fields";
import { settingKinds } from "../../provider/builders/setting";
import { branded } from "../../provider/builders/setting/documents";

const approvalPolicy = z.enum([
  "first_time_contributors_new_to_github",
  "first_time_contributors_new_to_service",
  "first_time_contributors",
  "all_external_contributors",
]);

export const [orgForkApproval, repoForkApproval] = settingKinds({
  name: "ForkApproval",
  description:
    "Whose pull requests from forks need approval before they run workflows in {owner}.\n\nIn the cloud, it applies only to public repositories.",
  path: "actions/permissions/fork-pr-contributor-approval",
  edition: "recent",
  inherits: {},
  inputs: {
    approvalPolicy: field(approvalPolicy.optional(), "Who needs approval. The two `new_to` values mean the same.", {
      canonical: (policy: string) => branded(policy, "github"),
    }),
  },
});

const flag = z.boolean().optional();
const privateForkInputs = {
  runWorkflowsFromForkPullRequests: field(flag, "Run workflows for pull requests from forks."),
  sendWriteTokensToWorkflows: field(flag, "Give those workflows a token that can write."),
  sendSecretsAndVariables: field(flag, "Give those workflows the secrets and variables."),
  requireApprovalForForkPrWorkflows: field(flag, "Require approval unless the author has write access."),
};

export const [orgPrivateForkWorkflows, repoPrivateForkWorkflows] = settingKinds({
  name: "PrivateForkWorkflows",
  description: "What pull requests from private forks may run and see in {owner}.",
  path: "actions/permissions/fork-pr-workflows-private-repos",
  edition: "recent",
  privateOnly: true,
  inherits: {
    strictFirst: {
      runWorkflowsFromForkPullRequests: [false, true],
      sendWriteTokensToWorkflows: [false, true],
      sendSecretsAndVariables: [false, true],
    },
  },
  inputs: privateForkInputs,
  carried: Object.keys(privateForkInputs),
});

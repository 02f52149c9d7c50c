import type * as sdk from "../../sdk/resources";

type Own<Args> = Partial<Omit<Args, "org" | "connection" | "enterprise">>;

/** The inputs of each part's resource. */
export interface BaselineParts {
  /** The code security configuration, which is also the default for new repositories. */
  codeSecurity: Own<sdk.CodeSecurityConfigurationArgs>;
  /** Which repositories get the configuration. */
  attachment: Omit<Own<sdk.CodeSecurityAttachmentArgs>, "configurationId" | "exceptRepositories">;
  workflowToken: Own<sdk.OrgWorkflowPermissionsArgs>;
  actions: Own<sdk.OrgActionsPermissionsArgs>;
  forkApproval: Own<sdk.OrgForkApprovalArgs>;
  privateForks: Own<sdk.OrgPrivateForkWorkflowsArgs>;
  retention: Own<sdk.OrgArtifactRetentionArgs>;
  selfHostedRunners: Own<sdk.OrgSelfHostedRunnerPolicyArgs>;
}
export type PartName = keyof BaselineParts;

const recommended: BaselineParts = {
  codeSecurity: {
    name: "Baseline",
    description: "The security settings that every repository has.",
    secretProtection: "enabled",
    dependencyGraph: "enabled",
    dependabotAlerts: "enabled",
    dependabotSecurityUpdates: "enabled",
    secretScanning: "enabled",
    secretScanningPushProtection: "enabled",
    privateVulnerabilityReporting: "enabled",
    enforcement: "enforced",
    defaultForNewRepos: "all",
  },
  attachment: { scope: "all" },
  workflowToken: { defaultWorkflowPermissions: "read", canApprovePullRequestReviews: false },
  actions: { allowedActions: "selected", githubOwnedAllowed: true, verifiedAllowed: true },
  forkApproval: { approvalPolicy: "all_external_contributors" },
  privateForks: {
    sendSecretsAndVariables: false,
    sendWriteTokensToWorkflows: false,
    requireApprovalForForkPrWorkflows: true,
  },
  retention: { days: 90 },
  selfHostedRunners: { enabledRepositories: "selected" },
};

const strict: BaselineParts = {
  ...recommended,
  codeSecurity: {
    ...recommended.codeSecurity,
    codeSecurity: "enabled",
    codeScanningDefaultSetup: "enabled",
    secretScanningValidityChecks: "enabled",
    secretScanningNonProviderPatterns: "enabled",
    secretScanningGenericSecrets: "enabled",
  },
  actions: { ...recommended.actions, verifiedAllowed: false, patternsAllowed: [], shaPinningRequired: true },
  privateForks: { ...recommended.privateForks, runWorkflowsFromForkPullRequests: false },
  retention: { days: 30 },
  selfHostedRunners: { enabledRepositories: "none" },
};

export const PRESETS = { recommended, strict };

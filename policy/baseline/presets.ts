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
  /** What members may do. It is left out unless it is given, and `true` takes the preset's values. */
  memberPrivileges: Own<sdk.OrgSettingsArgs>;
}
export type PartName = keyof BaselineParts;

/** The inputs of the ruleset, or of each repository's. */
export interface DefaultBranches extends Omit<Own<sdk.OrgRulesetArgs>, "target" | "conditions"> {
  /** The names of repositories to leave unprotected, or patterns such as `scratch-*`. */
  exceptRepositories?: string[];
}

const recommended: Omit<BaselineParts, "memberPrivileges"> = {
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

const strict: Omit<BaselineParts, "memberPrivileges"> = {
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

type OptionalParts = Pick<BaselineParts, "memberPrivileges"> & { defaultBranches: DefaultBranches };

const reviews = { requiredApprovingReviewCount: 1, dismissStaleReviewsOnPush: true };
const history = { deletion: true, nonFastForward: true };

/** The parts that are left out unless they are given, so that an upgrade plans no change. */
export const OPTIONAL_PRESETS: Record<keyof typeof PRESETS, OptionalParts> = {
  recommended: {
    // No base permission: any but `none` could open every repository to members who do not have it now.
    memberPrivileges: {
      membersCanCreatePublicRepositories: false,
      membersCanCreatePublicPages: false,
      membersCanForkPrivateRepositories: false,
    },
    defaultBranches: { bypassActors: [], rules: { ...history, pullRequest: reviews } },
  },
  strict: {
    memberPrivileges: {
      defaultRepositoryPermission: "none",
      membersCanCreateRepositories: false,
      membersCanCreatePages: false,
      membersCanForkPrivateRepositories: false,
    },
    defaultBranches: {
      bypassActors: [],
      rules: {
        ...history,
        pullRequest: {
          ...reviews,
          requireCodeOwnerReview: true,
          requireLastPushApproval: true,
          requiredReviewThreadResolution: true,
        },
      },
    },
  },
};

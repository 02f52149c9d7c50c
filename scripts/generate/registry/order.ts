/**
 * The order in which the first release's reports and exported programs list its kinds. Do not add to it: a later kind
 * follows the released ones of its area, in the order of the files.
 */
const RELEASED_ORDER = [
  "OrgSecret",
  "OrgVariable",
  "RepoSecret",
  "RepoVariable",
  "EnvironmentSecret",
  "EnvironmentVariable",
  "OrgSecretGrant",
  "OrgVariableGrant",
  "OrgWebhook",
  "ExternalGroupLink",
  "CodeSecurityConfiguration",
  "CodeSecurityAttachment",
  "OrgActionsPermissions",
  "OrgSelfHostedRunnerPolicy",
  "RepoActionsPermissions",
  "OrgWorkflowPermissions",
  "RepoWorkflowAccess",
  "RepoWorkflowPermissions",
  "OrgForkApproval",
  "OrgPrivateForkWorkflows",
  "RepoForkApproval",
  "RepoPrivateForkWorkflows",
  "OrgArtifactRetention",
  "OrgCacheRetention",
  "OrgCacheStorage",
  "RepoArtifactRetention",
  "RepoCacheRetention",
  "RepoCacheStorage",
  "OrgOidcSubject",
  "RepoOidcSubject",
  "OrgOidcPropertyClaim",
  "RunnerGroup",
  "HostedRunner",
  "OrgRunnerLabels",
  "RepoRunnerLabels",
  "RepoWorkflow",
  "BranchRename",
  "RepoFile",
  "OrgMigration",
  "ManageSshKey",
  "ManageConfigRun",
];

export function rankOf(kinds: { name: string }[]): number {
  const rank = RELEASED_ORDER.findIndex((released) => kinds.some(({ name }) => name === released));
  return rank < 0 ? RELEASED_ORDER.length : rank;
}

import type { Props } from "../provider/fields";
import type { Kind } from "../provider/kind";

/**
 * The kinds of the first release, each with its variants. Commands cover only these by default, so that an upgrade
 * neither fails a pipeline nor needs more permissions. Never add to this list.
 */
export const RELEASED_KINDS: ReadonlyMap<string, readonly string[]> = new Map([
  ["BranchRename", []],
  ["CodeSecurityAttachment", []],
  ["CodeSecurityConfiguration", []],
  ["EnvironmentSecret", []],
  ["EnvironmentVariable", []],
  ["ExternalGroupLink", []],
  ["HostedRunner", []],
  ["ManageConfigRun", []],
  ["ManageSshKey", []],
  ["OrgActionsPermissions", []],
  ["OrgArtifactRetention", []],
  ["OrgCacheRetention", []],
  ["OrgCacheStorage", []],
  ["OrgForkApproval", []],
  ["OrgMigration", []],
  ["OrgOidcPropertyClaim", []],
  ["OrgOidcSubject", []],
  ["OrgPrivateForkWorkflows", []],
  ["OrgRunnerLabels", []],
  ["OrgSecret", ["actions", "agents"]],
  ["OrgSecretGrant", []],
  ["OrgSelfHostedRunnerPolicy", []],
  ["OrgVariable", ["actions", "agents"]],
  ["OrgVariableGrant", []],
  ["OrgWebhook", []],
  ["OrgWorkflowPermissions", []],
  ["RepoActionsPermissions", []],
  ["RepoArtifactRetention", []],
  ["RepoCacheRetention", []],
  ["RepoCacheStorage", []],
  ["RepoFile", []],
  ["RepoForkApproval", []],
  ["RepoOidcSubject", []],
  ["RepoPrivateForkWorkflows", []],
  ["RepoRunnerLabels", []],
  ["RepoSecret", ["actions", "agents"]],
  ["RepoVariable", ["actions", "agents"]],
  ["RepoWorkflow", []],
  ["RepoWorkflowAccess", []],
  ["RepoWorkflowPermissions", []],
  ["RunnerGroup", []],
]);

/** What the first release's rules could check besides kinds. A later kind of the same name is a different thing. */
export const RELEASED_SOURCES: ReadonlySet<string> = new Set(["Advisory", "License", "Repository"]);

/** Such as `agents`. Empty for a kind without variants. */
export function variantName(variant: Props): string {
  return Object.values(variant).join("/");
}

/** Whether the first release had the kind and, if one is given, this variant of it. */
export function isReleased(kind: Pick<Kind, "name" | "variants">, variant: Props = {}): boolean {
  const released = RELEASED_KINDS.get(kind.name);
  if (!released) return false;
  const name = variantName(variant);
  // If a kind gains variants later, the first one is what it used to be.
  return (
    name === "" || (released.length > 0 ? released.includes(name) : name === variantName(kind.variants?.[0] ?? {}))
  );
}

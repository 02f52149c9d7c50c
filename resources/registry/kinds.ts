// Written by `npm run generate` from what the areas' files export. Do not edit it.
import type { Kind } from "../../provider/kind";
import * as accessRepoAccess from "../access/repo-access";
import * as appsAppRepositories from "../apps/app-repositories";
import * as codeSecurityAttachment from "../code-security/attachment";
import * as codeSecurityCodeScanning from "../code-security/code-scanning";
import * as codeSecurityConfiguration from "../code-security/configuration";
import * as contentsBranchRename from "../contents/branch-rename";
import * as contentsRepoFile from "../contents/repo-file";
import * as environmentsRepoEnvironment from "../environments/repo-environment";
import * as instanceConfigRun from "../instance/config-run";
import * as instanceSshKey from "../instance/ssh-key";
import * as membersOrgMembers from "../members/org-members";
import * as migrationsOrgMigration from "../migrations/org-migration";
import * as organizationOrgSettings from "../organization/org-settings";
import * as pagesRepoPages from "../pages/repo-pages";
import * as permissionsActions from "../permissions/actions";
import * as permissionsForks from "../permissions/forks";
import * as permissionsLimits from "../permissions/limits";
import * as permissionsOidcProperty from "../permissions/oidc-property";
import * as permissionsOidcSubject from "../permissions/oidc-subject";
import * as permissionsWorkflows from "../permissions/workflows";
import * as propertiesOrgProperty from "../properties/org-property";
import * as propertiesRepoProperties from "../properties/repo-properties";
import * as protectionBranchProtection from "../protection/branch-protection";
import * as repositoriesAutolinks from "../repositories/autolinks";
import * as repositoriesBranch from "../repositories/branch";
import * as repositoriesDeployKey from "../repositories/deploy-key";
import * as repositoriesLabels from "../repositories/labels";
import * as repositoriesMilestones from "../repositories/milestones";
import * as repositoriesRepository from "../repositories/repository";
import * as rolesOrgRole from "../roles/org-role";
import * as rolesOrgRoleAssignments from "../roles/org-role-assignments";
import * as rolesRepoRole from "../roles/repo-role";
import * as rulesetsRulesets from "../rulesets/rulesets";
import * as runnersHostedRunner from "../runners/hosted-runner";
import * as runnersLabels from "../runners/labels";
import * as runnersRunnerGroup from "../runners/runner-group";
import * as secretsGrant from "../secrets/grant";
import * as secretsKinds from "../secrets/kinds";
import * as teamsExternalGroupLink from "../teams/external-group-link";
import * as teamsTeam from "../teams/team";
import * as teamsTeamMembers from "../teams/team-members";
import * as webhooksWebhook from "../webhooks/webhook";
import * as workflowsRepoWorkflow from "../workflows/repo-workflow";

// prettier-ignore
/** Every kind, by area. */
export const areas: Record<string, Kind[]> = {
  "secrets": [
    secretsKinds.orgSecret,
    secretsKinds.orgVariable,
    secretsKinds.repoSecret,
    secretsKinds.repoVariable,
    secretsKinds.environmentSecret,
    secretsKinds.environmentVariable,
    ...secretsGrant.grantKinds,
  ],
  "webhooks": [
    webhooksWebhook.orgWebhook,
    webhooksWebhook.repoWebhook,
  ],
  "teams": [
    teamsExternalGroupLink.externalGroupLink,
    teamsTeamMembers.teamMembers,
    teamsTeam.team,
  ],
  "code-security": [
    codeSecurityConfiguration.codeSecurityConfiguration,
    codeSecurityAttachment.codeSecurityAttachment,
    codeSecurityCodeScanning.repoCodeScanning,
  ],
  "permissions": [
    permissionsActions.orgActionsPermissions,
    permissionsActions.orgSelfHostedRunnerPolicy,
    permissionsActions.repoActionsPermissions,
    permissionsWorkflows.orgWorkflowPermissions,
    permissionsWorkflows.repoWorkflowAccess,
    permissionsWorkflows.repoWorkflowPermissions,
    permissionsForks.orgForkApproval,
    permissionsForks.orgPrivateForkWorkflows,
    permissionsForks.repoForkApproval,
    permissionsForks.repoPrivateForkWorkflows,
    permissionsLimits.orgArtifactRetention,
    permissionsLimits.orgCacheRetention,
    permissionsLimits.orgCacheStorage,
    permissionsLimits.repoArtifactRetention,
    permissionsLimits.repoCacheRetention,
    permissionsLimits.repoCacheStorage,
    permissionsOidcSubject.orgOidcSubject,
    permissionsOidcSubject.repoOidcSubject,
    permissionsOidcProperty.orgOidcPropertyClaim,
  ],
  "runners": [
    runnersRunnerGroup.runnerGroup,
    runnersHostedRunner.hostedRunner,
    runnersLabels.orgRunnerLabels,
    runnersLabels.repoRunnerLabels,
  ],
  "workflows": [
    workflowsRepoWorkflow.repoWorkflow,
  ],
  "contents": [
    contentsBranchRename.branchRename,
    contentsRepoFile.repoFile,
  ],
  "migrations": [
    migrationsOrgMigration.orgMigration,
  ],
  "instance": [
    instanceSshKey.manageSshKey,
    instanceConfigRun.manageConfigRun,
  ],
  "access": [
    accessRepoAccess.repoAccess,
  ],
  "apps": [
    appsAppRepositories.appRepositories,
  ],
  "environments": [
    environmentsRepoEnvironment.repoEnvironment,
  ],
  "members": [
    membersOrgMembers.orgMembers,
  ],
  "organization": [
    organizationOrgSettings.orgSettings,
  ],
  "pages": [
    pagesRepoPages.repoPages,
  ],
  "properties": [
    propertiesOrgProperty.orgProperty,
    propertiesRepoProperties.repoProperties,
  ],
  "protection": [
    protectionBranchProtection.branchProtection,
  ],
  "repositories": [
    repositoriesAutolinks.repoAutolinks,
    repositoriesBranch.branch,
    repositoriesDeployKey.deployKey,
    repositoriesLabels.repoLabels,
    repositoriesMilestones.repoMilestones,
    repositoriesRepository.repository,
  ],
  "roles": [
    rolesOrgRoleAssignments.orgRoleAssignments,
    rolesOrgRole.orgRole,
    rolesRepoRole.repoRole,
  ],
  "rulesets": [
    rulesetsRulesets.orgRuleset,
    rulesetsRulesets.repoRuleset,
  ],
};

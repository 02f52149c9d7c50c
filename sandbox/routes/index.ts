// Written by `npm run generate` from what the areas' files export. Do not edit it.
import type { Graph, Route } from "../kit";
import * as accessCollaborators from "./access/collaborators";
import * as accessGraph from "./access/graph";
import * as accessInvitations from "./access/invitations";
import * as accessTeamRepositories from "./access/team-repositories";
import * as activityEvents from "./activity/events";
import * as activityIssues from "./activity/issues";
import * as activityNotifications from "./activity/notifications";
import * as activitySearch from "./activity/search";
import * as advisoriesGlobalAdvisories from "./advisories/global-advisories";
import * as advisoriesRepositoryAdvisories from "./advisories/repository-advisories";
import * as appsApps from "./apps/apps";
import * as appsInstallations from "./apps/installations";
import * as appsMarketplace from "./apps/marketplace";
import * as auditLogLog from "./audit-log/log";
import * as codeSecurityAnalyses from "./code-security/analyses";
import * as codeSecurityAttachments from "./code-security/attachments";
import * as codeSecurityConfigurations from "./code-security/configurations";
import * as codeSecurityDefaultSetup from "./code-security/default-setup";
import * as contentsBranches from "./contents/branches";
import * as contentsCommunityGraph from "./contents/community-graph";
import * as contentsDependencies from "./contents/dependencies";
import * as contentsFiles from "./contents/files";
import * as environmentsIndex from "./environments/index";
import * as environmentsPatterns from "./environments/patterns";
import * as instanceConfigRuns from "./instance/config-runs";
import * as instanceLicense from "./instance/license";
import * as instanceMeta from "./instance/meta";
import * as instanceNodes from "./instance/nodes";
import * as instanceSshKeys from "./instance/ssh-keys";
import * as membersInvitations from "./members/invitations";
import * as membersMembers from "./members/members";
import * as membersOutsideCollaborators from "./members/outside-collaborators";
import * as membersUsers from "./members/users";
import * as migrationsImports from "./migrations/imports";
import * as migrationsMigrations from "./migrations/migrations";
import * as organizationGraph from "./organization/graph";
import * as organizationIndex from "./organization/index";
import * as pagesSites from "./pages/sites";
import * as permissionsCaches from "./permissions/caches";
import * as permissionsOidc from "./permissions/oidc";
import * as permissionsPermissions from "./permissions/permissions";
import * as propertiesDefinitions from "./properties/definitions";
import * as propertiesValues from "./properties/values";
import * as protectionGraph from "./protection/graph";
import * as protectionRest from "./protection/rest";
import * as repositoriesAutolinks from "./repositories/autolinks";
import * as repositoriesCreation from "./repositories/creation";
import * as repositoriesDeployKeys from "./repositories/deploy-keys";
import * as repositoriesFeatures from "./repositories/features";
import * as repositoriesGraph from "./repositories/graph";
import * as repositoriesImmutableReleases from "./repositories/immutable-releases";
import * as repositoriesLabels from "./repositories/labels";
import * as repositoriesMilestones from "./repositories/milestones";
import * as repositoriesRepositories from "./repositories/repositories";
import * as rolesAssignments from "./roles/assignments";
import * as rolesOrgRoles from "./roles/org-roles";
import * as rolesPermissions from "./roles/permissions";
import * as rolesRepoRoles from "./roles/repo-roles";
import * as rulesetsGraph from "./rulesets/graph";
import * as rulesetsRulesets from "./rulesets/rulesets";
import * as runnersGroups from "./runners/groups";
import * as runnersHosted from "./runners/hosted";
import * as runnersImages from "./runners/images";
import * as runnersRunners from "./runners/runners";
import * as secretsIndex from "./secrets/index";
import * as teamsExternalGroups from "./teams/external-groups";
import * as teamsGraph from "./teams/graph";
import * as teamsMembers from "./teams/members";
import * as teamsSecurityManagers from "./teams/security-managers";
import * as teamsTeams from "./teams/teams";
import * as tokensAuthorizations from "./tokens/authorizations";
import * as tokensTokenRequests from "./tokens/token-requests";
import * as webhooksDeliveries from "./webhooks/deliveries";
import * as webhooksHooks from "./webhooks/hooks";
import * as workflowsArtifacts from "./workflows/artifacts";
import * as workflowsCaches from "./workflows/caches";
import * as workflowsConcurrency from "./workflows/concurrency";
import * as workflowsControl from "./workflows/control";
import * as workflowsDownloads from "./workflows/downloads";
import * as workflowsLogs from "./workflows/logs";
import * as workflowsReviews from "./workflows/reviews";
import * as workflowsRuns from "./workflows/runs";
import * as workflowsTiming from "./workflows/timing";
import * as workflowsWorkflows from "./workflows/workflows";

export const routes: Route[] = [
  ...accessCollaborators.collaboratorRoutes,
  ...accessInvitations.repositoryInvitationRoutes,
  ...accessTeamRepositories.teamRepositoryRoutes,
  ...activityEvents.eventRoutes,
  ...activityIssues.issueRoutes,
  ...activityNotifications.notificationRoutes,
  ...activitySearch.searchRoutes,
  ...advisoriesGlobalAdvisories.globalAdvisoryRoutes,
  ...advisoriesRepositoryAdvisories.repositoryAdvisoryRoutes,
  ...appsApps.appRoutes,
  ...appsInstallations.installationRoutes,
  ...appsMarketplace.marketplaceRoutes,
  ...auditLogLog.auditLogRoutes,
  ...codeSecurityAnalyses.analysisRoutes,
  ...codeSecurityAttachments.attachmentRoutes,
  ...codeSecurityConfigurations.configurationRoutes,
  ...codeSecurityDefaultSetup.defaultSetupRoutes,
  ...contentsBranches.branchRoutes,
  ...contentsDependencies.dependencyRoutes,
  ...contentsFiles.fileRoutes,
  ...environmentsIndex.environmentRoutes,
  ...environmentsPatterns.branchPatternRoutes,
  ...instanceConfigRuns.configRunRoutes,
  ...instanceLicense.licenseRoutes,
  ...instanceMeta.metaRoutes,
  ...instanceNodes.nodeRoutes,
  ...instanceSshKeys.sshKeyRoutes,
  ...membersInvitations.invitationRoutes,
  ...membersMembers.memberRoutes,
  ...membersOutsideCollaborators.outsideCollaboratorRoutes,
  ...membersUsers.userRoutes,
  ...migrationsImports.importRoutes,
  ...migrationsMigrations.migrationRoutes,
  ...organizationIndex.orgRoutes,
  ...pagesSites.pagesRoutes,
  ...permissionsCaches.cacheLimitRoutes,
  ...permissionsOidc.oidcRoutes,
  ...permissionsPermissions.permissionRoutes,
  ...propertiesDefinitions.propertyDefinitionRoutes,
  ...propertiesValues.propertyValueRoutes,
  ...protectionRest.protectionRoutes,
  ...repositoriesAutolinks.autolinkRoutes,
  ...repositoriesCreation.creationRoutes,
  ...repositoriesDeployKeys.deployKeyRoutes,
  ...repositoriesFeatures.featureRoutes,
  ...repositoriesImmutableReleases.immutableReleaseRoutes,
  ...repositoriesLabels.labelRoutes,
  ...repositoriesMilestones.milestoneRoutes,
  ...repositoriesRepositories.repositoryRoutes,
  ...rolesAssignments.roleAssignmentRoutes,
  ...rolesOrgRoles.orgRoleRoutes,
  ...rolesPermissions.rolePermissionRoutes,
  ...rolesRepoRoles.repoRoleRoutes,
  ...rulesetsRulesets.rulesetRoutes,
  ...runnersGroups.groupRoutes,
  ...runnersHosted.hostedRoutes,
  ...runnersImages.imageRoutes,
  ...runnersRunners.runnerRoutes,
  ...secretsIndex.secretAndVariableRoutes,
  ...teamsExternalGroups.externalGroupRoutes,
  ...teamsMembers.teamMemberRoutes,
  ...teamsSecurityManagers.securityManagerRoutes,
  ...teamsTeams.teamRoutes,
  ...tokensAuthorizations.authorizationRoutes,
  ...tokensTokenRequests.tokenRequestRoutes,
  ...webhooksDeliveries.deliveryRoutes,
  ...webhooksHooks.hookRoutes,
  ...workflowsArtifacts.artifactRoutes,
  ...workflowsCaches.cacheRoutes,
  ...workflowsConcurrency.concurrencyRoutes,
  ...workflowsControl.controlRoutes,
  ...workflowsDownloads.downloadRoutes,
  ...workflowsLogs.logRoutes,
  ...workflowsReviews.reviewRoutes,
  ...workflowsRuns.runRoutes,
  ...workflowsTiming.timingRoutes,
  ...workflowsWorkflows.workflowRoutes,
];

// prettier-ignore
/** The areas' parts of the GraphQL schema. */
export const graphs: Graph[] = [
  accessGraph.accessGraph,
  contentsCommunityGraph.communityGraph,
  organizationGraph.organizationGraph,
  protectionGraph.protectionGraph,
  repositoriesGraph.repositoryGraph,
  rulesetsGraph.rulesetGraph,
  teamsGraph.teamGraph,
];

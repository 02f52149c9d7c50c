// Written by `npm run generate` from what the areas' files export. Do not edit it.
import type { Call } from "../../provider/call";
import * as activityDataEvents from "../activity/data/events";
import * as activityDataNotifications from "../activity/data/notifications";
import * as activityDataSearch from "../activity/data/search";
import * as advisoriesDataGlobal from "../advisories/data/global";
import * as advisoriesDataRepository from "../advisories/data/repository";
import * as appsDataInstallations from "../apps/data/installations";
import * as appsDataMarketplace from "../apps/data/marketplace";
import * as auditLogDataEvents from "../audit-log/data/events";
import * as codeSecurityDataConfigurations from "../code-security/data/configurations";
import * as contentsDataBranches from "../contents/data/branches";
import * as contentsDataDependencies from "../contents/data/dependencies";
import * as contentsDataFiles from "../contents/data/files";
import * as instanceDataLicense from "../instance/data/license";
import * as instanceDataManagement from "../instance/data/management";
import * as instanceDataQuota from "../instance/data/quota";
import * as membersDataPeople from "../members/data/people";
import * as migrationsDataImport from "../migrations/data/import";
import * as migrationsDataMigrations from "../migrations/data/migrations";
import * as organizationDataOrganization from "../organization/data/organization";
import * as repositoriesDataRepositories from "../repositories/data/repositories";
import * as runnersDataGroups from "../runners/data/groups";
import * as runnersDataHosted from "../runners/data/hosted";
import * as runnersDataImages from "../runners/data/images";
import * as runnersDataSelfHosted from "../runners/data/self-hosted";
import * as secretsDataEntries from "../secrets/data/entries";
import * as teamsDataExternalGroups from "../teams/data/external-groups";
import * as teamsDataTeams from "../teams/data/teams";
import * as tokensDataAuthorizations from "../tokens/data/authorizations";
import * as tokensDataRequests from "../tokens/data/requests";
import * as webhooksDataDeliveries from "../webhooks/data/deliveries";
import * as webhooksDataHooks from "../webhooks/data/hooks";
import * as workflowsDataArtifacts from "../workflows/data/artifacts";
import * as workflowsDataCaches from "../workflows/data/caches";
import * as workflowsDataConcurrency from "../workflows/data/concurrency";
import * as workflowsDataJobs from "../workflows/data/jobs";
import * as workflowsDataReviews from "../workflows/data/reviews";
import * as workflowsDataRuns from "../workflows/data/runs";
import * as workflowsDataWorkflows from "../workflows/data/workflows";

// prettier-ignore
/** Every data source, by area. */
export const areas: Record<string, Call[]> = {
  "activity": [
    activityDataEvents.listPublicEvents,
    activityDataEvents.listNetworkEvents,
    activityDataEvents.listOrgEvents,
    activityDataEvents.listRepoEvents,
    activityDataNotifications.listNotifications,
    activityDataNotifications.getNotificationThread,
    activityDataSearch.searchCode,
    activityDataSearch.searchIssues,
  ],
  "advisories": [
    advisoriesDataGlobal.listGlobalAdvisories,
    advisoriesDataGlobal.getGlobalAdvisory,
    advisoriesDataRepository.listOrgAdvisories,
    advisoriesDataRepository.getRepoAdvisory,
  ],
  "apps": [
    appsDataInstallations.listInstallationRepositories,
    appsDataInstallations.listUserInstallations,
    appsDataInstallations.listAppInstallations,
    appsDataMarketplace.listMarketplacePlans,
    appsDataMarketplace.listMarketplaceAccounts,
    appsDataMarketplace.getMarketplaceAccount,
  ],
  "audit-log": [
    auditLogDataEvents.listAuditEvents,
  ],
  "code-security": [
    codeSecurityDataConfigurations.listCodeSecurityConfigurations,
    codeSecurityDataConfigurations.getCodeSecurityConfiguration,
    codeSecurityDataConfigurations.listCodeSecurityDefaults,
    codeSecurityDataConfigurations.listCodeSecurityRepositories,
  ],
  "contents": [
    contentsDataBranches.listBranches,
    contentsDataBranches.getBranch,
    contentsDataDependencies.compareDependencies,
    contentsDataFiles.getContents,
    contentsDataFiles.listDirectory,
    contentsDataFiles.getFile,
    contentsDataFiles.getFileHtml,
  ],
  "instance": [
    instanceDataLicense.getLicense,
    instanceDataLicense.getSecurityCommitters,
    instanceDataManagement.listManageSshKeys,
    instanceDataManagement.getSystemRequirements,
    instanceDataManagement.getClusterStatus,
    instanceDataManagement.getClusterNodes,
    instanceDataManagement.getConfigRun,
    instanceDataQuota.getRateLimit,
  ],
  "members": [
    membersDataPeople.listOrgMembers,
    membersDataPeople.getUser,
  ],
  "migrations": [
    migrationsDataImport.getImportProgress,
    migrationsDataMigrations.listMigrations,
    migrationsDataMigrations.getMigration,
    migrationsDataMigrations.waitForMigration,
  ],
  "organization": [
    organizationDataOrganization.getOrganization,
  ],
  "repositories": [
    repositoriesDataRepositories.listRepositories,
    repositoriesDataRepositories.getRepository,
  ],
  "runners": [
    runnersDataGroups.listRunnerGroups,
    runnersDataGroups.getRunnerGroup,
    runnersDataGroups.listRunnerGroupRepositories,
    runnersDataGroups.listRunnerGroupRunners,
    runnersDataGroups.listRunnerGroupHostedRunners,
    runnersDataHosted.listHostedRunners,
    runnersDataHosted.getHostedRunner,
    runnersDataHosted.listHostedRunnerSizes,
    runnersDataHosted.listHostedRunnerPlatforms,
    runnersDataHosted.getHostedRunnerLimits,
    runnersDataImages.listHostedRunnerImages,
    runnersDataImages.listCustomImages,
    runnersDataImages.getCustomImage,
    runnersDataImages.listCustomImageVersions,
    runnersDataImages.getCustomImageVersion,
    runnersDataSelfHosted.listRunners,
    runnersDataSelfHosted.getRunner,
    runnersDataSelfHosted.listRunnerLabels,
    runnersDataSelfHosted.listRunnerDownloads,
  ],
  "secrets": [
    ...secretsDataEntries.secretReads,
    ...secretsDataEntries.variableReads,
    secretsDataEntries.getSecretsPublicKey,
  ],
  "teams": [
    teamsDataExternalGroups.listExternalGroups,
    teamsDataExternalGroups.getExternalGroup,
    teamsDataTeams.listTeams,
    teamsDataTeams.getTeam,
  ],
  "tokens": [
    tokensDataAuthorizations.checkOAuthToken,
    tokensDataRequests.listTokenRequests,
    tokensDataRequests.listTokenRequestRepositories,
  ],
  "webhooks": [
    webhooksDataDeliveries.listWebhookDeliveries,
    webhooksDataDeliveries.getWebhookDelivery,
    webhooksDataHooks.listWebhooks,
    webhooksDataHooks.getWebhook,
    webhooksDataHooks.getWebhookConfig,
  ],
  "workflows": [
    workflowsDataArtifacts.listArtifacts,
    workflowsDataArtifacts.getArtifact,
    workflowsDataCaches.listCaches,
    workflowsDataCaches.getRepoCacheUsage,
    workflowsDataCaches.getOrgCacheUsage,
    workflowsDataCaches.listCacheUsageByRepository,
    workflowsDataConcurrency.listConcurrencyGroups,
    workflowsDataConcurrency.getConcurrencyGroup,
    workflowsDataJobs.listWorkflowJobs,
    workflowsDataJobs.getWorkflowJob,
    workflowsDataReviews.listPendingDeployments,
    workflowsDataReviews.listWorkflowRunApprovals,
    workflowsDataRuns.listWorkflowRuns,
    workflowsDataRuns.getWorkflowRun,
    workflowsDataRuns.waitForWorkflowRun,
    workflowsDataWorkflows.listWorkflows,
    workflowsDataWorkflows.getWorkflow,
    workflowsDataWorkflows.getWorkflowTiming,
    workflowsDataWorkflows.getWorkflowRunTiming,
  ],
};

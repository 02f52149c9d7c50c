// Written by `npm run generate` from what the areas' files export. Do not edit it.
import type { Call } from "../../provider/call";
import * as activityOperationsNotifications from "../activity/operations/notifications";
import * as appsOperationsToken from "../apps/operations/token";
import * as contentsOperationsSnapshot from "../contents/operations/snapshot";
import * as migrationsOperationsStart from "../migrations/operations/start";
import * as migrationsOperationsUnlock from "../migrations/operations/unlock";
import * as runnersOperationsImages from "../runners/operations/images";
import * as runnersOperationsLabels from "../runners/operations/labels";
import * as runnersOperationsMembers from "../runners/operations/members";
import * as runnersOperationsRegistration from "../runners/operations/registration";
import * as tokensOperationsAuthorizations from "../tokens/operations/authorizations";
import * as tokensOperationsReviews from "../tokens/operations/reviews";
import * as webhooksOperationsDeliveries from "../webhooks/operations/deliveries";
import * as workflowsOperationsArtifacts from "../workflows/operations/artifacts";
import * as workflowsOperationsCaches from "../workflows/operations/caches";
import * as workflowsOperationsDispatch from "../workflows/operations/dispatch";
import * as workflowsOperationsLogs from "../workflows/operations/logs";
import * as workflowsOperationsReviews from "../workflows/operations/reviews";
import * as workflowsOperationsRuns from "../workflows/operations/runs";

// prettier-ignore
/** Every operation, by area. */
export const areas: Record<string, Call[]> = {
  "activity": [
    activityOperationsNotifications.markNotificationsRead,
  ],
  "apps": [
    appsOperationsToken.revokeInstallationToken,
  ],
  "contents": [
    contentsOperationsSnapshot.submitDependencySnapshot,
  ],
  "migrations": [
    migrationsOperationsStart.startMigration,
    migrationsOperationsUnlock.unlockMigratedRepository,
  ],
  "runners": [
    runnersOperationsImages.deleteCustomImage,
    runnersOperationsImages.deleteCustomImageVersion,
    runnersOperationsLabels.addRunnerLabels,
    runnersOperationsLabels.removeRunnerLabel,
    ...runnersOperationsMembers.selectionOperations,
    runnersOperationsMembers.addRunnerGroupRunner,
    runnersOperationsMembers.removeRunnerGroupRunner,
    runnersOperationsRegistration.createRunnerRegistrationToken,
    runnersOperationsRegistration.createRunnerRemovalToken,
    runnersOperationsRegistration.createRunnerJitConfig,
    runnersOperationsRegistration.deleteRunner,
  ],
  "tokens": [
    tokensOperationsAuthorizations.resetOAuthToken,
    tokensOperationsAuthorizations.revokeOAuthToken,
    tokensOperationsAuthorizations.revokeOAuthGrant,
    tokensOperationsReviews.reviewTokenRequest,
    tokensOperationsReviews.reviewTokenRequests,
  ],
  "webhooks": [
    webhooksOperationsDeliveries.pingWebhook,
    webhooksOperationsDeliveries.redeliverWebhook,
  ],
  "workflows": [
    workflowsOperationsArtifacts.downloadArtifact,
    workflowsOperationsArtifacts.deleteArtifact,
    workflowsOperationsCaches.deleteCache,
    workflowsOperationsCaches.deleteCachesByKey,
    workflowsOperationsDispatch.dispatchWorkflow,
    workflowsOperationsLogs.downloadWorkflowRunLogs,
    workflowsOperationsLogs.downloadWorkflowJobLogs,
    workflowsOperationsLogs.deleteWorkflowRunLogs,
    workflowsOperationsReviews.approveWorkflowRun,
    workflowsOperationsReviews.reviewPendingDeployments,
    workflowsOperationsRuns.cancelWorkflowRun,
    workflowsOperationsRuns.rerunWorkflowRun,
    workflowsOperationsRuns.rerunWorkflowJob,
    workflowsOperationsRuns.deleteWorkflowRun,
  ],
};

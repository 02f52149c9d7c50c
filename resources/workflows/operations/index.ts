import type { Call } from "../../../provider/call";
import { deleteArtifact, downloadArtifact } from "./artifacts";
import { deleteCache, deleteCachesByKey } from "./caches";
import { dispatchWorkflow } from "./dispatch";
import { deleteWorkflowRunLogs, downloadWorkflowJobLogs, downloadWorkflowRunLogs } from "./logs";
import { approveWorkflowRun, reviewPendingDeployments } from "./reviews";
import { cancelWorkflowRun, deleteWorkflowRun, rerunWorkflowJob, rerunWorkflowRun } from "./runs";

export const workflows: Call[] = [
  dispatchWorkflow,
  cancelWorkflowRun,
  rerunWorkflowRun,
  rerunWorkflowJob,
  deleteWorkflowRun,
  approveWorkflowRun,
  reviewPendingDeployments,
  downloadWorkflowRunLogs,
  downloadWorkflowJobLogs,
  deleteWorkflowRunLogs,
  downloadArtifact,
  deleteArtifact,
  deleteCache,
  deleteCachesByKey,
];

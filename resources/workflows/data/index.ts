import type { Call } from "../../../provider/call";
import { getArtifact, listArtifacts } from "./artifacts";
import { getOrgCacheUsage, getRepoCacheUsage, listCaches, listCacheUsageByRepository } from "./caches";
import { getConcurrencyGroup, listConcurrencyGroups } from "./concurrency";
import { getWorkflowJob, listWorkflowJobs } from "./jobs";
import { listPendingDeployments, listWorkflowRunApprovals } from "./reviews";
import { getWorkflowRun, listWorkflowRuns, waitForWorkflowRun } from "./runs";
import { getWorkflow, getWorkflowRunTiming, getWorkflowTiming, listWorkflows } from "./workflows";

export const workflows: Call[] = [
  listWorkflows,
  getWorkflow,
  getWorkflowTiming,
  listWorkflowRuns,
  getWorkflowRun,
  waitForWorkflowRun,
  getWorkflowRunTiming,
  listWorkflowJobs,
  getWorkflowJob,
  listPendingDeployments,
  listWorkflowRunApprovals,
  listArtifacts,
  getArtifact,
  listCaches,
  getRepoCacheUsage,
  getOrgCacheUsage,
  listCacheUsageByRepository,
  listConcurrencyGroups,
  getConcurrencyGroup,
];

import { z } from "zod";
import { defineDataSource, id, record } from "../../../provider/call";
import { count, text } from "../../records";
import { access, cloudAccess, runId, runPath, workflow, workflowPath } from "./arguments";

const workflowRecord = record(
  "Workflow",
  {
    id,
    name: text,
    path: text,
    state: text.describe("`active`, `disabled_manually`, `disabled_inactivity`, `disabled_fork` or `deleted`."),
  },
  { nodeId: text, createdAt: text, updatedAt: text, deletedAt: text, url: text, htmlUrl: text, badgeUrl: text },
);

const billableTime = record(
  "BillableTime",
  {},
  { totalMs: count, jobs: count, jobRuns: z.array(z.object({ jobId: id, durationMs: count })) },
);

const timing = record(
  "WorkflowTiming",
  { billable: z.record(text, billableTime).describe("By operating system: `UBUNTU`, `MACOS` or `WINDOWS`.") },
  { runDurationMs: count },
);

export const listWorkflows = defineDataSource({
  name: "listWorkflows",
  description: "The workflows of a repository.",
  scope: "repository",
  access,
  path: (_, { root }) => `${root}/actions/workflows`,
  paged: { key: "workflows" },
  result: z.array(workflowRecord),
});

export const getWorkflow = defineDataSource({
  name: "getWorkflow",
  description: "One workflow, with its state.",
  scope: "repository",
  access,
  args: { workflow },
  path: workflowPath,
  result: workflowRecord,
});

export const getWorkflowTiming = defineDataSource({
  name: "getWorkflowTiming",
  description: "The billable time of a workflow in this billing cycle. GitHub is closing down this endpoint.",
  scope: "repository",
  access: cloudAccess,
  args: { workflow },
  path: (args, context) => `${workflowPath(args, context)}/timing`,
  result: timing,
});

export const getWorkflowRunTiming = defineDataSource({
  name: "getWorkflowRunTiming",
  description: "The duration and billable time of a run. GitHub is closing down this endpoint.",
  scope: "repository",
  access: cloudAccess,
  args: { runId },
  path: (args, context) => `${runPath(args, context)}/timing`,
  result: timing,
});

import { z } from "zod";
import { access, jobId, jobPath, runId, runPath } from "../../data/workflows/arguments";
import { defineOperation } from "../../provider/call";
import { field } from "../../provider/fields";

const enableDebugLogging = field(z.boolean().optional(), "Run with debug logging.");

export const cancelWorkflowRun = defineOperation({
  name: "cancelWorkflowRun",
  description: "Cancels a run. It ends a little later: `waitForWorkflowRun` waits for that.",
  scope: "repository",
  access,
  args: { runId, force: field(z.boolean().optional(), "Also stop the jobs that run on after a plain cancel.") },
  destructive: true,
  path: (args, context) => `${runPath(args, context)}/${args.force ? "force-cancel" : "cancel"}`,
});

export const rerunWorkflowRun = defineOperation({
  name: "rerunWorkflowRun",
  description: "Starts a new attempt of a run that has ended.",
  scope: "repository",
  access,
  args: {
    runId,
    failedOnly: field(z.boolean().optional(), "Run only the jobs that failed, and those that need them."),
    enableDebugLogging,
  },
  path: (args, context) => `${runPath(args, context)}/${args.failedOnly ? "rerun-failed-jobs" : "rerun"}`,
  body: ["enableDebugLogging"],
});

export const rerunWorkflowJob = defineOperation({
  name: "rerunWorkflowJob",
  description: "Runs a job again, with those that need it, in a new attempt of its run.",
  scope: "repository",
  access,
  args: { jobId, enableDebugLogging },
  path: (args, context) => `${jobPath(args, context)}/rerun`,
  body: ["enableDebugLogging"],
});

export const deleteWorkflowRun = defineOperation({
  name: "deleteWorkflowRun",
  description: "Deletes a run that has ended, with its logs and artifacts.",
  scope: "repository",
  access,
  args: { runId },
  destructive: true,
  method: "DELETE",
  path: runPath,
});

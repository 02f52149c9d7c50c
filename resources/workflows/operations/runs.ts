import { z } from "zod";
import { access, jobId, jobPath, runId, runPath } from "../data/arguments";
import { defineOperation, type CallContext } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { ENDED, inState } from "./run-state";

const enableDebugLogging = field(z.boolean().optional(), "Run with debug logging.");

function rerun(address: string, debug: boolean | undefined, context: CallContext): Promise<void> {
  return inState(
    "Only the latest attempt of a run can be repeated, once it has ended and for 30 days.",
    context.api.post(address, { enable_debug_logging: debug }),
  );
}

export const cancelWorkflowRun = defineOperation({
  name: "cancelWorkflowRun",
  description: "Cancels a run. It ends a little later: `waitForWorkflowRun` waits for that.",
  scope: "repository",
  access,
  args: { runId, force: field(z.boolean().optional(), "Also stop the jobs that keep running after a normal cancel.") },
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
    failedOnly: field(z.boolean().optional(), "Run only the jobs that failed, and their dependent jobs."),
    enableDebugLogging,
  },
  run: (args, context) =>
    rerun(
      `${runPath(args, context)}/${args.failedOnly ? "rerun-failed-jobs" : "rerun"}`,
      args.enableDebugLogging,
      context,
    ),
});

export const rerunWorkflowJob = defineOperation({
  name: "rerunWorkflowJob",
  description: "Re-runs a job and its dependent jobs, in a new attempt of its run.",
  scope: "repository",
  access,
  args: { jobId, enableDebugLogging },
  run: (args, context) => rerun(`${jobPath(args, context)}/rerun`, args.enableDebugLogging, context),
});

export const deleteWorkflowRun = defineOperation({
  name: "deleteWorkflowRun",
  description: "Deletes a run that has ended, with its logs and artifacts.",
  scope: "repository",
  access,
  args: { runId },
  destructive: true,
  method: "DELETE",
  run: (args, context) => inState(ENDED, context.api.delete(runPath(args, context))),
});

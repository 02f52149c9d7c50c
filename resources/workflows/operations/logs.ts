import { access, attempt, jobId, jobPath, runId, runPath } from "../data/arguments";
import { hasStatus } from "../../../api/errors";
import { defineOperation } from "../../../provider/call";
import { destination, download, downloaded } from "./download";
import { ENDED, inState } from "./run-state";

function explainAbsence(error: unknown): never {
  throw hasStatus(error, 404)
    ? error.withHint(
        "Logs exist only once the run or job has ended. Also check the id, and the permission actions: read.",
      )
    : error;
}

export const downloadWorkflowRunLogs = defineOperation({
  name: "downloadWorkflowRunLogs",
  description: "Saves the logs of a run that has ended, as a ZIP archive.",
  scope: "repository",
  access,
  args: { runId, attempt, ...destination },
  method: "GET",
  result: downloaded,
  run: (args, context) => download(`${runPath(args, context)}/logs`, args, context).catch(explainAbsence),
});

export const downloadWorkflowJobLogs = defineOperation({
  name: "downloadWorkflowJobLogs",
  description: "Saves the log of a job that has ended, as plain text.",
  scope: "repository",
  access,
  args: { jobId, ...destination },
  method: "GET",
  result: downloaded,
  run: (args, context) => download(`${jobPath(args, context)}/logs`, args, context).catch(explainAbsence),
});

export const deleteWorkflowRunLogs = defineOperation({
  name: "deleteWorkflowRunLogs",
  description: "Deletes all logs of a run, and keeps the run.",
  scope: "repository",
  access,
  args: { runId },
  destructive: true,
  method: "DELETE",
  run: (args, context) => inState(ENDED, context.api.delete(`${runPath(args, context)}/logs`)),
});

import { z } from "zod";
import { defineDataSource, id, record } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { count, text } from "../../records";
import { access, attempt, jobId, jobPath, runId, runPath } from "./arguments";

const outcome = { conclusion: text, startedAt: text, completedAt: text };

const job = record(
  "WorkflowJob",
  { id, runId: id, name: text, status: text },
  {
    ...outcome,
    runAttempt: count,
    workflowName: text,
    headBranch: text,
    headSha: text,
    steps: z.array(record("WorkflowStep", { number: count, name: text, status: text }, outcome)),
    labels: z.array(text),
    runnerId: id,
    runnerName: text,
    runnerGroupId: id,
    runnerGroupName: text,
    nodeId: text,
    createdAt: text,
    url: text,
    htmlUrl: text,
  },
);

export const listWorkflowJobs = defineDataSource({
  name: "listWorkflowJobs",
  description: "The jobs of a run, with their steps.",
  scope: "repository",
  access,
  args: {
    runId,
    attempt,
    filter: field(z.enum(["latest", "all"]).optional(), "`all` adds the jobs of earlier attempts."),
  },
  constraints: [
    ({ attempt, filter }) =>
      attempt !== undefined && filter !== undefined && { field: "filter", reason: "cannot be given with attempt" },
  ],
  path: (args, context) => `${runPath(args, context)}/jobs`,
  query: ["filter"],
  paged: { key: "jobs" },
  result: z.array(job),
});

export const getWorkflowJob = defineDataSource({
  name: "getWorkflowJob",
  description: "One job of a run, with its steps.",
  scope: "repository",
  access,
  args: { jobId },
  path: jobPath,
  result: job,
});

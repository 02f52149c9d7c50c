import { type Context, type Reply, type Route, found, notFound, refuse, route } from "../../kit";
import { type Attempt, type Run, latest } from "./model";
import { type Source, linkTo } from "./storage";
import { ACTIONS, type PlacedJob, RUN, attemptOf, here, jobWithId, jobsOf, runOf, withId, withToken } from "./store";
import { zip } from "./zip";

function logOf({ run, attempt, job }: PlacedJob): Buffer {
  const lines = [
    `Run ${job.name} on ${run.branch}`,
    ...Object.entries(run.inputs).map(([name, value]) => `Input ${name}: ${String(value)}`),
    ...(attempt.debug ? ["##[debug]Debug logging is on"] : []),
    job.conclusion === "success" ? "Job completed" : `##[error]The job ended with: ${job.conclusion}`,
  ];
  const stamp = new Date(job.startedAt ?? attempt.startedAt).toISOString();
  return Buffer.from(lines.map((line) => `${stamp} ${line}\n`).join(""));
}

export const logSources: Record<string, Source> = {
  "job-log": (actions, id) => ({ type: "text/plain", chunks: [logOf(jobWithId(actions, id))] }),

  "run-logs": ({ runs }, id) => {
    const [runId = "", index] = id.split("-");
    const run = withId(runs, runId);
    const attempt = found(run.attempts[Number(index)]);
    const ran = jobsOf(run, [attempt]).filter(({ job }) => job.startedAt !== undefined);
    const files = Object.fromEntries(ran.map((each, number) => [`${number}_${each.job.name}.txt`, [logOf(each)]]));
    return { type: "application/zip", chunks: zip(files, attempt.updatedAt) };
  },
};

function requireLogs(run: Run, { status }: Pick<Attempt, "status">): void {
  if (run.logsDeleted) throw refuse(410, "The logs for this run have been deleted.");
  if (status !== "completed") throw notFound();
}

function runLogs(ctx: Context, run: Run, attempt: Attempt): Reply {
  requireLogs(run, attempt);
  return linkTo(ctx, "run-logs", `${run.id}-${run.attempts.indexOf(attempt)}`);
}

export const logRoutes: Route[] = [
  route(`GET ${RUN}/logs`, withToken, (ctx) => runLogs(ctx, runOf(ctx), latest(runOf(ctx)))),

  route(`GET ${RUN}/attempts/{attempt_number}/logs`, withToken, (ctx) =>
    runLogs(ctx, runOf(ctx), attemptOf(ctx, runOf(ctx))),
  ),

  route(`GET ${ACTIONS}/jobs/{job_id}/logs`, withToken, (ctx) => {
    const { run, job } = jobWithId(here(ctx), ctx.param("job_id"));
    requireLogs(run, job);
    return linkTo(ctx, "job-log", job.id);
  }),

  route(`DELETE ${RUN}/logs`, withToken, (ctx) => {
    const run = runOf(ctx);
    if (latest(run).status !== "completed") throw refuse(403, "Cannot delete the logs of a run that is in progress");
    run.logsDeleted = true;
  }),
];

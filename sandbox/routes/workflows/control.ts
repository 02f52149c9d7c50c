import { z } from "zod";
import { type Context, type Reply, type Route, refuse, reply, route } from "../../kit";
import { type Attempt, type Run, latest, newId } from "./model";
import { newAttempt, newJob } from "./progress";
import { ACTIONS, RUN, here, jobWithId, proceed, runOf, withToken } from "./store";

const RERUN_WITHIN_MS = 30 * 24 * 3_600_000;
const rerunOptions = z.object({ enable_debug_logging: z.boolean().optional() }).nullable();

function cancel(ctx: Context, how: Attempt["cancelled"]): Reply {
  const run = runOf(ctx);
  const attempt = latest(run);
  if (attempt.status === "completed") throw refuse(409, "Cannot cancel a workflow run that is completed.");
  if (attempt.cancelled !== "by force") attempt.cancelled = how;
  const runsOn = how === "plainly" && attempt.jobs.some(({ status, always }) => status === "in_progress" && always);
  if (!runsOn) proceed(ctx, ctx.repo.id, run, 1000);
  return reply(202, {});
}

/** The job at `from` runs again, with all that need it. Every job of the new attempt gets a new id. */
function rerun(ctx: Context, run: Run, from: number): Reply {
  const debug = ctx.body(rerunOptions)?.enable_debug_logging;
  const { status, jobs } = latest(run);
  if (status !== "completed") throw refuse(403, "This workflow is already running");
  if (from < 0) throw refuse(403, "This workflow run has no failed jobs");
  if (ctx.now() - run.attempts[0].startedAt > RERUN_WITHIN_MS) {
    throw refuse(403, "Unable to retry this workflow run because it was created over a month ago");
  }
  const all = here(ctx);
  const again = jobs.map((job, index) =>
    index < from ? { ...job, id: newId(all), carriedOver: true } : newJob(all, job),
  );
  run.attempts.push({ ...newAttempt(again, ctx.caller.login, ctx.now()), debug });
  run.logsDeleted = false;
  proceed(ctx, ctx.repo.id, run);
  return reply(201, {});
}

export const controlRoutes: Route[] = [
  route(`POST ${RUN}/cancel`, withToken, (ctx) => cancel(ctx, "plainly")),

  route(`POST ${RUN}/force-cancel`, withToken, (ctx) => cancel(ctx, "by force")),

  route(`POST ${RUN}/rerun`, withToken, (ctx) => rerun(ctx, runOf(ctx), 0)),

  route(`POST ${RUN}/rerun-failed-jobs`, withToken, (ctx) => {
    const run = runOf(ctx);
    const firstFailed = latest(run).jobs.findIndex(({ conclusion }) => conclusion !== "success");
    return rerun(ctx, run, firstFailed);
  }),

  route(`POST ${ACTIONS}/jobs/{job_id}/rerun`, withToken, (ctx) => {
    const { run, attempt, job } = jobWithId(here(ctx), ctx.param("job_id"));
    if (attempt !== latest(run)) throw refuse(403, "Only jobs from the current attempt can be re-run");
    return rerun(ctx, run, attempt.jobs.indexOf(job));
  }),
];

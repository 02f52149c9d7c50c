import { z } from "zod";
import { type Context, type Route, invalid, refuse, route, sameName, timestamp } from "../../kit";
import { formatJob, formatRun } from "./format";
import { type Attempt, type Run, latest } from "./model";
import { ACTIONS, RUN, attemptOf, here, jobWithId, jobsOf, read, runOf, workflowOf, withToken } from "./store";

/** A filtered list ends here, whatever its `total_count` says. */
const MAX_FILTERED = 1000;
const STATUSES =
  "completed action_required cancelled failure neutral skipped stale success timed_out in_progress queued requested waiting pending";

const filters = z
  .object({
    actor: z.string(),
    branch: z.string(),
    event: z.string(),
    status: z.enum(STATUSES.split(" ")),
    created: z.string(),
    check_suite_id: z.string(),
    head_sha: z.string(),
  })
  .partial();

/** Takes a date or a time in UTC, alone, after `<`, `<=`, `>` or `>=`, or as the range `a..b`. */
function createdTest(query: string): (stamp: string) => boolean {
  const [from, to] = query.split("..");
  if (to !== undefined) {
    const bounds = [`>=${from}`, `<=${to}`].filter((bound) => !bound.endsWith("*")).map(createdTest);
    return (stamp) => bounds.every((test) => test(stamp));
  }
  const [, operator = "", date] = /^([<>]=?)?(\d{4}-\d\d-\d\d(?:T\d\d:\d\d:\d\d)?)Z?$/.exec(query) ?? [];
  if (!date) throw invalid("created", `"${query}" is not a date or a range of dates.`);
  return (stamp) => {
    const start = stamp.slice(0, date.length);
    return start === date ? operator.length !== 1 : operator.startsWith(start < date ? "<" : ">");
  };
}

function runPage(ctx: Context, runs: Run[]): object {
  const asked = ctx.filters(filters);
  const isCreated = asked.created === undefined ? () => true : createdTest(asked.created);
  const is = (wanted: string | undefined, ...values: unknown[]): boolean => !wanted || values.includes(wanted);
  const matching = runs.filter(
    (run) =>
      (!asked.actor || sameName(asked.actor, run.attempts[0].actor)) &&
      is(asked.branch, run.branch) &&
      is(asked.event, run.event) &&
      is(asked.status, latest(run).status, latest(run).conclusion) &&
      is(asked.check_suite_id, run.id) &&
      is(asked.head_sha, run.sha) &&
      isCreated(timestamp(run.attempts[0].startedAt)),
  );
  const reachable = matching.reverse().slice(0, Object.keys(asked).length > 0 ? MAX_FILTERED : undefined);
  return { total_count: matching.length, workflow_runs: ctx.page(reachable).map((run) => formatRun(ctx, run)) };
}

function jobPage(ctx: Context, run: Run, attempts: Attempt[]): object {
  return ctx.counted("jobs", jobsOf(run, attempts), (job) => formatJob(ctx, job));
}

export const runRoutes: Route[] = [
  route(`GET ${ACTIONS}/runs`, read, (ctx) => runPage(ctx, here(ctx).runs)),

  route(`GET ${ACTIONS}/workflows/{workflow_id}/runs`, read, (ctx) => {
    const { id } = workflowOf(ctx);
    const runs = here(ctx).runs.filter(({ workflowId }) => workflowId === id);
    return runPage(ctx, runs);
  }),

  route(`GET ${RUN}`, read, (ctx) => formatRun(ctx, runOf(ctx))),

  route(`DELETE ${RUN}`, withToken, (ctx) => {
    const all = here(ctx);
    const run = runOf(ctx);
    if (latest(run).status !== "completed") throw refuse(403, "Could not delete the workflow run");
    all.runs = all.runs.filter((each) => each !== run);
    all.artifacts = all.artifacts.filter(({ runId }) => runId !== run.id);
  }),

  route(`GET ${RUN}/attempts/{attempt_number}`, read, (ctx) => formatRun(ctx, runOf(ctx), attemptOf(ctx, runOf(ctx)))),

  route(`GET ${RUN}/attempts/{attempt_number}/jobs`, read, (ctx) =>
    jobPage(ctx, runOf(ctx), [attemptOf(ctx, runOf(ctx))]),
  ),

  route(`GET ${RUN}/jobs`, read, (ctx) => {
    const run = runOf(ctx);
    const { filter } = ctx.filters(z.object({ filter: z.enum(["latest", "all"]).optional() }));
    return jobPage(ctx, run, filter === "all" ? run.attempts : [latest(run)]);
  }),

  route(`GET ${ACTIONS}/jobs/{job_id}`, read, (ctx) => formatJob(ctx, jobWithId(here(ctx), ctx.param("job_id")))),
];

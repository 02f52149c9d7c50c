import { type Route, route } from "../../kit";
import { type Run, latest } from "./model";
import { ACTIONS, RUN, here, jobsOf, read, runOf, workflowOf } from "./store";

function durationsOf(runs: Run[]): { job_id: bigint; duration_ms: number }[] {
  return runs
    .flatMap((run) => jobsOf(run))
    .flatMap(({ job: { id, startedAt, completedAt, carriedOver } }) =>
      startedAt && completedAt && !carriedOver ? { job_id: BigInt(id), duration_ms: completedAt - startedAt } : [],
    );
}

function totalOf(runs: Run[]): number {
  return durationsOf(runs).reduce((sum, { duration_ms }) => sum + duration_ms, 0);
}

export const timingRoutes: Route[] = [
  route(`GET ${ACTIONS}/workflows/{workflow_id}/timing`, { ...read, only: "cloud" }, (ctx) => {
    const { id } = workflowOf(ctx);
    return { billable: { UBUNTU: { total_ms: totalOf(here(ctx).runs.filter((run) => run.workflowId === id)) } } };
  }),

  route(`GET ${RUN}/timing`, { ...read, only: "cloud" }, (ctx) => {
    const run = runOf(ctx);
    const job_runs = durationsOf([run]);
    return {
      billable: { UBUNTU: { total_ms: totalOf([run]), jobs: job_runs.length, job_runs } },
      run_duration_ms: latest(run).updatedAt - latest(run).startedAt,
    };
  }),
];

import { ANYONE, type Access, type Context, type World, found, getRepository, slice, task } from "../../kit";
import { followFiles, workflowFiles } from "./files";
import { type Actions, type Attempt, type Id, type Job, type Run, type Workflow, latest, membersOf } from "./model";
import { JOB_MS, QUEUE_MS, step } from "./progress";
import { seedActions } from "./seed";

export const ACTIONS = "/repos/{owner}/{repo}/actions";
export const RUN = `${ACTIONS}/runs/{run_id}`;
export const read: Access = { permission: "actions", takes: ANYONE };
/** A GET with it takes a token even where the repository is public, as downloads do. */
export const withToken: Access = { permission: "actions" };

const empty = (repoId: number): Actions => ({
  lastId: String(repoId * 1_000_000),
  workflows: [],
  runs: [],
  artifacts: [],
  caches: [],
});

/** By repository id. */
export const actions = slice<Record<number, Actions>>(
  "workflows",
  () => ({}),
  (data, world) => {
    const { id } = getRepository(world, "web");
    seedActions((data[id] = empty(id)), world);
  },
);

/** For reading: a repository without workflows stays out of the state. */
export function actionsOf(world: World, repoId: number): Actions {
  return world.state(actions)[repoId] ?? empty(repoId);
}

/** For adding to it. */
export function openActions(world: World, repoId: number): Actions {
  return (world.state(actions)[repoId] ??= empty(repoId));
}

export function here(ctx: Context): Actions {
  return actionsOf(ctx, ctx.repo.id);
}

export function withId<Item extends { id: Id }>(items: Item[], id: Id): Item {
  return found(items.find((item) => item.id === id));
}

/** Those that were arranged, and those whose file is on the default branch. */
export function workflowsOf(ctx: Context): Workflow[] {
  const files = workflowFiles(ctx);
  const all = files.size > 0 ? openActions(ctx, ctx.repo.id) : here(ctx);
  followFiles(all, files, ctx.now(), ctx.repo.parentId !== undefined);
  return all.workflows;
}

/** By id or by file name. A deleted workflow answers only to its id. */
export function workflowOf(ctx: Context): Workflow {
  const key = ctx.param("workflow_id");
  const matches = ({ id, path, state }: Workflow): boolean =>
    id === key || (state !== "deleted" && path.split("/").at(-1) === key);
  return found(workflowsOf(ctx).find(matches));
}

export function runOf(ctx: Context): Run {
  return withId(here(ctx).runs, ctx.param("run_id"));
}

export function attemptOf(ctx: Context, run: Run): Attempt {
  return found(run.attempts[ctx.id("attempt_number") - 1]);
}

export interface PlacedJob {
  run: Run;
  attempt: Attempt;
  job: Job;
}

export function jobsOf(run: Run, attempts: Attempt[] = run.attempts): PlacedJob[] {
  return attempts.flatMap((attempt) => attempt.jobs.map((job) => ({ run, attempt, job })));
}

export function jobWithId({ runs }: Actions, id: Id): PlacedJob {
  return found(runs.flatMap((run) => jobsOf(run)).find(({ job }) => job.id === id));
}

const advance = task<{ repoId: number; runId: Id; attempts: number }>("advance a run", (world, payload) => {
  const { repoId, runId, attempts } = payload;
  const all = actionsOf(world, repoId);
  const run = all.runs.find(({ id }) => id === runId);
  if (run?.attempts.length !== attempts) return;
  if (step(all, run, world.now())) proceed(world, repoId, run, JOB_MS);
  else if (latest(run).status === "completed") releaseGroup(world, repoId, run);
});

/** Has the clock move the run on. */
export function proceed(world: World, repoId: number, run: Run, delayMs = QUEUE_MS): void {
  world.later(delayMs, advance, { repoId, runId: run.id, attempts: run.attempts.length });
}

export function releaseGroup(world: World, repoId: number, run: Run): void {
  const [next] = membersOf(actionsOf(world, repoId), run.concurrencyGroup);
  if (next && latest(next).status === "pending") proceed(world, repoId, next);
}

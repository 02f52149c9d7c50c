import { createHash } from "node:crypto";
import {
  type Actions,
  type Attempt,
  type Conclusion,
  type Job,
  type JobPlan,
  type Run,
  type Workflow,
  latest,
  membersOf,
  newId,
} from "./model";

export const QUEUE_MS = 2000;
export const JOB_MS = 5000;

export type RunOptions = Partial<Pick<Run, "event" | "branch" | "sha" | "inputs" | "flakyJob">> & { actor: string };

export function newRun(actions: Actions, workflow: Workflow, now: number, { actor, ...options }: RunOptions): Run {
  const id = newId(actions);
  const jobs = workflow.jobs.map((plan) => newJob(actions, plan));
  const run: Run = {
    id,
    workflowId: workflow.id,
    number: ++workflow.runCount,
    event: "push",
    branch: "main",
    sha: createHash("sha1").update(id).digest("hex"),
    inputs: {},
    concurrencyGroup: workflow.concurrencyGroup,
    attempts: [newAttempt(jobs, actor, now)],
    reviews: [],
    ...options,
  };
  actions.runs.push(run);
  return run;
}

export function newAttempt(jobs: Job[], actor: string, now: number): Attempt {
  return { status: "queued", conclusion: null, actor, startedAt: now, updatedAt: now, jobs };
}

export function newJob(actions: Actions, { name, environment, uploads, always }: JobPlan): Job {
  return { id: newId(actions), name, environment, uploads, always, status: "queued", conclusion: null };
}

/** Moves a run on by one job. Tells whether time alone will move it further. */
export function step(actions: Actions, run: Run, now: number): boolean {
  const attempt = latest(run);
  if (attempt.status === "completed") return false;
  attempt.updatedAt = now;
  const running = attempt.jobs.find(({ status }) => status === "in_progress");
  if (attempt.cancelled === "by force" || (attempt.cancelled && !running?.always)) {
    return finish(attempt, "cancelled", now);
  }
  if (running && !finishJob(actions, run, running, now)) return finish(attempt, "failure", now);
  if (attempt.cancelled) return finish(attempt, "cancelled", now);

  const next = attempt.jobs.find(({ status }) => status !== "completed");
  if (!next) return finish(attempt, "success", now);
  if ((membersOf(actions, run.concurrencyGroup)[0] ?? run) !== run) attempt.status = "pending";
  else if (next.environment && !next.approved) attempt.status = next.status = "waiting";
  else {
    attempt.status = next.status = "in_progress";
    next.startedAt = now;
  }
  return attempt.status === "in_progress";
}

function finishJob(actions: Actions, run: Run, job: Job, now: number): boolean {
  const fails = run.flakyJob === job.name && run.attempts.length === 1;
  Object.assign(job, { status: "completed", conclusion: fails ? "failure" : "success", completedAt: now });
  if (job.uploads && !fails) {
    actions.artifacts.push({ id: newId(actions), runId: run.id, name: job.uploads, bytes: 2048, createdAt: now });
  }
  return !fails;
}

export function finish(attempt: Attempt, conclusion: Conclusion, now: number): false {
  Object.assign(attempt, { status: "completed", conclusion, updatedAt: now });
  for (const job of attempt.jobs.filter(({ status }) => status !== "completed")) {
    const wasReached = conclusion === "cancelled" || job.status === "waiting";
    Object.assign(job, { status: "completed", conclusion: wasReached ? conclusion : "skipped", completedAt: now });
  }
  return false;
}

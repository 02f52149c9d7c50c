/** Ids are kept as digits, because they can pass 2^53. */
export type Id = string;
export type Conclusion = "success" | "failure" | "cancelled" | "skipped" | "action_required";
export type Status = "queued" | "pending" | "waiting" | "in_progress" | "completed";

export interface Gate {
  id: number;
  name: string;
}

/** A workflow's jobs run one after another, and each needs the one before. */
export interface JobPlan {
  name: string;
  /** The environment whose reviewers must approve first. */
  environment?: Gate;
  /** The name of the artifact that it uploads. */
  uploads?: string;
  /** It runs on after a plain cancel, as with `if: always()`. */
  always?: boolean;
}

export interface Workflow {
  id: Id;
  name: string;
  path: string;
  state: "active" | "deleted" | "disabled_fork" | "disabled_inactivity" | "disabled_manually";
  /** The inputs of its `workflow_dispatch` trigger, if it has one. */
  dispatch?: Record<string, "required" | "optional">;
  concurrencyGroup?: string;
  jobs: JobPlan[];
  runCount: number;
  /** It was found as a file on the default branch, and goes with that file. */
  hasFile?: boolean;
  createdAt: number;
  updatedAt: number;
}

export interface Job extends JobPlan {
  id: Id;
  status: Status;
  conclusion: Conclusion | null;
  startedAt?: number;
  completedAt?: number;
  approved?: boolean;
  /** It was not run again, and keeps the result of the attempt before. */
  carriedOver?: boolean;
}

export interface Attempt {
  status: Status;
  conclusion: Conclusion | null;
  actor: string;
  startedAt: number;
  updatedAt: number;
  jobs: Job[];
  debug?: boolean;
  cancelled?: "plainly" | "by force";
}

export interface Review {
  environments: Gate[];
  state: "approved" | "rejected";
  login: string;
  comment: string;
}

export interface Run {
  id: Id;
  workflowId: Id;
  number: number;
  event: string;
  branch: string;
  sha: string;
  inputs: Record<string, unknown>;
  concurrencyGroup?: string;
  /** The job that fails in the first attempt. */
  flakyJob?: string;
  attempts: [Attempt, ...Attempt[]];
  reviews: Review[];
  logsDeleted?: boolean;
}

export interface Artifact {
  id: Id;
  runId: Id;
  name: string;
  /** The size of the one file in its archive. */
  bytes: number;
  createdAt: number;
  /** Reported in place of the true digest. */
  digest?: string;
}

export interface Cache {
  id: Id;
  ref: string;
  key: string;
  bytes: number;
  createdAt: number;
  accessedAt: number;
}

/** One repository's part. Lists are oldest first. */
export interface Actions {
  /** Ids count up from here. */
  lastId: Id;
  workflows: Workflow[];
  runs: Run[];
  artifacts: Artifact[];
  caches: Cache[];
}

export function newId(actions: Actions): Id {
  return (actions.lastId = String(BigInt(actions.lastId) + 1n));
}

export function latest(run: Run): Attempt {
  return run.attempts.at(-1) ?? run.attempts[0];
}

/** The runs that hold a concurrency group or wait for it, the holder first. */
export function membersOf({ runs }: Actions, group: string | undefined): Run[] {
  const place = (run: Run): number => ({ pending: 1, queued: 2 })[latest(run).status as string] ?? 0;
  return runs
    .filter((run) => group !== undefined && run.concurrencyGroup === group && latest(run).status !== "completed")
    .sort((a, b) => place(a) - place(b));
}

export type WorkflowOptions = Partial<Omit<Workflow, "id">>;

export function newWorkflow(actions: Actions, file: string, now: number, options: WorkflowOptions = {}): Workflow {
  const path = `.github/workflows/${file}`;
  const workflow: Workflow = {
    id: newId(actions),
    name: path,
    path,
    state: "active",
    jobs: [{ name: "build" }],
    runCount: 0,
    createdAt: now,
    updatedAt: now,
    ...options,
  };
  actions.workflows.push(workflow);
  return workflow;
}

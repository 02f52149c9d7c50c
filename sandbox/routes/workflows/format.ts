import {
  type Context,
  type Json,
  formatRepository,
  formatUser,
  fullName,
  nodeId,
  timestamp,
  userNamed,
} from "../../kit";
import { type Attempt, type Gate, type Run, type Workflow, latest } from "./model";
import { type PlacedJob, here, withId } from "./store";

export function apiUrl(ctx: Context, suffix: string): string {
  return ctx.url(`/repos/${fullName(ctx, ctx.repo)}${suffix}`);
}

export function pageUrl(ctx: Context, suffix: string): string {
  return ctx.webUrl(`/${fullName(ctx, ctx.repo)}${suffix}`);
}

export function formatWorkflow(ctx: Context, workflow: Workflow): Json {
  const { id, state } = workflow;
  const path = pathOf(ctx, workflow);
  return {
    id: BigInt(id),
    node_id: nodeId("Workflow", id),
    name: workflow.name,
    path,
    state,
    created_at: timestamp(workflow.createdAt),
    updated_at: timestamp(workflow.updatedAt),
    url: apiUrl(ctx, `/actions/workflows/${id}`),
    html_url: pageUrl(ctx, `/blob/${ctx.repo.default_branch}/${path}`),
    badge_url: pageUrl(ctx, `/workflows/${encodeURIComponent(workflow.name)}/badge.svg`),
  };
}

function pathOf(ctx: Context, { path }: Workflow): string {
  return path.replace(/^\.github\//, `.${ctx.settings.dialect}/`);
}

const RUN_LINKS = ["jobs", "logs", "artifacts", "cancel", "rerun"];

export function formatRun(ctx: Context, run: Run, attempt: Attempt = latest(run)): Json {
  const workflow = withId(here(ctx).workflows, run.workflowId);
  const [first] = run.attempts;
  const number = run.attempts.indexOf(attempt) + 1;
  const url = apiUrl(ctx, `/actions/runs/${run.id}`);
  const repository = formatRepository(ctx, ctx.repo);
  const created_at = timestamp(first.startedAt);
  const author = { name: first.actor, email: `${first.actor}@example.com` };
  return {
    id: BigInt(run.id),
    node_id: nodeId("WorkflowRun", run.id),
    name: workflow.name,
    display_title: workflow.name,
    path: pathOf(ctx, workflow),
    workflow_id: BigInt(workflow.id),
    check_suite_id: BigInt(run.id),
    run_number: run.number,
    run_attempt: number,
    event: run.event,
    status: attempt.status,
    conclusion: attempt.conclusion,
    head_branch: run.branch,
    head_sha: run.sha,
    head_commit: { id: run.sha, tree_id: run.sha, message: "Update", timestamp: created_at, author, committer: author },
    actor: formatUser(ctx, userNamed(ctx, first.actor)),
    triggering_actor: formatUser(ctx, userNamed(ctx, attempt.actor)),
    pull_requests: [],
    referenced_workflows: [],
    created_at,
    updated_at: timestamp(attempt.updatedAt),
    run_started_at: timestamp(attempt.startedAt),
    url,
    html_url: pageUrl(ctx, `/actions/runs/${run.id}`),
    ...Object.fromEntries(RUN_LINKS.map((name) => [`${name}_url`, `${url}/${name}`])),
    previous_attempt_url: number > 1 ? `${url}/attempts/${number - 1}` : null,
    check_suite_url: apiUrl(ctx, `/check-suites/${run.id}`),
    workflow_url: apiUrl(ctx, `/actions/workflows/${workflow.id}`),
    repository,
    head_repository: repository,
  };
}

export function formatJob(ctx: Context, { run, attempt, job }: PlacedJob): Json {
  const { id, name, status, conclusion, startedAt, completedAt } = job;
  const started_at = timestamp(startedAt ?? attempt.startedAt);
  const completed_at = completedAt === undefined ? null : timestamp(completedAt);
  const ran = startedAt !== undefined;
  return {
    id: BigInt(id),
    node_id: nodeId("CheckRun", id),
    run_id: BigInt(run.id),
    run_attempt: run.attempts.indexOf(attempt) + 1,
    name,
    workflow_name: withId(here(ctx).workflows, run.workflowId).name,
    head_branch: run.branch,
    head_sha: run.sha,
    status,
    conclusion,
    created_at: timestamp(attempt.startedAt),
    started_at,
    completed_at,
    steps: ran ? [{ name: `Run ${name}`, number: 1, status, conclusion, started_at, completed_at }] : [],
    labels: ["ubuntu-latest"],
    runner_id: ran ? 1 : null,
    runner_name: ran ? "Hosted Agent" : null,
    runner_group_id: ran ? 0 : null,
    runner_group_name: ran ? "Hosted" : null,
    url: apiUrl(ctx, `/actions/jobs/${id}`),
    run_url: apiUrl(ctx, `/actions/runs/${run.id}`),
    check_run_url: apiUrl(ctx, `/check-runs/${id}`),
    html_url: pageUrl(ctx, `/actions/runs/${run.id}/job/${id}`),
  };
}

export function formatGate(ctx: Context, { id, name }: Gate): Json {
  const encoded = encodeURIComponent(name);
  return {
    id,
    node_id: nodeId("Environment", id),
    name,
    url: apiUrl(ctx, `/environments/${encoded}`),
    html_url: pageUrl(ctx, `/deployments/activity_log?environments_filter=${encoded}`),
  };
}

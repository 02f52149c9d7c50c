import { z } from "zod";
import {
  type Context,
  type Json,
  type Route,
  formatUser,
  invalid,
  nodeId,
  refuse,
  reply,
  route,
  userNamed,
} from "../../kit";
import { apiUrl, formatGate } from "./format";
import { type Gate, type Job, type Run, latest } from "./model";
import { finish } from "./progress";
import { RUN, proceed, read, releaseGroup, runOf, withToken } from "./store";

const review = z.object({
  environment_ids: z.array(z.int()).min(1),
  state: z.enum(["approved", "rejected"]),
  comment: z.string(),
});

function waitingJob(run: Run): Job | undefined {
  return latest(run).jobs.find(({ status, approved }) => status === "waiting" && !approved);
}

function formatDeployment(ctx: Context, run: Run, { name }: Gate): Json {
  const id = ctx.nextId();
  const url = apiUrl(ctx, `/deployments/${id}`);
  return {
    id,
    node_id: nodeId("Deployment", id),
    sha: run.sha,
    ref: run.branch,
    task: "deploy",
    payload: {},
    environment: name,
    description: null,
    creator: formatUser(ctx, userNamed(ctx, latest(run).actor)),
    ...ctx.stamps(),
    url,
    statuses_url: `${url}/statuses`,
    repository_url: apiUrl(ctx, ""),
  };
}

export const reviewRoutes: Route[] = [
  route(`POST ${RUN}/approve`, { ...withToken, only: "cloud" }, (ctx) => {
    const run = runOf(ctx);
    if (latest(run).conclusion !== "action_required") throw refuse(403, "This run is not waiting for approval");
    Object.assign(latest(run), { status: "queued", conclusion: null, startedAt: ctx.now(), updatedAt: ctx.now() });
    proceed(ctx, ctx.repo.id, run);
    return reply(201, {});
  }),

  route(`GET ${RUN}/approvals`, read, (ctx) =>
    runOf(ctx).reviews.map(({ environments, login, ...rest }) => ({
      ...rest,
      environments: environments.map((gate) => formatGate(ctx, gate)),
      user: formatUser(ctx, userNamed(ctx, login)),
    })),
  ),

  route(`GET ${RUN}/pending_deployments`, read, (ctx) => {
    const run = runOf(ctx);
    const gate = waitingJob(run)?.environment;
    if (!gate) return [];
    const reviewer = formatUser(ctx, userNamed(ctx, run.attempts[0].actor));
    return [
      {
        environment: formatGate(ctx, gate),
        wait_timer: 0,
        wait_timer_started_at: null,
        current_user_can_approve: ctx.isGranted(ctx.repo),
        reviewers: [{ type: "User", reviewer }],
      },
    ];
  }),

  route(`POST ${RUN}/pending_deployments`, { permission: "deployments" }, (ctx) => {
    const run = runOf(ctx);
    const { environment_ids, state, comment } = ctx.body(review);
    const job = waitingJob(run);
    const gate = job?.environment;
    if (!job || !gate || environment_ids.some((id) => id !== gate.id)) {
      throw invalid("environment_ids", "No pending deployment requests to approve or reject", "custom");
    }
    run.reviews.push({ environments: [gate], state, comment, login: ctx.caller.login });
    if (state === "approved") {
      job.approved = true;
      proceed(ctx, ctx.repo.id, run);
    } else {
      finish(latest(run), "failure", ctx.now());
      releaseGroup(ctx, ctx.repo.id, run);
    }
    return [formatDeployment(ctx, run, gate)];
  }),
];

import { z } from "zod";
import { type Context, DERIVED, type Route, intake, refuse, route } from "../../kit";
import { apiUrl, formatWorkflow, pageUrl } from "./format";
import type { Workflow } from "./model";
import { newRun } from "./progress";
import { ACTIONS, here, openActions, proceed, read, workflowOf, workflowsOf, withToken } from "./store";

const ONE = `${ACTIONS}/workflows/{workflow_id}`;
const MAX_INPUTS = 25;

const dispatch = z.object({
  ref: z.string().min(1),
  inputs: z
    .record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
    .refine((inputs) => Object.keys(inputs).length <= MAX_INPUTS, `No more than ${MAX_INPUTS} properties are allowed.`)
    .default({}),
  return_run_details: z.boolean().optional(),
});

function checkDispatch({ state, dispatch: declared }: Workflow, inputs: Record<string, unknown>): void {
  if (!declared) throw refuse(422, "Workflow does not have 'workflow_dispatch' trigger");
  if (state !== "active") throw refuse(422, "Cannot trigger a 'workflow_dispatch' on a disabled workflow");
  const unexpected = Object.keys(inputs).filter((name) => !Object.hasOwn(declared, name));
  if (unexpected.length > 0) throw refuse(422, `Unexpected inputs provided: ${JSON.stringify(unexpected)}`);
  const missing = Object.keys(declared).find((name) => declared[name] === "required" && inputs[name] === undefined);
  if (missing) throw refuse(422, `Required input '${missing}' not provided`);
}

function setState(ctx: Context, workflow: Workflow, state: Workflow["state"]): void {
  Object.assign(workflow, { state, updatedAt: ctx.now() });
}

const time = z.string().transform((text) => Date.parse(text));
const recorded = z.object({
  id: z.coerce.string(),
  name: z.string(),
  path: z.string(),
  state: z.enum(["active", "deleted", "disabled_fork", "disabled_inactivity", "disabled_manually"]),
  created_at: time,
  updated_at: time,
});

const workflowsIntake = intake(z.object({ workflows: z.array(recorded) }), (ctx, { workflows }) => {
  openActions(ctx, ctx.repo.id).workflows = workflows.map(({ created_at, updated_at, ...workflow }) => {
    return { ...workflow, jobs: [], runCount: 0, createdAt: created_at, updatedAt: updated_at };
  });
});

export const workflowRoutes: Route[] = [
  route(
    `GET ${ACTIONS}/workflows`,
    read,
    (ctx) => {
      const present = workflowsOf(ctx).filter(({ state }) => state !== "deleted");
      return ctx.counted("workflows", present, (workflow) => formatWorkflow(ctx, workflow));
    },
    workflowsIntake,
  ),

  route(`GET ${ONE}`, read, (ctx) => formatWorkflow(ctx, workflowOf(ctx)), DERIVED),

  route(`PUT ${ONE}/enable`, withToken, (ctx) => {
    const workflow = workflowOf(ctx);
    if (workflow.state === "deleted") throw refuse(403, "Unable to enable a workflow that is deleted.");
    setState(ctx, workflow, "active");
  }),

  route(`PUT ${ONE}/disable`, withToken, (ctx) => {
    const workflow = workflowOf(ctx);
    if (workflow.state !== "active") throw refuse(403, "Unable to disable a workflow that is not active.");
    setState(ctx, workflow, "disabled_manually");
  }),

  route(`POST ${ONE}/dispatches`, withToken, (ctx) => {
    const workflow = workflowOf(ctx);
    const { ref, inputs, return_run_details } = ctx.body(dispatch);
    checkDispatch(workflow, inputs);
    const branch = ref.replace(/^refs\/(heads|tags)\//, "");
    const options = { actor: ctx.caller.login, event: "workflow_dispatch", branch, inputs };
    const run = newRun(here(ctx), workflow, ctx.now(), options);
    proceed(ctx, ctx.repo.id, run);
    const asked = return_run_details && ctx.settings.edition !== "server";
    if (!asked && ctx.apiVersion === "2022-11-28") return undefined;
    const suffix = `/actions/runs/${run.id}`;
    return { workflow_run_id: BigInt(run.id), run_url: apiUrl(ctx, suffix), html_url: pageUrl(ctx, suffix) };
  }),
];

import { z } from "zod";
import {
  ANYONE,
  type Context,
  type Environment,
  type Json,
  type Route,
  environmentsOf,
  findEnvironment,
  found,
  fullName,
  invalid,
  nodeId,
  route,
} from "../kit";

const ONE = "/repos/{owner}/{repo}/environments/{environment_name}";
const read = { permission: "actions", takes: ANYONE };
const write = { permission: "administration" };

const settings = z
  .object({
    wait_timer: z.int().min(0).max(43200).optional(),
    deployment_branch_policy: z
      .object({ protected_branches: z.boolean(), custom_branch_policies: z.boolean() })
      .refine((policy) => policy.protected_branches !== policy.custom_branch_policies, "Exactly one must be true.")
      .nullish(),
  })
  .nullable();

function format(ctx: Context, { wait_timer, ...environment }: Environment): Json {
  const { id } = environment;
  const repository = fullName(ctx, ctx.repo);
  const name = encodeURIComponent(environment.name);
  return {
    ...environment,
    node_id: nodeId("Environment", id),
    url: ctx.url(`/repos/${repository}/environments/${name}`),
    html_url: ctx.webUrl(`/${repository}/deployments/activity_log?environments_filter=${name}`),
    protection_rules: wait_timer > 0 ? [{ id, node_id: nodeId("Gate", id), type: "wait_timer", wait_timer }] : [],
  };
}

function create(ctx: Context): Environment {
  const name = ctx.param("environment_name");
  if (name.length > 255) throw invalid("name", "A name has at most 255 characters.");
  const environment = { id: ctx.nextId(), name, wait_timer: 0, deployment_branch_policy: null, ...ctx.stamps() };
  environmentsOf(ctx).push(environment);
  return environment;
}

export const environmentRoutes: Route[] = [
  route("GET /repos/{owner}/{repo}/environments", read, (ctx) =>
    ctx.counted("environments", environmentsOf(ctx), (each) => format(ctx, each)),
  ),

  route(`GET ${ONE}`, read, (ctx) => format(ctx, found(findEnvironment(ctx)))),

  route(`PUT ${ONE}`, write, (ctx) => {
    const body = ctx.body(settings);
    return format(ctx, Object.assign(findEnvironment(ctx) ?? create(ctx), body, { updated_at: ctx.timestamp() }));
  }),

  route(`DELETE ${ONE}`, write, (ctx) => {
    const all = environmentsOf(ctx);
    all.splice(all.indexOf(found(findEnvironment(ctx))), 1);
  }),
];

import { z } from "zod";
import {
  ANYONE,
  type Context,
  DERIVED,
  type Environment,
  type Json,
  type Route,
  STAMPS,
  environments,
  environmentsOf,
  findEnvironment,
  found,
  fullName,
  intake,
  invalid,
  nodeId,
  refuse,
  route,
} from "../../kit";
import { guarded, hasEnvironments } from "../plans";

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

const recorded = z
  .object({
    id: z.number(),
    name: z.string(),
    protection_rules: z.array(z.object({ wait_timer: z.number().optional() })).default([]),
    deployment_branch_policy: z
      .object({ protected_branches: z.boolean(), custom_branch_policies: z.boolean() })
      .nullable()
      .default(null),
    ...STAMPS,
  })
  .transform(({ protection_rules: rules, ...environment }) => ({
    ...environment,
    wait_timer: rules.find((rule) => rule.wait_timer)?.wait_timer ?? 0,
  }));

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

const PAID_RULES = {
  reviewers: "required reviewers",
  prevent_self_review: "required reviewers",
  wait_timer: "wait timer",
};

/** Below Enterprise, a private repository refuses these keys whatever their values. */
function requireRulesInPlan(ctx: Context): void {
  if (ctx.settings.plan === "enterprise" || ctx.repo.visibility === "public") return;
  const given = ctx.body(z.looseObject({}).nullable()) ?? {};
  const [, rule] = Object.entries(PAID_RULES).find(([key]) => key in given) ?? [];
  if (!rule) return;
  throw refuse(
    422,
    `Failed to create the environment protection rule. Please ensure the billing plan supports the ${rule} protection rule.`,
  );
}

export const environmentRoutes: Route[] = guarded(hasEnvironments, [
  route(
    "GET /repos/{owner}/{repo}/environments",
    read,
    (ctx) => ctx.counted("environments", environmentsOf(ctx), (each) => format(ctx, each)),
    intake(z.object({ environments: z.array(recorded).default([]) }), (ctx, reply) => {
      ctx.state(environments)[ctx.repo.id] = reply.environments;
    }),
  ),

  route(`GET ${ONE}`, read, (ctx) => format(ctx, found(findEnvironment(ctx))), DERIVED),

  route(`PUT ${ONE}`, write, (ctx) => {
    const body = ctx.body(settings);
    // The environment stays, without any protection, when its rules are refused.
    const environment = findEnvironment(ctx) ?? create(ctx);
    requireRulesInPlan(ctx);
    return format(ctx, Object.assign(environment, body, { updated_at: ctx.timestamp() }));
  }),

  route(`DELETE ${ONE}`, write, (ctx) => {
    const all = environmentsOf(ctx);
    all.splice(all.indexOf(found(findEnvironment(ctx))), 1);
  }),
]);

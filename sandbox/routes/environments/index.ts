import { z } from "zod";
import {
  ANYONE,
  type Context,
  type Environment,
  type Json,
  type Route,
  STAMPS,
  defineSwitch,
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
import { formatReviewers, givenReviewers, keepReviewers, recordedReviewer, withAccess } from "./reviewers";

const ONE = "/repos/{owner}/{repo}/environments/{environment_name}";
const read = { permission: "actions", takes: ANYONE };
const write = { permission: "administration" };

const keepsOmitted = defineSwitch(
  "environmentKeepsOmitted",
  "An environment's PUT keeps the rules that it leaves out.",
);
const listsBypass = defineSwitch("environmentsListBypass", "The list of environments has can_admins_bypass.");
const dropsPatterns = defineSwitch(
  "environmentDropsPatterns",
  "An environment forgets its branch and tag patterns when custom policies are turned off.",
);

const branchPolicy = z.object({ protected_branches: z.boolean(), custom_branch_policies: z.boolean() });

const settings = z
  .object({
    wait_timer: z.int().min(0).max(43200),
    reviewers: givenReviewers.nullable().transform((given) => given ?? []),
    prevent_self_review: z.boolean(),
    can_admins_bypass: z.boolean(),
    deployment_branch_policy: branchPolicy
      .refine((policy) => policy.protected_branches !== policy.custom_branch_policies, "Exactly one must be true.")
      .nullable(),
  })
  .partial()
  .nullable();

const UNPROTECTED = {
  wait_timer: 0,
  reviewers: [],
  prevent_self_review: false,
  can_admins_bypass: true,
  deployment_branch_policy: null,
};

const recordedRule = z.object({
  wait_timer: z.number().nullish(),
  prevent_self_review: z.boolean().nullish(),
  reviewers: z.array(recordedReviewer).nullish(),
});
const recorded = z.object({
  id: z.number(),
  name: z.string(),
  can_admins_bypass: z.boolean().optional(),
  protection_rules: z.array(recordedRule).default([]),
  deployment_branch_policy: branchPolicy.nullable().default(null),
  ...STAMPS,
});

const listIntake = intake(z.object({ environments: z.array(recorded).default([]) }), (ctx, reply) => {
  ctx.state(environments)[ctx.repo.id] = reply.environments.map(({ protection_rules: rules, ...environment }) => ({
    ...environment,
    wait_timer: rules.find((rule) => rule.wait_timer)?.wait_timer ?? 0,
    reviewers: keepReviewers(
      ctx,
      rules.flatMap((rule) => rule.reviewers ?? []),
    ),
    prevent_self_review: rules.some((rule) => rule.prevent_self_review),
  }));
});

const bypassIntake = intake(recorded.pick({ can_admins_bypass: true }), (ctx, reply) => {
  Object.assign(found(findEnvironment(ctx)), reply);
});

/** A rule that is off is left out. */
function formatRules(ctx: Context, environment: Environment): Json[] {
  const { id, wait_timer, prevent_self_review = false, deployment_branch_policy } = environment;
  const reviewers = formatReviewers(ctx, environment.reviewers);
  const rules = [
    wait_timer > 0 && { type: "wait_timer", wait_timer },
    reviewers.length > 0 && { type: "required_reviewers", prevent_self_review, reviewers },
    deployment_branch_policy && { type: "branch_policy" },
  ];
  return rules.flatMap((rule, index) =>
    rule ? { id: id * 3 + index, node_id: nodeId("Gate", id * 3 + index), ...rule } : [],
  );
}

function format(ctx: Context, environment: Environment, showsBypass = true): Json {
  const { id, name, can_admins_bypass = true, deployment_branch_policy, created_at, updated_at } = environment;
  const repository = fullName(ctx, ctx.repo);
  const encoded = encodeURIComponent(name);
  return {
    id,
    node_id: nodeId("Environment", id),
    name,
    url: ctx.url(`/repos/${repository}/environments/${encoded}`),
    html_url: ctx.webUrl(`/${repository}/deployments/activity_log?environments_filter=${encoded}`),
    created_at,
    updated_at,
    ...(showsBypass && { can_admins_bypass }),
    protection_rules: formatRules(ctx, environment),
    deployment_branch_policy,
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
    (ctx) => ctx.counted("environments", environmentsOf(ctx), (each) => format(ctx, each, ctx.isOn(listsBypass))),
    listIntake,
  ),

  route(`GET ${ONE}`, read, (ctx) => format(ctx, found(findEnvironment(ctx))), bypassIntake),

  route(`PUT ${ONE}`, write, (ctx) => {
    const body = ctx.body(settings);
    // The environment stays, without any protection, when its rules are refused.
    const environment = findEnvironment(ctx) ?? create(ctx);
    requireRulesInPlan(ctx);
    Object.assign(environment, ctx.isOn(keepsOmitted) ? {} : UNPROTECTED, body, { updated_at: ctx.timestamp() });
    environment.reviewers = withAccess(ctx, environment.reviewers ?? []);
    if (environment.reviewers.length === 0) environment.prevent_self_review = false;
    if (ctx.isOn(dropsPatterns) && !environment.deployment_branch_policy?.custom_branch_policies)
      environment.patterns = [];
    return format(ctx, environment);
  }),

  route(`DELETE ${ONE}`, write, (ctx) => {
    const all = environmentsOf(ctx);
    all.splice(all.indexOf(found(findEnvironment(ctx))), 1);
  }),
]);

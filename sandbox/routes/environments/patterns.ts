import { z } from "zod";
import { type BranchPattern, type Context, type Json, type Route } from "../../kit";
import {
  ANYONE,
  DERIVED,
  environmentsOf,
  findEnvironment,
  found,
  fullName,
  intake,
  nodeId,
  redirect,
  route,
} from "../../kit";
import { guarded, hasEnvironments } from "../plans";

const ALL = "/repos/{owner}/{repo}/environments/{environment_name}/deployment-branch-policies";
const ONE = `${ALL}/{branch_policy_id}`;
const read = { permission: "actions", takes: ANYONE };
const write = { permission: "administration" };

const pattern = z.object({ name: z.string().min(1), type: z.enum(["branch", "tag"]).default("branch") });

/** An environment has this list only while it is set to custom policies. */
function patternsOf(ctx: Context): BranchPattern[] {
  const environment = findEnvironment(ctx);
  return (found(environment?.deployment_branch_policy?.custom_branch_policies ? environment : undefined).patterns ??=
    []);
}

const patternOf = (ctx: Context): BranchPattern =>
  found(patternsOf(ctx).find(({ id }) => id === ctx.id("branch_policy_id")));

const format = (each: BranchPattern): Json => ({ ...each, node_id: nodeId("GateBranchPolicy", each.id) });

const patternsIntake = intake(
  z.object({ branch_policies: z.array(pattern.extend({ id: z.number() })) }),
  (ctx, reply) => {
    found(findEnvironment(ctx)).patterns = reply.branch_policies;
  },
  {
    each: (ctx) =>
      environmentsOf(ctx).flatMap((each) => (each.deployment_branch_policy?.custom_branch_policies ? each.name : [])),
  },
);

export const branchPatternRoutes: Route[] = guarded(hasEnvironments, [
  route(`GET ${ALL}`, read, (ctx) => ctx.counted("branch_policies", patternsOf(ctx), format), patternsIntake),

  route(`POST ${ALL}`, write, (ctx) => {
    const all = patternsOf(ctx);
    const body = ctx.body(pattern);
    const twin = all.find(({ name, type }) => name === body.name && type === body.type);
    if (twin) {
      const environment = `/repos/${fullName(ctx, ctx.repo)}/environments/${encodeURIComponent(ctx.param("environment_name"))}`;
      return redirect(ctx.url(`${environment}/deployment-branch-policies/${twin.id}`), 303);
    }
    const added = { id: ctx.nextId(), ...body };
    all.push(added);
    return format(added);
  }),

  route(`GET ${ONE}`, read, (ctx) => format(patternOf(ctx)), DERIVED),

  route(`PUT ${ONE}`, write, (ctx) => format(Object.assign(patternOf(ctx), ctx.body(pattern.pick({ name: true }))))),

  route(`DELETE ${ONE}`, write, (ctx) => {
    const all = patternsOf(ctx);
    all.splice(all.indexOf(patternOf(ctx)), 1);
  }),
]);

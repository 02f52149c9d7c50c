import { z } from "zod";
import {
  type Context,
  DERIVED,
  type Json,
  type Route,
  found,
  invalid,
  onRepositoryLeaving,
  refuse,
  reply,
  route,
  sameName,
  slice,
} from "../../kit";
import { DEFAULT_GROUP_ID, GROUP_DEFAULTS, type Group, type Runner, fleet, fleetOf } from "./fleet";
import { formatHosted } from "./hosted";
import { RUNNERS_ACCESS, runnerInPath } from "./runners";
import { selectionRoutes } from "../selection";
import { ACTIONS } from "../permissions/setting";
import { groupRunnersIntake, groupsIntake } from "./intakes";

const GROUPS = `${ACTIONS.org}/runner-groups` as const;
const GROUP = `${GROUPS}/{runner_group_id}` as const;
const access = RUNNERS_ACCESS.org;

const workflow = z
  .string()
  .regex(/^[^/]+\/[^/]+\/.+@.+$/, "A workflow needs a repository, a path and a ref.")
  // The service answers with the full name of a branch.
  .transform((name) => name.replace(/@(?!refs\/|[\da-f]{40}$)/, "@refs/heads/"));

const changes = z.object({
  name: z.string().min(1).max(64),
  visibility: z.enum(["all", "selected", "private"]).optional(),
  allows_public_repositories: z.boolean().default(false),
  restricted_to_workflows: z.boolean().optional(),
  selected_workflows: z.array(workflow).optional(),
  network_configuration_id: z.string().nullish(),
});
const ids = z.array(z.int());
const creation = changes.extend({ selected_repository_ids: ids.default([]), runners: ids.default([]) });

/** Where reports and documents disagree. Each is off unless a test turns it on. */
export const groupQuirks = slice("runnerGroupQuirks", () => ({
  /** As reported in 2021. */
  privateBecomesAll: false,
  /** One passage of the documents says so, and another does not. */
  onlyDefaultOnFree: false,
  /** The documents offer the restriction only with Enterprise, while the API's description has it for every plan. */
  workflowsNeedEnterprise: false,
}));

/** Changes what was asked for without a word. */
function applyQuirks(ctx: Context, group: Group): void {
  const { privateBecomesAll, workflowsNeedEnterprise } = ctx.state(groupQuirks);
  if (privateBecomesAll && group.visibility === "private") group.visibility = "all";
  if (workflowsNeedEnterprise && ctx.settings.plan !== "enterprise") {
    Object.assign(group, { restricted_to_workflows: false, selected_workflows: [] });
  }
}

onRepositoryLeaving((world, repo) => {
  for (const group of fleetOf(world, repo.orgId).groups) {
    group.repositoryIds = group.repositoryIds.filter((id) => id !== repo.id);
  }
});

const groupInPath = (ctx: Context): Group =>
  found(fleet(ctx).groups.find(({ id }) => id === ctx.id("runner_group_id")));

function inGroup<Member extends { runner_group_id: number }>(ctx: Context, members: Member[]): Member[] {
  const { id } = groupInPath(ctx);
  return members.filter((member) => member.runner_group_id === id);
}

function format(ctx: Context, group: Group): Json {
  const url = ctx.url(`/orgs/${ctx.org.login}/actions/runner-groups/${group.id}`);
  return {
    ...group,
    repositoryIds: undefined,
    network_configuration_id: group.network_configuration_id ?? undefined,
    selected_repositories_url: group.visibility === "selected" ? `${url}/repositories` : undefined,
    runners_url: `${url}/runners`,
    hosted_runners_url: `${url}/hosted-runners`,
  };
}

function checkName(ctx: Context, name: string, own?: Group): void {
  if (fleet(ctx).groups.some((group) => group !== own && sameName(group.name, name))) {
    throw refuse(409, `A runner group named ${name} exists already.`);
  }
}

function runnersWith(ctx: Context, wanted: number[]): Runner[] {
  return wanted.map((id) => {
    const runner = fleet(ctx).runners.find((each) => each.id === id);
    if (!runner) throw invalid("runners", `Runner ${id} is not in ${ctx.org.login}.`);
    return runner;
  });
}

function move(runners: Runner[], groupId: number): void {
  for (const runner of runners) runner.runner_group_id = groupId;
}

function visibleGroups(ctx: Context): Group[] {
  const name = ctx.query.get("visible_to_repository");
  if (name === null) return fleet(ctx).groups;
  const repo = found(ctx.orgRepositories().find((each) => sameName(each.name, name)));
  return fleet(ctx).groups.filter(
    ({ visibility, repositoryIds, allows_public_repositories }) =>
      (visibility !== "selected" || repositoryIds.includes(repo.id)) &&
      (repo.visibility !== "public" || (allows_public_repositories && visibility !== "private")),
  );
}

export const groupRoutes: Route[] = [
  route(
    `GET ${GROUPS}`,
    access,
    (ctx) => ctx.counted("runner_groups", visibleGroups(ctx), (group) => format(ctx, group)),
    groupsIntake,
  ),
  route(`POST ${GROUPS}`, access, (ctx) => {
    const { selected_repository_ids, runners, ...body } = ctx.body(creation);
    if (ctx.settings.plan === "free" && ctx.state(groupQuirks).onlyDefaultOnFree) throw refuse(403, "Forbidden");
    checkName(ctx, body.name);
    const members = runnersWith(ctx, runners);
    const repositoryIds = ctx.checkRepositoryIds(selected_repository_ids);
    const group = { ...GROUP_DEFAULTS, selected_workflows: [], ...body, id: ctx.nextId(), repositoryIds };
    applyQuirks(ctx, group);
    fleet(ctx).groups.push(group);
    move(members, group.id);
    return reply(201, format(ctx, group));
  }),
  route(`GET ${GROUP}`, access, (ctx) => format(ctx, groupInPath(ctx)), DERIVED),
  route(`PATCH ${GROUP}`, access, (ctx) => {
    const group = groupInPath(ctx);
    const body = ctx.body(changes);
    checkName(ctx, body.name, group);
    if (group.inherited && body.name !== group.name) throw refuse(409, "The enterprise owns the name of this group.");
    if (!group.workflow_restrictions_read_only) group.restricted_to_workflows = false;
    else if ("restricted_to_workflows" in body || "selected_workflows" in body) {
      throw refuse(409, "The enterprise sets the workflows of this group.");
    }
    Object.assign(group, body);
    applyQuirks(ctx, group);
    if (group.visibility !== "selected") group.repositoryIds = [];
    return format(ctx, group);
  }),
  route(`DELETE ${GROUP}`, access, (ctx) => {
    const group = groupInPath(ctx);
    const { groups, runners, hosted } = fleet(ctx);
    if (group.default || group.inherited) throw refuse(400, "A default or inherited group cannot be deleted.");
    if (inGroup(ctx, hosted).length > 0) throw refuse(422, "The group still has hosted runners.");
    move(inGroup(ctx, runners), DEFAULT_GROUP_ID);
    groups.splice(groups.indexOf(group), 1);
  }),

  ...selectionRoutes(GROUP, access, (ctx) => {
    const group = groupInPath(ctx);
    if (group.visibility !== "selected") throw refuse(409, "The visibility is not set to selected.");
    return group;
  }),

  route(`GET ${GROUP}/hosted-runners`, { ...access, only: "cloud" }, (ctx) =>
    ctx.counted("runners", inGroup(ctx, fleet(ctx).hosted), (runner) => formatHosted(ctx, runner)),
  ),
  route(
    `GET ${GROUP}/runners`,
    access,
    (ctx) => ctx.counted("runners", inGroup(ctx, fleet(ctx).runners), (runner) => runner),
    groupRunnersIntake,
  ),
  route(`PUT ${GROUP}/runners`, access, (ctx) => {
    const members = runnersWith(ctx, ctx.body(z.object({ runners: ids })).runners);
    move(inGroup(ctx, fleet(ctx).runners), DEFAULT_GROUP_ID);
    move(members, groupInPath(ctx).id);
  }),
  route(`PUT ${GROUP}/runners/{runner_id}`, access, (ctx) => move([runnerInPath(ctx)], groupInPath(ctx).id)),
  route(`DELETE ${GROUP}/runners/{runner_id}`, access, (ctx) =>
    move([found(inGroup(ctx, [runnerInPath(ctx)])[0])], DEFAULT_GROUP_ID),
  ),
];

import { z } from "zod";
import { type Context, type Json, type Route, type World } from "../../kit";
import { defineSwitch, found, getOrg, intake, refuse, route, slice, userNamed } from "../../kit";
import { type Team, childrenOf, directMembersOf, parentOf } from "../../model/teams";
import { guarded, hasExternalGroups } from "../plans";
import { TEAM, teamOf, visibleTeams } from "./access";

const access = { permission: "members:write" };

const creatorCounts = defineSwitch(
  "team-creator-blocks-link",
  "A team cannot be linked to a group while its creator is in it.",
);

export interface ExternalGroup {
  id: number;
  orgId: number;
  name: string;
  /** Logins. */
  members: string[];
  updated_at: string;
}

/** The identity provider makes and deletes groups, so no route does: change this slice. */
export const externalGroups = slice<ExternalGroup[]>(
  "externalGroups",
  () => [],
  (_, world) => {
    const seed = (id: number, name: string, prefix: string, length: number): void => {
      const members = Array.from({ length }, (_, i) => `${prefix}-${i + 1}`);
      addExternalGroup(world, { id, name, members });
    };
    seed(41, "Payments Engineers", "payments", 3);
    seed(42, "Billing Engineers", "billing", 2);
    seed(43, "Platform Engineers", "platform", 4);
    seed(77, "Interns", "intern", 1);
  },
);

export function addExternalGroup(world: World, given: Pick<ExternalGroup, "name"> & Partial<ExternalGroup>): number {
  const { id = world.nextId(), orgId = getOrg(world).id, members = [], name } = given;
  world.state(externalGroups).push({ id, orgId, name, members, updated_at: world.timestamp() });
  return id;
}

function orgGroups(ctx: Context): ExternalGroup[] {
  return ctx.state(externalGroups).filter((group) => group.orgId === ctx.org.id);
}

function linkableTeam(ctx: Context): Team {
  const team = teamOf(ctx);
  if (team.type === "enterprise") throw refuse(422, "This operation is not supported for enterprise teams.");
  const members = Object.keys(directMembersOf(ctx, team)).map(Number);
  if (team.hasUnknownMembers || members.some((id) => id !== team.creatorId || ctx.isOn(creatorCounts)))
    throw refuse(400, "This team cannot be externally managed since it has explicit members.");
  return team;
}

function format(ctx: Context, { id, name, updated_at }: ExternalGroup): Json {
  return {
    // The other dialect's documents give the id as a string, though requests take an integer.
    group_id: ctx.settings.dialect === "service" ? String(id) : id,
    group_name: name,
    updated_at: updated_at.replace("Z", "+00:00"),
  };
}

function formatInFull(ctx: Context, group: ExternalGroup, members: string[]): Json {
  return {
    ...format(ctx, group),
    teams: visibleTeams(ctx)
      .filter((team) => team.groupId === group.id)
      .map((team) => ({ team_id: team.id, team_name: team.name })),
    members: members.map((login) => ({
      member_id: userNamed(ctx, login).id,
      member_login: login,
      member_name: login,
      member_email: `${login}@example.com`,
    })),
  };
}

/** An empty list comes without its key. */
function formatList(ctx: Context, groups: ExternalGroup[]): Json {
  return groups.length > 0 ? { groups: groups.map((group) => format(ctx, group)) } : {};
}

const recorded = z.object({ group_id: z.coerce.number(), group_name: z.string(), updated_at: z.string().optional() });
const recordedList = z.object({ groups: z.array(recorded).nullish() });

const groupsIntake = intake(
  recordedList,
  (ctx, { groups }) => {
    for (const { group_id: id, group_name: name, updated_at = ctx.timestamp() } of groups ?? []) {
      const group = { id, orgId: ctx.org.id, name, members: [], updated_at: updated_at.replace("+00:00", "Z") };
      ctx.state(externalGroups).push(group);
    }
  },
  { covers: ["/external-group", "/teams/{team_slug}/external-groups"] },
);

/** The members are people, who are not copied. */
const groupIntake = intake(z.object({ teams: z.array(z.object({ team_id: z.number() })).nullish() }), (ctx, reply) => {
  const linked = visibleTeams(ctx).filter(({ id }) => reply.teams?.some(({ team_id }) => team_id === id));
  for (const team of linked) team.groupId = ctx.id("group_id");
});

const linkIntake = intake(
  recordedList,
  (ctx, { groups }) => {
    teamOf(ctx).groupId = groups?.[0]?.group_id ?? null;
  },
  {
    // The team has members of its own, so it cannot be linked. The reply does not say who they are.
    refused(ctx, status) {
      if (status === 400) teamOf(ctx).hasUnknownMembers = true;
    },
  },
);

export const externalGroupRoutes: Route[] = guarded(hasExternalGroups, [
  route(
    "GET /orgs/{org}/external-groups",
    access,
    (ctx) => {
      const part = ctx.query.get("display_name")?.toLowerCase() ?? "";
      const matches = orgGroups(ctx).filter((group) => group.name.toLowerCase().includes(part));
      return formatList(ctx, ctx.page(matches, { cursor: "page" }));
    },
    groupsIntake,
  ),

  route(
    "GET /orgs/{org}/external-group/{group_id}",
    access,
    (ctx) => {
      const group = found(orgGroups(ctx).find(({ id }) => id === ctx.id("group_id")));
      return formatInFull(ctx, group, ctx.page(group.members));
    },
    groupIntake,
  ),

  route(
    `GET ${TEAM}/external-groups`,
    access,
    (ctx) => {
      const { groupId } = linkableTeam(ctx);
      const linked = orgGroups(ctx).filter(({ id }) => id === groupId);
      return formatList(ctx, linked);
    },
    linkIntake,
  ),

  route(`PATCH ${TEAM}/external-groups`, access, (ctx) => {
    const team = linkableTeam(ctx);
    if (parentOf(ctx, team) ?? childrenOf(ctx, team)[0])
      throw refuse(400, "This team cannot be externally managed since it has a parent or child team.");
    const { group_id } = ctx.body(z.object({ group_id: z.int() }));
    const group = found(orgGroups(ctx).find(({ id }) => id === group_id));
    team.groupId = group.id;
    return formatInFull(ctx, group, group.members.slice(0, 30));
  }),

  route(`DELETE ${TEAM}/external-groups`, access, (ctx) => {
    linkableTeam(ctx).groupId = null;
  }),
]);

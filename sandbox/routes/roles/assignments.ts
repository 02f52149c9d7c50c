import { z } from "zod";
import { type Context, type Json, type Route, type User } from "../../kit";
import { findUser, formatUser, found, intake, invalid, route } from "../../kit";
import { addMember, orgRoleOf } from "../../model/people";
import { holdersOf, revokeAllRoles, rolesOf, setHolding } from "../../model/roles";
import { formatTeam, formatTeamSummary } from "../../model/team-format";
import { type Team, descendantsOf, directMembersOf, findTeam, teamById } from "../../model/teams";
import { keepUser, recordedUser } from "../access/invitations";
import { keepTeam, recordedTeam } from "../access/team-repositories";
import { ORG_ROLES, orgRoleAt } from "./org-roles";

const access = { permission: "members" };

function assignmentOf(isDirect: boolean, isInherited: boolean): string {
  return isInherited ? (isDirect ? "mixed" : "indirect") : "direct";
}

function assignedTeams(ctx: Context): Team[] {
  return holdersOf(ctx, ctx.org.id, orgRoleAt(ctx).id).teams.flatMap((id) => teamById(ctx, id) ?? []);
}

/** With the teams below those that were given the role. */
function listTeams(ctx: Context): Json[] {
  const direct = new Set(assignedTeams(ctx));
  const below = new Set([...direct].flatMap((team) => descendantsOf(ctx, team)));
  return ctx
    .page([...new Set([...direct, ...below])])
    .map((team) => ({ ...formatTeam(ctx, team), assignment: assignmentOf(direct.has(team), below.has(team)) }));
}

/** With the members of all those teams. */
function listUsers(ctx: Context): Json[] {
  const direct = new Set(holdersOf(ctx, ctx.org.id, orgRoleAt(ctx).id).users);
  const through = new Map<number, Set<Team>>();
  for (const team of assignedTeams(ctx)) {
    const members = [team, ...descendantsOf(ctx, team)].flatMap((each) => Object.keys(directMembersOf(ctx, each)));
    for (const id of members.map(Number)) through.set(id, (through.get(id) ?? new Set<Team>()).add(team));
  }
  const holders = [...new Set([...direct, ...through.keys()])].flatMap((id) => findUser(ctx, id) ?? []);
  return ctx.page(holders).map((user) => ({
    ...formatUser(ctx, user),
    assignment: assignmentOf(direct.has(user.id), through.has(user.id)),
    inherited_from: [...(through.get(user.id) ?? [])].map((team) => formatTeamSummary(ctx, team)),
  }));
}

const assignment = { assignment: z.string().optional() };
const isOwn = (holder: { assignment?: string }): boolean => holder.assignment !== "indirect";
const each = (ctx: Context): string[] => rolesOf(ctx, ctx.org.id).orgRoles.map(({ id }) => String(id));

const teamsIntake = intake(
  z.array(recordedTeam.extend(assignment)),
  (ctx, listed) => {
    for (const team of listed.filter(isOwn)) hold(ctx, "teams", keepTeam(ctx, team), true);
  },
  { each },
);

const usersIntake = intake(
  z.array(recordedUser.extend(assignment)),
  (ctx, listed) => {
    for (const id of listed.filter(isOwn).map((user) => keepUser(ctx, user))) {
      if (!orgRoleOf(ctx, ctx.org.id, id)) addMember(ctx, ctx.org.id, id);
      hold(ctx, "users", id, true);
    }
  },
  { each },
);

function hold(ctx: Context, sort: "teams" | "users", id: number, holds: boolean): void {
  setHolding(ctx, ctx.org.id, orgRoleAt(ctx).id, [sort, id], holds);
}

const teamOf = (ctx: Context): Team => found(findTeam(ctx, ctx.org.id, ctx.param("team_slug")));
const userOf = (ctx: Context): User => found(findUser(ctx, ctx.param("username")));

const TEAM = `${ORG_ROLES}/teams/{team_slug}`;
const USER = `${ORG_ROLES}/users/{username}`;

export const roleAssignmentRoutes: Route[] = [
  route(`GET ${ORG_ROLES}/{role_id}/teams`, access, listTeams, teamsIntake),
  route(`GET ${ORG_ROLES}/{role_id}/users`, access, listUsers, usersIntake),

  route(`PUT ${TEAM}/{role_id}`, access, (ctx) => hold(ctx, "teams", teamOf(ctx).id, true)),
  route(`DELETE ${TEAM}/{role_id}`, access, (ctx) => hold(ctx, "teams", teamOf(ctx).id, false)),
  route(`DELETE ${TEAM}`, access, (ctx) => revokeAllRoles(ctx, ctx.org.id, "teams", teamOf(ctx).id)),

  route(`PUT ${USER}/{role_id}`, access, (ctx) => {
    const { id } = userOf(ctx);
    if (!orgRoleOf(ctx, ctx.org.id, id)) throw invalid("user", "User is not a member of the organization", "custom");
    hold(ctx, "users", id, true);
  }),
  route(`DELETE ${USER}/{role_id}`, access, (ctx) => hold(ctx, "users", userOf(ctx).id, false)),
  route(`DELETE ${USER}`, access, (ctx) => revokeAllRoles(ctx, ctx.org.id, "users", userOf(ctx).id)),
];

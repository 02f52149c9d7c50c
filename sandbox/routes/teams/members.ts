import { z } from "zod";
import { type Context, type Json, type Route, type User, type World, accounts, defineSwitch } from "../../kit";
import { findOrg, findUser, formatUser, found, intake, nodeId, refuse, route } from "../../kit";
import { type OrgInvitation, inviteToOrg, onMemberAdded, onMemberRemoved, orgRoleOf } from "../../model/people";
import { pendingInvitationOf, pendingInvitationsOf } from "../../model/people";
import { type Team, type TeamRole, descendantsOf, directMembersOf, teamById, teamsIn } from "../../model/teams";
import { TEAM, alsoById, requireInviter, requireMaintainer, teamOf, visibleTeams } from "./access";

const access = { permission: "members" };
const teamRole = z.enum(["member", "maintainer"]);
const MEMBERSHIP = `${TEAM}/memberships/{username}`;

const plainLists = defineSwitch(
  "plain-team-members",
  "A team's member list lacks `role` and `inherited`, as it always does in the edition `server`.",
);
const promotes = defineSwitch("team-promotes-member", "A team that loses its last maintainer promotes a member.");

onMemberAdded((world, _orgId, userId, teamIds) => {
  for (const team of teamIds.flatMap((id) => teamById(world, id) ?? [])) {
    directMembersOf(world, team)[userId] = team.invitees?.[userId] ?? "member";
    Reflect.deleteProperty(team.invitees ?? {}, userId);
  }
});

onMemberRemoved((world, orgId, userId) => {
  for (const team of teamsIn(world, orgId)) Reflect.deleteProperty(directMembersOf(world, team), userId);
});

export interface Member {
  user: User;
  role: TeamRole;
  inherited: boolean;
}

/** With those of its descendants. An owner of the organization always reads as a maintainer. */
export function membersOfTeam(world: World, team: Team): Member[] {
  const direct = directMembersOf(world, team);
  const everyone = [team, ...descendantsOf(world, team)].flatMap((each) => Object.keys(directMembersOf(world, each)));
  const ids = [...new Set(everyone)].map(Number).sort((a, b) => a - b);
  return ids.flatMap((id) => {
    const user = findUser(world, id);
    const role = orgRoleOf(world, team.orgId, id) === "admin" ? "maintainer" : (direct[id] ?? "member");
    return user ? { user, role, inherited: !(id in direct) } : [];
  });
}

function formatMembership(ctx: Context, team: Team, user: User): Json {
  const url = ctx.url(`/organizations/${team.orgId}/team/${team.id}/memberships/${user.login}`);
  const member = membersOfTeam(ctx, team).find((each) => each.user.id === user.id);
  if (member) return { url, role: member.role, state: "active" };
  found(pendingInvitationOf(ctx, team.orgId, user.id)?.teamIds.find((id) => id === team.id));
  return { url, role: team.invitees?.[user.id] ?? "member", state: "pending" };
}

function formatInvitation(ctx: Context, { id, userId, email, role, teamIds, ...rest }: OrgInvitation): Json {
  return {
    id,
    node_id: nodeId("OrganizationInvitation", id),
    login: findUser(ctx, userId ?? NaN)?.login ?? null,
    email,
    role: role === "member" ? "direct_member" : role,
    created_at: rest.created_at,
    inviter: formatUser(ctx, findUser(ctx, rest.inviterId) ?? ctx.user),
    team_count: teamIds.length,
    invitation_teams_url: ctx.url(`/organizations/${ctx.org.id}/invitations/${id}/teams`),
  };
}

function editableTeam(ctx: Context): Team {
  const team = requireMaintainer(ctx, teamOf(ctx));
  if (team.groupId === null && !team.ldap_dn) return team;
  throw refuse(403, "This team is synchronized with an identity provider, so its membership cannot be changed.");
}

const userOf = (ctx: Context): User => found(findUser(ctx, ctx.param("username")));

const recorded = z.object({
  id: z.number(),
  login: z.string(),
  role: teamRole.optional(),
  inherited: z.boolean().optional(),
});

const slugs = (ctx: Context): string[] => visibleTeams(ctx).map(({ slug }) => slug);

const membersIntake = intake(
  z.array(recorded),
  (ctx, listed) => {
    const team = teamOf(ctx);
    const members = directMembersOf(ctx, team);
    for (const { id, login, role, inherited } of listed) {
      if (!findUser(ctx, id)) ctx.state(accounts).users.push({ id, login, ...ctx.stamps() });
      if (inherited === undefined) team.hasPlainMemberList = true;
      if (inherited) continue;
      members[id] = ctx.query.get("role") === "maintainer" ? "maintainer" : (role ?? members[id] ?? "member");
    }
  },
  { each: slugs },
);

const invitationsIntake = intake(z.array(z.object({ id: z.number() })), (ctx, listed) => {
  const ids = new Set(listed.map(({ id }) => id));
  const { id: teamId } = teamOf(ctx);
  for (const { id, teamIds } of pendingInvitationsOf(ctx, ctx.org.id)) {
    if (ids.has(id) && !teamIds.includes(teamId)) teamIds.push(teamId);
  }
});

const membershipIntake = intake(z.object({ role: teamRole, state: z.string() }), (ctx, { role, state }) => {
  if (state === "pending") (teamOf(ctx).invitees ??= {})[userOf(ctx).id] = role;
});

export const teamMemberRoutes: Route[] = alsoById([
  route(
    `GET ${TEAM}/members`,
    access,
    (ctx) => {
      const team = teamOf(ctx);
      const filter = ctx.filters(z.object({ role: z.enum([...teamRole.options, "all"]).default("all") }));
      const isPlain = ctx.isOn(plainLists) || ctx.settings.edition === "server" || team.hasPlainMemberList === true;
      const members = membersOfTeam(ctx, team).filter(({ role }) => [role, "all"].includes(filter.role));
      return ctx.page(members).map(({ user, ...more }) => ({ ...formatUser(ctx, user), ...(!isPlain && more) }));
    },
    membersIntake,
  ),

  route(
    `GET ${TEAM}/invitations`,
    { ...access, only: "cloud" },
    (ctx) => {
      const { id } = teamOf(ctx);
      const invitations = pendingInvitationsOf(ctx, ctx.org.id).filter(({ teamIds }) => teamIds.includes(id));
      return ctx.page(invitations).map((each) => formatInvitation(ctx, each));
    },
    invitationsIntake,
  ),

  route(`GET ${MEMBERSHIP}`, access, (ctx) => formatMembership(ctx, teamOf(ctx), userOf(ctx)), membershipIntake),

  // Someone who is not in the organization is invited to it.
  route(`PUT ${MEMBERSHIP}`, access, (ctx) => {
    const team = editableTeam(ctx);
    if (findOrg(ctx, ctx.param("username"))) throw refuse(422, "Cannot add an organization as a member.");
    const user = userOf(ctx);
    const { role } = ctx.body(z.object({ role: teamRole.default("member") }));
    if (orgRoleOf(ctx, team.orgId, user.id)) directMembersOf(ctx, team)[user.id] = role;
    else {
      requireInviter(ctx);
      (team.invitees ??= {})[user.id] = role;
      inviteToOrg(ctx, team.orgId, user.id, { inviterId: ctx.user.id, teamIds: [team.id] });
    }
    return formatMembership(ctx, team, user);
  }),

  // The invitation to the organization stays.
  route(`DELETE ${MEMBERSHIP}`, access, (ctx) => {
    const team = editableTeam(ctx);
    const { id } = userOf(ctx);
    const members = directMembersOf(ctx, team);
    const wasMaintainer = members[id] === "maintainer";
    for (const roles of [members, team.invitees ?? {}]) Reflect.deleteProperty(roles, id);
    const invitation = pendingInvitationOf(ctx, team.orgId, id);
    if (invitation) invitation.teamIds = invitation.teamIds.filter((each) => each !== team.id);
    const [heir] = Object.keys(members);
    const isOrphaned = wasMaintainer && !Object.values(members).includes("maintainer");
    if (heir && isOrphaned && ctx.isOn(promotes)) members[Number(heir)] = "maintainer";
  }),
]);

import { z } from "zod";
import { ANYONE, type Context, DERIVED, type Json, type Route, TOKENS, type User, accounts } from "../../kit";
import { defineSwitch, findOrg, findUser, formatOrg, formatUser, found, intake, invalid } from "../../kit";
import { notFound, redirect, refuse, route } from "../../kit";
import { acceptInvitation, addMember, cancelInvitation, failureOf, inviteToOrg, membersOf } from "../../model/people";
import { orgRoleOf, pendingInvitationOf, people, removeMember, rosterOf } from "../../model/people";
import { READ, WRITE, requireOtherOwner, requireOwner, seesConcealed, standingOf, twoFactorFilter } from "./standing";

const fixedRole = defineSwitch("invitationKeepsRole", "Setting a pending membership does not change its role.");
const lapsedBlocks = defineSwitch("lapsedInvitationBlocks", "A lapsed invitation must be deleted before a new one.");

const LAST_OWNER = "You can't remove or demote the last owner of this organization.";
const USERS = TOKENS.filter((sort) => sort !== "installation");

export const userInPath = (ctx: Context): User => found(findUser(ctx, ctx.param("username")));

function formatMembership(ctx: Context, user: User): Json {
  const member = rosterOf(ctx, ctx.org.id).members[user.id];
  const { role } = found(member ?? pendingInvitationOf(ctx, ctx.org.id, user.id));
  const organization_url = ctx.url(`/orgs/${ctx.org.login}`);
  return {
    url: `${organization_url}/memberships/${user.login}`,
    state: member ? "active" : "pending",
    role,
    direct_membership: !member?.isIndirect,
    enterprise_teams_providing_indirect_membership: member?.enterpriseTeams ?? [],
    organization_url,
    organization: formatOrg(ctx, ctx.org),
    user: formatUser(ctx, user),
  };
}

function listMembers(ctx: Context): Json[] {
  const { role } = ctx.filters(z.object({ role: z.enum(["all", "admin", "member"]).default("all") }));
  const [isWanted, seesAll] = [twoFactorFilter(ctx), seesConcealed(ctx)];
  const listed = membersOf(ctx, ctx.org.id).filter(
    (each) => (seesAll || each.isPublic) && (role === "all" || each.role === role) && isWanted(each),
  );
  return ctx.page(listed).map(({ user }) => formatUser(ctx, user));
}

function setMembership(ctx: Context): Json {
  requireOwner(ctx, "add or update an organization membership");
  const { role } = ctx.body(z.object({ role: z.enum(["admin", "member"]).default("member") }));
  if (findOrg(ctx, ctx.param("username"))) throw invalid("user", "An organization cannot be a member.");
  const [user, orgId] = [userInPath(ctx), ctx.org.id];
  if (orgRoleOf(ctx, orgId, user.id)) {
    if (role === "member") requireOtherOwner(ctx, user, LAST_OWNER);
    addMember(ctx, orgId, user.id, role);
    return formatMembership(ctx, user);
  }
  const hasLapsed = rosterOf(ctx, orgId).invitations.some((each) => each.userId === user.id && failureOf(ctx, each));
  if (hasLapsed && ctx.isOn(lapsedBlocks)) throw invalid("user", "An earlier invitation has failed.");
  const keepsRole = ctx.isOn(fixedRole) && pendingInvitationOf(ctx, orgId, user.id);
  inviteToOrg(ctx, orgId, user.id, { inviterId: ctx.user.id, role: keepsRole ? undefined : role });
  return formatMembership(ctx, user);
}

function remove(ctx: Context, user: User): void {
  requireOtherOwner(ctx, user, LAST_OWNER);
  removeMember(ctx, ctx.org.id, user.id);
}

const membersIntake = intake(
  z.array(z.object({ id: z.number(), login: z.string() })),
  (ctx, listed) => {
    const { members } = (ctx.state(people)[ctx.org.id] ??= { members: {}, invitations: [] });
    for (const user of listed) {
      if (!findUser(ctx, user.id)) ctx.state(accounts).users.push({ ...user, ...ctx.oldStamps() });
      const member = (members[user.id] ??= { role: "member" });
      if (ctx.query.get("role") === "admin") member.role = "admin";
    }
  },
  { covers: ["/memberships"] },
);

const membershipIntake = intake(
  z.object({
    user: z.object({ id: z.number() }).nullish(),
    direct_membership: z.boolean().default(true),
    enterprise_teams_providing_indirect_membership: z.array(z.string()).default([]),
  }),
  (ctx, { user, direct_membership, enterprise_teams_providing_indirect_membership: enterpriseTeams }) => {
    const member = ctx.state(people)[ctx.org.id]?.members[user?.id ?? NaN];
    if (member && enterpriseTeams.length > 0)
      Object.assign(member, { enterpriseTeams, isIndirect: !direct_membership });
  },
);

export const memberRoutes: Route[] = [
  route("GET /orgs/{org}/members", { takes: ANYONE }, listMembers, membersIntake),

  route(
    "GET /orgs/{org}/members/{username}",
    { takes: ANYONE },
    (ctx) => {
      const user = userInPath(ctx);
      if (!seesConcealed(ctx)) return redirect(ctx.url(`/orgs/${ctx.org.login}/public_members/${user.login}`));
      found(orgRoleOf(ctx, ctx.org.id, user.id));
      return undefined;
    },
    DERIVED,
  ),

  route("GET /orgs/{org}/public_members/{username}", { takes: ANYONE }, (ctx) => {
    if (!rosterOf(ctx, ctx.org.id).members[userInPath(ctx).id]?.isPublic) throw notFound();
  }),

  route("DELETE /orgs/{org}/members/{username}", WRITE, (ctx) => {
    requireOwner(ctx, "remove an organization member");
    remove(ctx, userInPath(ctx));
  }),

  route(
    "GET /orgs/{org}/memberships/{username}",
    READ,
    (ctx) => {
      if (!standingOf(ctx))
        throw refuse(403, `You must be a member of ${ctx.org.login} to see membership information.`);
      return formatMembership(ctx, userInPath(ctx));
    },
    membershipIntake,
  ),

  route("PUT /orgs/{org}/memberships/{username}", WRITE, setMembership),

  route("DELETE /orgs/{org}/memberships/{username}", WRITE, (ctx) => {
    requireOwner(ctx, "remove an organization membership");
    const user = userInPath(ctx);
    if (orgRoleOf(ctx, ctx.org.id, user.id)) remove(ctx, user);
    else cancelInvitation(ctx, ctx.org.id, found(pendingInvitationOf(ctx, ctx.org.id, user.id)).id);
  }),

  route("GET /user/memberships/orgs/{org}", { ...READ, takes: USERS }, (ctx) => formatMembership(ctx, ctx.user)),

  route("PATCH /user/memberships/orgs/{org}", { ...WRITE, takes: USERS }, (ctx) => {
    ctx.body(z.object({ state: z.literal("active") }));
    acceptInvitation(ctx, ctx.org.id, ctx.user.id);
    return formatMembership(ctx, ctx.user);
  }),
];

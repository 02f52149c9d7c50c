import { z } from "zod";
import { type Access, type Context, type Intake, type Json, type Route, accounts, defineSwitch } from "../../kit";
import { findUser, formatUser, found, intake, invalid, nodeId, notFound, reply, route } from "../../kit";
import { type OrgInvitation, acceptInvitation, cancelInvitation, failureOf, orgRoleOf } from "../../model/people";
import { pendingInvitationOf, pendingInvitationsOf, people, rosterOf, storeInvitation } from "../../model/people";
import { teamById } from "../../model/teams";
import { mayAdminister } from "./standing";

const lapsedStays = defineSwitch("lapsedInvitationStays", "Deleting a lapsed invitation answers 404.");

const access: Access = { permission: "members", only: "cloud" };

const spelt = (role: OrgInvitation["role"]): string => (role === "member" ? "direct_member" : role);

function roleFrom(role: string): OrgInvitation["role"] {
  if (role === "admin") return role;
  return role.endsWith("_manager") ? "billing_manager" : "member";
}

export function formatOrgInvitation(ctx: Context, invitation: OrgInvitation): Json {
  const { id, userId, email, role, inviterId, teamIds, created_at } = invitation;
  const failure = failureOf(ctx, invitation);
  return {
    id,
    node_id: nodeId("OrganizationInvitation", id),
    login: findUser(ctx, userId ?? NaN)?.login ?? null,
    email,
    role: spelt(role),
    created_at,
    failed_at: failure?.at ?? null,
    failed_reason: failure?.reason ?? null,
    inviter: formatUser(ctx, findUser(ctx, inviterId) ?? ctx.user),
    team_count: teamIds.length,
    invitation_teams_url: ctx.url(`/organizations/${ctx.org.id}/invitations/${id}/teams`),
    invitation_source: "member",
  };
}

/** Anyone but an owner gets a 404. */
function invitationsOf(ctx: Context): OrgInvitation[] {
  if (!mayAdminister(ctx)) throw notFound();
  return rosterOf(ctx, ctx.org.id).invitations;
}

const newInvitation = z.object({
  invitee_id: z.int().optional(),
  email: z.email().optional(),
  role: z.enum(["admin", "direct_member", "billing_manager", "reinstate"]).default("direct_member"),
  team_ids: z.array(z.int()).default([]),
});

function invite(ctx: Context): OrgInvitation {
  if (!mayAdminister(ctx)) throw notFound();
  const { invitee_id: userId = null, email = null, role, team_ids: teamIds } = ctx.body(newInvitation);
  const orgId = ctx.org.id;
  if ((userId === null) === (email === null)) throw invalid("invitee_id", "Give either invitee_id or email.");
  if (userId !== null && !findUser(ctx, userId)) throw invalid("invitee_id", "The user does not exist.");
  if (userId !== null && orgRoleOf(ctx, orgId, userId)) throw invalid("data", "Invitee is already a part of this org");
  if (teamIds.some((id) => teamById(ctx, id)?.orgId !== orgId)) throw invalid("team_ids", "A team does not exist.");
  const pending =
    userId === null
      ? pendingInvitationsOf(ctx, orgId).find((each) => each.email === email)
      : pendingInvitationOf(ctx, orgId, userId);
  const options = { inviterId: ctx.user.id, role: roleFrom(role), teamIds };
  const invitation = pending ?? storeInvitation(ctx, orgId, { userId, email }, options);
  if (userId !== null && ctx.settings.acceptInvitations) acceptInvitation(ctx, orgId, userId);
  return invitation;
}

const invitationReply = z.object({
  id: z.number(),
  login: z.string().nullish(),
  role: z.string(),
  created_at: z.string(),
  failed_at: z.string().nullish(),
  failed_reason: z.string().nullish(),
  inviter: z.object({ id: z.number() }).nullish(),
});

/** Email addresses stay out of a copy. */
const invitationsIntake = (): Intake =>
  intake(z.array(invitationReply), (ctx, listed) => {
    const { invitations } = (ctx.state(people)[ctx.org.id] ??= { members: {}, invitations: [] });
    for (const { id, login, role, created_at, failed_at, failed_reason, inviter } of listed) {
      // The reply gives no user id. An account that the copy has not read gets one of the copy's own.
      if (login && !findUser(ctx, login))
        ctx.state(accounts).users.push({ id: ctx.nextId(), login, ...ctx.oldStamps() });
      const userId = login ? (findUser(ctx, login)?.id ?? null) : null;
      const failure = failed_at ? { at: failed_at, reason: failed_reason ?? "" } : undefined;
      const inviterId = inviter?.id ?? 0;
      invitations.push({ id, userId, email: null, role: roleFrom(role), inviterId, teamIds: [], created_at, failure });
    }
  });

export const invitationRoutes: Route[] = [
  route(
    "GET /orgs/{org}/invitations",
    access,
    (ctx) => {
      const role = ctx.query.get("role") ?? "all";
      const pending = invitationsOf(ctx).filter(
        (each) => !failureOf(ctx, each) && ["all", spelt(each.role)].includes(role),
      );
      return ctx.page(pending).map((each) => formatOrgInvitation(ctx, each));
    },
    invitationsIntake(),
  ),

  route(
    "GET /orgs/{org}/failed_invitations",
    access,
    (ctx) => {
      const failed = invitationsOf(ctx).filter((each) => failureOf(ctx, each));
      return ctx.page(failed).map((each) => formatOrgInvitation(ctx, each));
    },
    invitationsIntake(),
  ),

  route("POST /orgs/{org}/invitations", access, (ctx) => reply(201, formatOrgInvitation(ctx, invite(ctx)))),

  route("DELETE /orgs/{org}/invitations/{invitation_id}", access, (ctx) => {
    const invitation = found(invitationsOf(ctx).find(({ id }) => id === ctx.id("invitation_id")));
    if (failureOf(ctx, invitation) && ctx.isOn(lapsedStays)) throw notFound();
    cancelInvitation(ctx, ctx.org.id, invitation.id);
  }),
];

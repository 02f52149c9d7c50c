import { z } from "zod";
import { type Context, type Json, type Repository, type Route, type World } from "../../kit";
import { accounts, findUser, formatRepository, formatUser, found, fullName, intake, invalid } from "../../kit";
import { nodeId, repositoryById, route } from "../../kit";
import { BASE_ROLES, type RepoInvitation, editGrants, grantUser, grants, grantsOn } from "../../model/access";
import { baseOn } from "./roles";

const ALL = "/repos/{owner}/{repo}/invitations";
const access = { permission: "administration" };
const DAY_MS = 24 * 3600 * 1000;
const DAILY_LIMIT = 50;

function hasLapsed(world: World, { expired, created_at }: RepoInvitation): boolean {
  return expired === true || Date.parse(created_at) + 7 * DAY_MS <= world.now();
}

/** An invitation that exists gets the role, but no new life if it has lapsed. */
export function invite(ctx: Context, userId: number, role: string): RepoInvitation {
  const { invitations } = editGrants(ctx, ctx.repo);
  const known = invitations.find((each) => each.userId === userId);
  if (known) return Object.assign(known, { role });
  if (invitations.filter(({ created_at }) => created_at > ctx.timestamp(-DAY_MS)).length >= DAILY_LIMIT) {
    throw invalid("data", "Over invitation rate limit", "unprocessable");
  }
  const invitation = { id: ctx.nextId(), userId, inviterId: ctx.user.id, role, created_at: ctx.timestamp() };
  invitations.push(invitation);
  return invitation;
}

export function formatInvitation(ctx: Context, repo: Repository, invitation: RepoInvitation): Json {
  const { id, userId, inviterId, role, created_at } = invitation;
  const [invitee, inviter] = [userId, inviterId].map((each) => findUser(ctx, each));
  return {
    id,
    node_id: nodeId("RepositoryInvitation", id),
    repository: formatRepository(ctx, repo),
    invitee: invitee ? formatUser(ctx, invitee) : null,
    inviter: inviter ? formatUser(ctx, inviter) : null,
    permissions: baseOn(ctx, repo, role),
    created_at,
    expired: hasLapsed(ctx, invitation),
    url: ctx.url(`/user/repository_invitations/${id}`),
    html_url: ctx.webUrl(`/${fullName(ctx, repo)}/invitations`),
  };
}

export const recordedUser = z.object({ id: z.number(), login: z.string() });

/** The id that the copy has for a user of a recorded reply. */
export function keepUser(ctx: Context, user: z.infer<typeof recordedUser>): number {
  if (!findUser(ctx, user.id)) ctx.state(accounts).users.push({ id: user.id, login: user.login, ...ctx.oldStamps() });
  return user.id;
}

const recorded = z.object({
  id: z.number(),
  invitee: recordedUser.nullable(),
  inviter: recordedUser.nullable(),
  permissions: z.string(),
  created_at: z.string(),
  expired: z.boolean().optional(),
});

const invitationsIntake = intake(z.array(recorded), (ctx, listed) => {
  editGrants(ctx, ctx.repo).invitations = listed.flatMap(({ invitee, inviter, permissions: role, ...rest }) =>
    invitee ? { ...rest, role, userId: keepUser(ctx, invitee), inviterId: inviter ? keepUser(ctx, inviter) : 0 } : [],
  );
});

function invitationOf(ctx: Context): RepoInvitation {
  return found(grantsOn(ctx, ctx.repo).invitations.find(({ id }) => id === ctx.id("invitation_id")));
}

function cancel(ctx: Context, repo: Repository, invitation: RepoInvitation): void {
  const { invitations } = editGrants(ctx, repo);
  invitations.splice(invitations.indexOf(invitation), 1);
}

/** The caller's invitations that can still be accepted. */
function received(ctx: Context): { repo: Repository; invitation: RepoInvitation }[] {
  return Object.entries(ctx.state(grants)).flatMap(([id, { invitations }]) => {
    const repo = repositoryById(ctx, Number(id));
    const invitation = invitations.find((each) => each.userId === ctx.user.id && !hasLapsed(ctx, each));
    return repo && invitation ? { repo, invitation } : [];
  });
}

function receivedOne(ctx: Context): { repo: Repository; invitation: RepoInvitation } {
  return found(received(ctx).find(({ invitation }) => invitation.id === ctx.id("invitation_id")));
}

export const repositoryInvitationRoutes: Route[] = [
  route(
    `GET ${ALL}`,
    access,
    (ctx) => ctx.page(grantsOn(ctx, ctx.repo).invitations).map((each) => formatInvitation(ctx, ctx.repo, each)),
    invitationsIntake,
  ),

  route(`PATCH ${ALL}/{invitation_id}`, access, (ctx) => {
    const invitation = invitationOf(ctx);
    invitation.role = ctx.body(z.object({ permissions: z.enum(BASE_ROLES).optional() })).permissions ?? invitation.role;
    return formatInvitation(ctx, ctx.repo, invitation);
  }),

  route(`DELETE ${ALL}/{invitation_id}`, access, (ctx) => cancel(ctx, ctx.repo, invitationOf(ctx))),

  route("GET /user/repository_invitations", {}, (ctx) =>
    ctx.page(received(ctx)).map(({ repo, invitation }) => formatInvitation(ctx, repo, invitation)),
  ),

  route("PATCH /user/repository_invitations/{invitation_id}", {}, (ctx) => {
    const { repo, invitation } = receivedOne(ctx);
    grantUser(ctx, repo, invitation.userId, invitation.role);
  }),

  route("DELETE /user/repository_invitations/{invitation_id}", {}, (ctx) => {
    const { repo, invitation } = receivedOne(ctx);
    cancel(ctx, repo, invitation);
  }),
];

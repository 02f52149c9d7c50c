import { invalid } from "../core/reply";
import { type World, slice } from "../core/state";
import { ADMIN, type User, findUser } from "./accounts";

export { type OrgSettings, orgSettingsOf } from "./org-settings";

export type OrgRole = "admin" | "member";

export interface Membership {
  role: OrgRole;
  /** Default: `secure`. */
  twoFactor?: "secure" | "insecure" | "disabled";
  /** Whether those outside the organization can see it. */
  isPublic?: boolean;
  /** The slugs of the enterprise teams that also make this person a member. */
  enterpriseTeams?: string[];
  /** Only those teams do. */
  isIndirect?: boolean;
}

export interface OrgInvitation {
  id: number;
  /** `null` for one that went to an email address. */
  userId: number | null;
  email: string | null;
  role: OrgRole | "billing_manager";
  inviterId: number;
  /** The teams that the person joins on accepting. */
  teamIds: number[];
  created_at: string;
  /** Only a copy stores these. Others fail by the clock. */
  failure?: { at: string; reason: string };
}

export interface Roster {
  members: Record<number, Membership>;
  invitations: OrgInvitation[];
}

/** By the organization's id. */
export const people = slice<Record<number, Roster>>("people", () => ({}));

const INVITATION_LIFETIME_MS = 7 * 24 * 3600 * 1000;

/** An organization that nobody has changed has the sandbox's administrator as its one owner. */
export function rosterOf(world: World, orgId: number): Roster {
  const stored = world.state(people)[orgId];
  if (stored) return stored;
  const admin = findUser(world, ADMIN);
  return { members: admin ? { [admin.id]: { role: "admin" } } : {}, invitations: [] };
}

/** Like `rosterOf`, for a change in place. */
export function editRoster(world: World, orgId: number): Roster {
  return (world.state(people)[orgId] ??= rosterOf(world, orgId));
}

/** Nothing for someone who is only invited, or an outside collaborator. */
export function orgRoleOf(world: World, orgId: number, userId: number): OrgRole | undefined {
  return rosterOf(world, orgId).members[userId]?.role;
}

export function membersOf(world: World, orgId: number): (Membership & { user: User })[] {
  return Object.entries(rosterOf(world, orgId).members).flatMap(([id, membership]) => {
    const user = findUser(world, Number(id));
    return user ? [{ ...membership, user }] : [];
  });
}

type MemberListener = (world: World, orgId: number, userId: number) => void;
type JoinListener = (world: World, orgId: number, userId: number, teamIds: number[]) => void;
const joinListeners: JoinListener[] = [];
const removalListeners: MemberListener[] = [];

/** Lets an area act when someone joins. `teamIds` are the teams that the invitation was for. */
export function onMemberAdded(listener: JoinListener): void {
  joinListeners.push(listener);
}

/** Lets an area drop what a person had as a member. */
export function onMemberRemoved(listener: MemberListener): void {
  removalListeners.push(listener);
}

/** Makes the person a member at once, or changes the role. This uses up a pending invitation. */
export function addMember(world: World, orgId: number, userId: number, role: OrgRole = "member"): Membership {
  const roster = editRoster(world, orgId);
  const known = roster.members[userId];
  if (known) return Object.assign(known, { role, isIndirect: undefined });
  const invitation = pendingInvitationOf(world, orgId, userId);
  if (invitation) cancelInvitation(world, orgId, invitation.id);
  const membership = (roster.members[userId] = { role });
  for (const listener of joinListeners) listener(world, orgId, userId, invitation?.teamIds ?? []);
  return membership;
}

/** Also ends the invitations that the person sent. Membership through an enterprise team stays. */
export function removeMember(world: World, orgId: number, userId: number): void {
  const roster = editRoster(world, orgId);
  const membership = roster.members[userId];
  if (!membership) return;
  if (membership.enterpriseTeams?.length) return void Object.assign(membership, { role: "member", isIndirect: true });
  Reflect.deleteProperty(roster.members, userId);
  roster.invitations = roster.invitations.filter(({ inviterId }) => inviterId !== userId);
  for (const listener of removalListeners) listener(world, orgId, userId);
}

export function failureOf(world: World, { failure, created_at }: OrgInvitation): OrgInvitation["failure"] {
  const leftMs = Date.parse(created_at) + INVITATION_LIFETIME_MS - world.now();
  if (failure ?? leftMs > 0) return failure;
  return { at: world.timestamp(leftMs), reason: "Invitation expired. User did not accept this invite for 7 days" };
}

export function pendingInvitationsOf(world: World, orgId: number): OrgInvitation[] {
  return rosterOf(world, orgId).invitations.filter((each) => !failureOf(world, each));
}

export function pendingInvitationOf(world: World, orgId: number, userId: number): OrgInvitation | undefined {
  return rosterOf(world, orgId).invitations.find((each) => each.userId === userId && !failureOf(world, each));
}

export function cancelInvitation(world: World, orgId: number, id: number): void {
  const roster = editRoster(world, orgId);
  roster.invitations = roster.invitations.filter((each) => each.id !== id);
}

export interface InvitationOptions {
  inviterId: number;
  /** Default: that of a pending invitation, or `member`. */
  role?: OrgInvitation["role"];
  teamIds?: number[];
}

const DAY_MS = 24 * 3600 * 1000;

export function storeInvitation(
  world: World,
  orgId: number,
  invitee: Pick<OrgInvitation, "userId" | "email">,
  { inviterId, role = "member", teamIds = [] }: InvitationOptions,
): OrgInvitation {
  const { invitations } = editRoster(world, orgId);
  const since = world.timestamp(-DAY_MS);
  const limit = world.settings.plan === "free" ? 50 : 500;
  const isWaiting = !world.settings.acceptInvitations && world.settings.edition !== "server";
  if (isWaiting && invitations.filter(({ created_at }) => created_at > since).length >= limit)
    throw invalid("data", "Over invitation rate limit", "unprocessable");
  const invitation = { id: world.nextId(), ...invitee, role, inviterId, teamIds, created_at: world.timestamp() };
  invitations.push(invitation);
  return invitation;
}

/**
 * Invites someone who is no member, or adds to the pending invitation. The person joins at once on GitHub Enterprise
 * Server, which has no invitations, and with the option `acceptInvitations`.
 */
export function inviteToOrg(
  world: World,
  orgId: number,
  userId: number,
  options: InvitationOptions,
): "active" | "pending" {
  if (orgRoleOf(world, orgId, userId)) return "active";
  const invitation =
    pendingInvitationOf(world, orgId, userId) ?? storeInvitation(world, orgId, { userId, email: null }, options);
  invitation.role = options.role ?? invitation.role;
  invitation.teamIds = [...new Set([...invitation.teamIds, ...(options.teamIds ?? [])])];
  if (!world.settings.acceptInvitations && world.settings.edition !== "server") return "pending";
  acceptInvitation(world, orgId, userId);
  return "active";
}

/** Whether there was one to accept. A billing manager does not become a member. */
export function acceptInvitation(world: World, orgId: number, userId: number): boolean {
  const invitation = pendingInvitationOf(world, orgId, userId);
  if (invitation?.role === "billing_manager") cancelInvitation(world, orgId, invitation.id);
  else if (invitation) addMember(world, orgId, userId, invitation.role);
  return invitation !== undefined;
}

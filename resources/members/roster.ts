// Who belongs to an organization, or is invited to it. All kinds of a run share these reads.
import { z } from "zod";
import { hasStatus, unless } from "../../api/errors";
import { path } from "../../api/path";
import { lacksEdition } from "../../provider/access";
import { defineCollection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import { markPartial } from "../../provider/recorder";
import type { Referred } from "../../provider/referent";
import { membershipPath, membershipReply, ONLY_PUBLIC, seesAllMembers } from "./memberships";
import { userReply, users } from "./users";

export interface Person extends Referred {
  role: "owner" | "member";
  /** The invitation has not been accepted yet. */
  isInvited: boolean;
}

// The list gives no roles. Owners are taken from all members, so that one whose role changes meanwhile is not missed.
const memberList = defineCollection(userReply, ({ org }, role: "all" | "admin") => ({
  path: path`/orgs/${org}/members`,
  query: { role },
  keyOf: ({ id }) => String(id),
}));

const invitationReply = z.object({ id: z.number(), login: z.string().nullish(), role: z.string() });

/** An invitation to an email address has no login. */
const invitationList = defineCollection(invitationReply, ({ org }) => ({
  path: path`/orgs/${org}/invitations`,
  keyOf: ({ id, login }) => login?.toLowerCase() ?? `#${id}`,
}));

const failedList = defineCollection(invitationReply, ({ org }) => ({
  path: path`/orgs/${org}/failed_invitations`,
  keyOf: ({ id }) => String(id),
}));

const INVITED_AS: Record<string, Person["role"] | undefined> = { admin: "owner", direct_member: "member" };
const NO_INVITATIONS_SHOWN = "The credential cannot see invitations, which takes an owner's.";

/** The user whose credential this is. An App's installation has none. */
export function callerOf(context: Context): Promise<Referred | undefined> {
  if (context.api.credentialType === "app") return Promise.resolve(undefined);
  return context.once("the caller", () => unless([403, 404], context.api.get("/user", userReply)));
}

/** Why the list of members may lack some, if it may. */
export function whyMembersHidden(context: Context): Promise<string | undefined> {
  const { api, org } = context;
  return context.once(`sight of the members of ${org.toLowerCase()}`, async () => {
    const [owner] = await memberList(context, "admin").seen();
    if (await seesAllMembers(api, org, owner?.name)) return undefined;
    markPartial(api, { path: path`/orgs/${org}/members`, label: "members", owner: org, reason: ONLY_PUBLIC });
    return ONLY_PUBLIC;
  });
}

/** GitHub Enterprise Server and organizations with managed users have no invitations. */
function invitationSight(context: Context): Promise<"shown" | "hidden" | "none"> {
  return context.once(`sight of the invitations of ${context.org.toLowerCase()}`, async () => {
    const owners = await memberList(context, "admin").all();
    if (lacksEdition(context.api, "cloud")) return "none";
    try {
      await invitationList(context).seen();
      return "shown";
    } catch (error) {
      if (hasStatus(error, 403)) return "hidden";
      if (!hasStatus(error, 404)) throw error;
      const caller = await callerOf(context);
      return caller && !owners.some(({ id }) => id === caller.id) ? "hidden" : "none";
    }
  });
}

export async function whyInvitationsHidden(context: Context): Promise<string | undefined> {
  return (await invitationSight(context)) === "hidden" ? NO_INVITATIONS_SHOWN : undefined;
}

/** Without those who are only invited. See `whyMembersHidden`. */
export async function membersOf(context: Context): Promise<Person[]> {
  const [all, owners] = await Promise.all([memberList(context, "all").all(), memberList(context, "admin").all()]);
  const ownerIds = new Set(owners.map(({ id }) => id));
  for (const user of all) users.learn?.(user, context);
  return all.map((user) => ({ ...user, role: ownerIds.has(user.id) ? "owner" : "member", isInvited: false }));
}

/** Those with a pending invitation to be a member or an owner. An invitation has no user id, so each costs a request. */
export async function inviteesOf(context: Context): Promise<Person[]> {
  if ((await invitationSight(context)) !== "shown") return [];
  const invitees = (await invitationList(context).all()).map(async ({ login, role: invitedAs }): Promise<Person[]> => {
    const role = INVITED_AS[invitedAs];
    const user = role && login ? await users.find?.(login, context, {}) : undefined;
    return user && role && !(await memberOf(context, user.id)) ? [{ ...user, role, isInvited: true }] : [];
  });
  return (await Promise.all(invitees)).flat();
}

/** How many invitations to join `inviteesOf` leaves out: those to an email address, and those that restore a former role. */
export async function countOtherInvitations(context: Context): Promise<number> {
  if ((await invitationSight(context)) !== "shown") return 0;
  const all = await invitationList(context).all();
  return all.filter(({ login, role }) => role !== "billing_manager" && !(login && INVITED_AS[role])).length;
}

/** For a run that spares reads. Nothing if only the listings can tell. */
async function readAlone(context: Context, userId: number): Promise<{ member?: Person } | undefined> {
  const user = (await context.isAmongFew("members", userId)) && (await users.find?.(userId, context, {}));
  if (!user) return undefined;
  const address = membershipPath(context.org, user.name);
  const told = await context.shared(address, () =>
    unless(
      [403],
      context.api.find(address, membershipReply).then((found) => ({ found })),
    ),
  );
  if (!told?.found) return told && {};
  const { state, role, user: holder } = told.found;
  if (holder?.id !== userId) return undefined;
  const isMember = state === "active" && role !== "billing_manager";
  return isMember ? { member: { ...user, role: role === "admin" ? "owner" : "member", isInvited: false } } : {};
}

export async function memberOf(context: Context, userId: number): Promise<Person | undefined> {
  const alone = context.isSparing && (await readAlone(context, userId));
  if (alone) return alone.member;
  const [user, owner] = await Promise.all([
    memberList(context, "all").find(String(userId)),
    memberList(context, "admin").find(String(userId)),
  ]);
  return user && { ...user, role: owner ? "owner" : "member", isInvited: false };
}

export async function isOwner(context: Context, userId: number): Promise<boolean> {
  return (await memberList(context, "admin").find(String(userId))) !== undefined;
}

/** The user as a member or as an invitee, after the writes of this run. */
export async function personOf(context: Context, user: Referred): Promise<Person | undefined> {
  const member = await memberOf(context, user.id);
  if (member ?? (await invitationSight(context)) !== "shown") return member;
  const role = INVITED_AS[(await invitationList(context).find(user.name.toLowerCase()))?.role ?? ""];
  return role && { id: user.id, name: user.name, role, isInvited: true };
}

/** The ids of the invitations to a login that have lapsed or failed otherwise. */
export async function failedInvitationsOf(context: Context, login: string): Promise<number[]> {
  if ((await invitationSight(context)) !== "shown") return [];
  const byLogin = await context.shared(`failed invitations of ${context.org.toLowerCase()}`, async () => {
    const ids = new Map<string | undefined, number[]>();
    for (const { id, login: invitee } of (await unless([404], failedList(context).all())) ?? []) {
      ids.set(invitee?.toLowerCase(), [...(ids.get(invitee?.toLowerCase()) ?? []), id]);
    }
    return ids;
  });
  return byLogin.get(login.toLowerCase()) ?? [];
}

/** Tells the run what a write has made of a user: this person, or with nothing, an outsider. */
export async function recordPerson(context: Context, { id, name }: Referred, person?: Person): Promise<void> {
  const isMember = person?.isInvited === false;
  const [all, owners, invitations] = [
    memberList(context, "all"),
    memberList(context, "admin"),
    invitationList(context),
  ];
  const role = person?.role === "owner" ? "admin" : "direct_member";
  await (isMember ? all.record({ id, name }) : all.forget(String(id)));
  await (isMember && role === "admin" ? owners.record({ id, name }) : owners.forget(String(id)));
  // The reply to a write does not give the invitation's id, and a pending one is cancelled by its login.
  await (person?.isInvited ? invitations.record({ id: 0, login: name, role }) : invitations.forget(name.toLowerCase()));
}

/** Makes every read that the functions above can need, for a clone. */
export async function readRoster(context: Context): Promise<void> {
  await Promise.all([membersOf(context), whyMembersHidden(context), inviteesOf(context)]);
  await failedInvitationsOf(context, "");
}

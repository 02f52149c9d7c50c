// GitHub addresses a membership by login, and its PUT invites whoever is no member. So each write looks first.
import { CharterError, hasStatus, unless } from "../../api/errors";
import { path } from "../../api/path";
import { parseReply } from "../../api/reply";
import type { Context } from "../../provider/context";
import type { Referred } from "../../provider/referent";
import { membershipPath, membershipReply, type Membership } from "./memberships";
import { failedInvitationsOf, recordPerson, type Person } from "./roster";
import { readUser } from "./users";

type Role = Person["role"];

const roleIn = ({ role }: Membership): Role => (role === "admin" ? "owner" : "member");

function overtaken(): CharterError {
  return new CharterError(
    "someone left, or changed login or role, while the run was under way, and got no write. Run `pulumi up --refresh`.",
  );
}

async function put(user: Referred, role: Role, context: Context): Promise<Person> {
  const body = { role: role === "owner" ? "admin" : "member" };
  const membership = parseReply(await context.api.put(membershipPath(context.org, user.name), body), membershipReply);
  const person = { id: user.id, name: user.name, role: roleIn(membership), isInvited: membership.state === "pending" };
  await recordPerson(context, user, person);
  return person;
}

export async function invite(user: Referred, role: Role, context: Context): Promise<Person> {
  if ((await readUser(user.name, context))?.id !== user.id) throw overtaken();
  // A failed invitation can be in the way of a new one. Where it cannot be cleared, the new one is still worth a try.
  for (const id of await failedInvitationsOf(context, user.name)) {
    await unless([404, 422], context.api.delete(path`/orgs/${context.org}/invitations/${id}`));
  }
  try {
    return await put(user, role, context);
  } catch (error) {
    if (!hasStatus(error, 403) || !/^blocked/i.test(error.reason)) throw error;
    throw error.withCause("not permitted", "The person and the organization block each other. Take the login out.");
  }
}

export async function changeRole(person: Person, role: Role, context: Context): Promise<Person> {
  const address = membershipPath(context.org, person.name);
  if ((await context.api.find(address, membershipReply))?.user?.id !== person.id) throw overtaken();
  const changed = await put(person, role, context);
  if (!changed.isInvited || changed.role === role) return changed;
  // The server has kept the role of the pending invitation, so it takes a new one.
  await context.api.delete(address);
  await recordPerson(context, person);
  return put(person, role, context);
}

/** Also cancels a pending invitation. */
export async function removePerson(person: Person, context: Context): Promise<void> {
  const address = membershipPath(context.org, person.name);
  const membership = await context.api.get(address, membershipReply);
  if (membership.user?.id !== person.id || roleIn(membership) !== person.role) throw overtaken();
  await context.api.delete(address);
  const stays = (membership.enterprise_teams_providing_indirect_membership ?? []).length > 0;
  await recordPerson(context, person, stays ? { ...person, role: "member" } : undefined);
  if (stays) context.announce("warning: a person who was removed stays a member through an enterprise team.");
}

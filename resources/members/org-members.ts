import { z } from "zod";
import { lacksEdition } from "../../provider/access";
import { asList, setKind, type Entry, type LiveEntry } from "../../provider/builders/set";
import type { Context } from "../../provider/context";
import type { Effect, Transition } from "../../provider/effects";
import { field } from "../../provider/fields";
import type { Kind } from "../../provider/kind";
import { isIndirect, isOnlyInEnterpriseTeam } from "./enterprise-teams";
import { membershipPath, membershipReply } from "./memberships";
import {
  callerOf,
  failedInvitationsOf,
  inviteesOf,
  membersOf,
  whyInvitationsHidden,
  whyMembersHidden,
  type Person,
} from "./roster";
import { userRef, users } from "./users";
import { changeRole, invite, removePerson } from "./writes";

interface Member extends LiveEntry<undefined> {
  id: number;
}

const roleOf = ({ input }: Pick<Entry, "input">): Person["role"] => (input === "owners" ? "owner" : "member");

function entryOf({ id, name, role, isInvited }: Person): Member {
  return { input: `${role}s`, id, name, value: undefined, ...(isInvited && { invitation: "pending" }) };
}

function personIn(live: Member): Person {
  return { id: live.id, name: live.name, role: roleOf(live), isInvited: live.invitation !== undefined };
}

function people(description: string): z.ZodOptional<z.ZodArray<typeof userRef>> {
  return field(z.array(userRef).optional(), description, { unordered: true, caseless: true, refersTo: users });
}

const WITH_LEAVING = "with all their teams, grants and private forks";

async function effects({ edits }: Transition<unknown>, context: Context): Promise<Effect[]> {
  const { org, api } = context;
  await api.dialect();
  return edits.flatMap(({ before, after }): Effect[] => {
    const who = String((after ?? before)?.name);
    if (before?.invitation && !after) {
      return [{ is: "loses", who, what: `${roleOf(before)} of ${org}`, note: "the invitation is cancelled" }];
    }
    if (!after)
      return [{ is: "leaves", who, what: `${before ? roleOf(before) : "member"} of ${org}`, note: WITH_LEAVING }];
    const what = `${roleOf(after)} of ${org}`;
    if (!before) return [{ is: lacksEdition(api, "cloud") ? "gains" : "invited", who, what }];
    if (before.invitation)
      return [{ is: "invited", who, what, note: `in place of an invitation as ${roleOf(before)}` }];
    if (roleOf(after) === "owner") return [{ is: "gains", who, what, note: "up from member" }];
    return [{ is: "loses", who, what: `owner of ${org}`, note: "down to member" }];
  });
}

export const orgMembers = setKind({
  name: "OrgMembers",
  description:
    "The owners and members of an organization.\n\n" +
    "A listed person who is no member is invited, or on GitHub Enterprise Server added at once. An invitation counts " +
    "as a member until it lapses after seven days; it is then drift, and is sent again. Invitations to email addresses " +
    "and billing managers are left alone.\n\n" +
    "**Removing a person also ends their team memberships, their access to repositories and their private forks.** So " +
    "it fails while another resource of the program, such as `TeamMembers`, `RepoAccess` or `RepoEnvironment`, lists them. The user whose " +
    "credential is in use and the last owner are never removed or demoted, and someone who is a member only through an " +
    "enterprise team is never removed or exported.\n\n" +
    "A login keeps meaning the account that it first meant. A renamed account is followed, and a stranger who takes " +
    "the login is not invited. That does not hold for a list that is a Pulumi secret: give ids there.",
  scope: "org",
  inputs: {
    owners: people("The owners, by login or id."),
    members: people("The members who are not owners, by login or id."),
  },
  access: () => ({ permissions: ["members"], scope: "admin:org" }),
  entries: { owners: asList, members: asList },
  effects,

  async list(context) {
    const [members, unseen] = await Promise.all([membersOf(context), whyMembersHidden(context)]);
    if (unseen) return { entries: members.map(entryOf), hidden: unseen };
    const entries = [...members, ...(await inviteesOf(context))].map(entryOf);
    const hidden = await whyInvitationsHidden(context);
    return {
      entries,
      hidden,
      // A member can still read a pending membership.
      async mayHide({ name }) {
        const user = await users.find?.(name, context, {});
        return !!user && !!(await context.api.find(membershipPath(context.org, user.name), membershipReply));
      },
    };
  },
  async protects(live: Member, step, context) {
    if (live.id === (await callerOf(context))?.id && (!step.next || roleOf(live) === "owner")) {
      return "it is the user whose credential is in use";
    }
    const isOwner = roleOf(live) === "owner" && !live.invitation;
    if (isOwner && !step.others.some((other) => roleOf(other) === "owner")) return "it is the last owner";
    return !step.next && (await isIndirect(personIn(live), context)) && "it is a member through an enterprise team";
  },
  isInherited: (live, context) => isOnlyInEnterpriseTeam(personIn(live), context),
  async refuses(entry, { previous }, context) {
    const { name } = await context.refs(users).get(entry.name);
    if (name.endsWith("[bot]")) return "an App cannot be a member";
    // The write could demote an owner who is not shown.
    if (await whyMembersHidden(context)) return "the credential sees only public members";
    const isDemotion = previous !== undefined && roleOf(previous) === "owner" && roleOf(entry) === "member";
    if (!isDemotion || (await failedInvitationsOf(context, name)).length > 0) return false;
    return (
      "that owner has left the organization, and a demotion would invite them back. Take the login out. To invite " +
      "them again, list it anew in a later run"
    );
  },
  // Whatever lists users gives them something in the organization. Only a removal needs all kinds loaded.
  async cascadesTo(): Promise<Kind[]> {
    const { kinds } = await import("../index.js");
    return kinds.filter(({ name }) => name !== "OrgMembers");
  },
  add: async (entry, context) =>
    entryOf(await invite(await context.refs(users).get(entry.name), roleOf(entry), context)),
  change: async (entry, live, context) => entryOf(await changeRole(personIn(live), roleOf(entry), context)),
  remove: (live, context) => removePerson(personIn(live), context),
});

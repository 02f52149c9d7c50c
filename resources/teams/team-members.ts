import { z } from "zod";
import { CharterError, unless } from "../../api/errors";
import { parseReply } from "../../api/reply";
import { printable } from "../../api/text";
import { asList, setKind, type Entry, type LiveEntry, type PartialList } from "../../provider/builders/set";
import { hasUnknown } from "../../provider/compare";
import type { Context } from "../../provider/context";
import type { Effect, Transition } from "../../provider/effects";
import { field } from "../../provider/fields";
import type { Failure, InputsOf, Outlook } from "../../provider/kind";
import { MissingReferenceError, type Ref, type Referred } from "../../provider/referent";
import { membershipPath, membershipReply, type Membership } from "../members/memberships";
import { orgMembers } from "../members/org-members";
import { memberOf, membersOf, personOf, whyMembersHidden } from "../members/roster";
import { userRef, users } from "../members/users";
import {
  directMembersOf,
  forgetMembersOf,
  teamMembershipPath,
  teamMembershipReply,
  type Teammate,
} from "./direct-members";
import { externalGroupLink } from "./external-group-link";
import { currentTeam, owningTeam, standingOf } from "./team-lookup";
import { ownTeams, slugOf, teamRef, teams, type Team } from "./teams";

function people(description: string): z.ZodOptional<z.ZodArray<typeof userRef>> {
  return field(z.array(userRef).optional(), description, { unordered: true, caseless: true, refersTo: users });
}

const inputs = {
  team: field(teamRef, "The team's name, slug or id.", { identity: "fixed", caseless: true, refersTo: teams }),
  maintainers: people("Those who can also change the team and its members, by login or id."),
  members: people("The other members, by login or id."),
};
type Inputs = InputsOf<typeof inputs> & { exclusive?: boolean };

interface Member extends LiveEntry<undefined> {
  id: number;
  /** An owner of the organization reads as a maintainer, whatever their role in the team is. */
  isOwner: boolean;
}

const roleOf = ({ input }: Pick<Entry, "input">): string => (input === "maintainers" ? "maintainer" : "member");

function entryOf({ id, name, isMaintainer, isInvited, unsure }: Teammate, isOwner: boolean): Member {
  const input = isMaintainer ? "maintainers" : "members";
  return { input, id, name, value: undefined, isOwner, unsure, ...(isInvited && { invitation: "pending" }) };
}

async function list(context: Context, given: Inputs): Promise<PartialList<Member>> {
  const team = await owningTeam(given.team, context);
  const found = team ? await directMembersOf(team, context) : [];
  const doubt = found.find(({ unsure }) => unsure)?.unsure;
  // Someone who may be here only through a child team is added when first listed, and trusted to be here from then on.
  const { maintainers, members } = doubt ? (context.asDeclared ?? {}) : {};
  const earlier = [...asList.read(maintainers), ...asList.read(members)];
  const listedIds = new Set(await Promise.all(earlier.map(({ name }) => context.refs(users).idOf(name))));
  const entries = found
    .filter(({ id, unsure }) => !unsure || listedIds.has(id))
    .map(async (each) => entryOf(each, each.isMaintainer && (await personOf(context, each))?.role === "owner"));
  const needsAll = given.exclusive === true || (given.maintainers ?? given.members) === undefined;
  const hidden = needsAll && entries.length < found.length ? doubt : undefined;
  return { entries: await Promise.all(entries), hidden, mayHide: () => Promise.resolve(false) };
}

/** The members of a team that follows an identity provider are that provider's. */
async function parents(context: Context): Promise<Partial<Inputs>[]> {
  const links = await unless([400, 403, 404], Promise.resolve(externalGroupLink.list?.(context, {}, false)));
  const linked = new Set(links?.map(({ values }) => values.team));
  const own = await ownTeams(context);
  return own.filter(({ slug, ldap_dn }) => !ldap_dn && !linked.has(slug)).map(({ slug }) => ({ team: slug }));
}

/** GitHub's PUT invites whoever is not in the organization, and goes by a login that can change hands. */
async function requireInsider(user: Referred, { input }: Entry, context: Context): Promise<Membership> {
  const membership = await membershipOf(user, context);
  if (membership) return membership;
  const who = context.isSecret(input) ? "an entry" : `"${printable(user.name)}"`;
  throw new MissingReferenceError(`${input}: ${isOutsider(who, context)}`);
}

async function membershipOf(user: Referred, context: Context): Promise<Membership | undefined> {
  const membership = await context.api.find(membershipPath(context.org, user.name), membershipReply);
  return membership?.user?.id === user.id && membership.role !== "billing_manager" ? membership : undefined;
}

function isOutsider(who: string, { org }: Context): string {
  return `${who} is not in ${org}, and a team invites nobody. List them in an OrgMembers resource that this one depends on.`;
}

/** For a team that the run creates, a plan never comes to its entries. */
async function vet(given: Inputs, outlook: Outlook, context: Context): Promise<Failure | undefined> {
  const lists = outlook.earlier(orgMembers).flatMap(({ owners, members }) => [owners, members]);
  if (!outlook.isNew || hasUnknown(lists) || (await whyMembersHidden(context))) return undefined;
  const joining = new Set(lists.flat().map((ref) => String(ref).toLowerCase()));
  await membersOf(context);
  for (const input of ["maintainers", "members"] as const) {
    for (const ref of given[input] ?? []) {
      const user = await context.refs(users).find(ref);
      if (!user || joining.has(user.name.toLowerCase()) || joining.has(String(user.id))) continue;
      if ((await memberOf(context, user.id)) ?? (await membershipOf(user, context))) continue;
      return { field: input, reason: isOutsider(`"${printable(String(ref))}"`, context) };
    }
  }
  return undefined;
}

async function writing<T>(ref: Ref, context: Context, write: (team: Team) => Promise<T>): Promise<T> {
  const { team } = await context.refs(teams).getParent(ref);
  const current = await context.shared(`the team ${team.id} as ${team.slug}`, () => currentTeam(team, context));
  try {
    return await write(current);
  } finally {
    forgetMembersOf(team, context);
  }
}

function put(entry: Entry, context: Context, given: Inputs): Promise<Member> {
  return writing(given.team, context, async (team) => {
    const user = await context.refs(users).get(entry.name);
    const isOwner = (await requireInsider(user, entry, context)).role === "admin";
    const reply = await context.api.put(teamMembershipPath(context, team, user.name), { role: roleOf(entry) });
    const { role, state } = parseReply(reply, teamMembershipReply);
    return entryOf({ ...user, isMaintainer: role === "maintainer", isInvited: state === "pending" }, isOwner);
  });
}

function remove(live: Member, context: Context, given: Inputs): Promise<void> {
  return writing(given.team, context, async (team) => {
    // Someone who has left the organization, as through `OrgMembers` in this run, has left its teams too.
    const membership = await context.api.find(membershipPath(context.org, live.name), membershipReply);
    if (membership && membership.user?.id !== live.id) {
      throw new CharterError(
        "a login changed hands while the run was under way, and got no write. Run `pulumi up --refresh`.",
      );
    }
    await context.api.delete(teamMembershipPath(context, team, live.name));
  });
}

async function effects({ inputs: { team: ref }, edits }: Transition<Inputs>, context: Context): Promise<Effect[]> {
  const slug = typeof ref === "number" ? ((await context.refs(teams).find(ref))?.name ?? ref) : ref && slugOf(ref);
  const effect = (is: Effect["is"], entry: Entry, role = roleOf(entry)): Effect => ({
    is,
    who: String(entry.name),
    what: `${role} of ${slug === undefined ? "a team that is known after apply" : `the team ${slug}`}`,
  });
  return edits.flatMap(({ before, after }) => {
    if (before && after) return effect(roleOf(after) === "maintainer" ? "gains" : "loses", after, "maintainer");
    return after ? effect("gains", after) : before ? effect("loses", before) : [];
  });
}

export const teamMembers = setKind<typeof inputs, undefined, Member>({
  name: "TeamMembers",
  description:
    "The direct members and maintainers of a team.\n\n" +
    "It invites nobody: each person must be in the organization, or be invited to it. If `OrgMembers` invites them in " +
    "the same run, give that resource in `dependsOn`. They count as members while their invitation is pending.\n\n" +
    "GitHub shows an owner of the organization as a maintainer, so an owner matches either list. A user who is no " +
    "owner is never removed or demoted with their own credential, as they would lose control of the team.\n\n" +
    "The members of child teams are left alone. Where neither REST nor GraphQL tells them apart, someone who is in " +
    "both teams is not checked. A team that follows an identity provider takes no members, and is not exported.",
  scope: "org",
  inputs,
  access: () => ({ permissions: ["members"], scope: "admin:org" }),
  // Maintainers go first, so that the team always has one.
  entries: { maintainers: asList, members: asList },
  effects,
  vet,
  list,
  parents,
  isOrphaned: async (context, given) => !(await owningTeam(given.team, context)),
  satisfies: (_entry, live) => live.isOwner,
  async protects(live, _step, context) {
    if (live.isOwner || roleOf(live) !== "maintainer") return false;
    return live.id === (await standingOf(context)).caller?.id && "it is the caller's only control of the team";
  },
  async refuses(entry, _step, context) {
    const user = await context.refs(users).get(entry.name);
    if (!(await memberOf(context, user.id))) await requireInsider(user, entry, context);
    return false as const;
  },
  add: put,
  remove,
});

import { z } from "zod";
import { hasStatus } from "../../api/errors";
import { parseReply } from "../../api/reply";
import type { Context } from "../../provider/context";
import type { Effect, Transition } from "../../provider/effects";
import { field } from "../../provider/fields";
import { defineKind, type InputsOf, type Observed } from "../../provider/kind";
import { renamed } from "../../provider/pins";
import { refuseWidening } from "../../provider/widening";
import {
  allGroups,
  describeGroup,
  externalGroups,
  groupIdOf,
  groupPath,
  groupReply,
  isGroup,
  loginsIn,
  type Group,
  type GroupRef,
} from "./external-groups";
import { owningTeam } from "./team-lookup";
import { fetchTeam, ownTeams, slugOf, teamPath, teamRef, teams, type Team } from "./teams";

const inputs = {
  team: field(teamRef, "A team that has no members added by hand, no parent and no children: its slug, name or id.", {
    identity: "fixed",
    caseless: true,
    refersTo: teams,
  }),
  group: field(
    z.union([z.int().positive(), z.string().min(1).max(1024)], "must be the id or the exact name of a group"),
    "The group's id, or its exact name. A change links the team to the new group in one step.",
    { refersTo: externalGroups },
  ),
};
type Inputs = InputsOf<typeof inputs>;

export interface LinkFacts {
  group: Group;
}

const linksReply = z.object({ groups: z.array(groupReply).nullish() });
const groupTeamsReply = z.object({ teams: z.array(z.object({ team_id: z.number() })).nullish() });

const linkPath = (context: Context, slug: string): string => `${teamPath(context, slug)}/external-groups`;

async function linkedGroup(slug: string, context: Context): Promise<Group | undefined> {
  try {
    return (await context.api.get(linkPath(context, slug), linksReply)).groups?.[0];
  } catch (error) {
    // A team with members of its own has no link, and says so with an error.
    if (hasStatus(error, 400) && /explicit members/i.test(error.reason)) return undefined;
    if (!hasStatus(error, 404)) throw error;
    // The listing may be older than a rename, and then the team is not gone.
    if (!(await fetchTeam(slug, context))) throw error.withHint("The team was renamed or deleted just now. Run again.");
    throw error.withHint(
      "The team exists, so either this edition of the server lacks external groups (only Enterprise Cloud and " +
        "GitHub Enterprise Server have them), or the credential lacks the permission members: write.",
    );
  }
}

/** The id that a group's name stood for, as long as the program gives that name. */
function rememberedGroup(group: GroupRef, { memo, asDeclared }: Context): number | undefined {
  return typeof group === "string" && typeof memo.groupId === "number" && asDeclared?.group === group
    ? memo.groupId
    : undefined;
}

function rememberGroup(id: number, context: Context): void {
  if (context.isSecret("group")) delete context.memo.groupId;
  else context.memo.groupId = id;
}

async function link(declared: Inputs, context: Context): Promise<void> {
  const { team } = await context.refs(teams).getParent(declared.team);
  const id = await groupIdOf(rememberedGroup(declared.group, context) ?? declared.group, context);
  try {
    const linked = parseReply(await context.api.patch(linkPath(context, team.slug), { group_id: id }), groupReply);
    refuseWidening({ group: linked.group_id !== id && `gives the team the members of ${describeGroup(linked)}` });
  } catch (error) {
    throw hasStatus(error, 400)
      ? error.withHint("A linked team can have no members added by hand, parent or child.")
      : error;
  }
  rememberGroup(id, context);
}

async function find(declared: Inputs, context: Context): Promise<Observed<Inputs, LinkFacts> | undefined> {
  const team = await owningTeam(declared.team, context);
  if (!team) return undefined;
  const isRenamed = typeof declared.team === "string" && slugOf(declared.team) !== slugOf(team.slug);

  const group = await linkedGroup(team.slug, context);
  const meant = rememberedGroup(declared.group, context);
  if (!group) {
    // Dropped from the state, the link would be made anew by names that may have passed to others.
    const isOutdated =
      isRenamed ||
      (meant !== undefined &&
        (await allGroups(context)).some((each) => each.group_id === meant && !isGroup(declared.group, each)));
    return isOutdated ? { values: { team: declared.team, group: null } } : undefined;
  }
  const hasName = isGroup(declared.group, group);
  if (meant === undefined ? hasName : meant === group.group_id) {
    rememberGroup(group.group_id, context);
    if (!hasName) context.notice("group", renamed("external group", declared.group, group.group_name));
    return { values: { team: declared.team, group: declared.group }, facts: { group } };
  }
  // Under its name, a namesake would pass for the declared group.
  const spelled = typeof declared.group === "string" && !hasName ? group.group_name : group.group_id;
  return { values: { team: declared.team, group: spelled }, facts: { group } };
}

function observe(team: string, group: Group): Observed<Inputs, LinkFacts> {
  return { values: { team, group: group.group_id }, facts: { group } };
}

/** No operation lists the links, so this asks each group or each team, whichever are fewer. */
async function list(context: Context): Promise<Observed<Inputs, LinkFacts>[]> {
  const groups = await allGroups(context);
  if (groups.length === 0) return [];
  const own = await ownTeams(context);
  const ofTeam = async ({ slug }: Team): Promise<Observed<Inputs, LinkFacts>[]> => {
    const group = await linkedGroup(slug, context);
    return group ? [observe(slug, group)] : [];
  };
  const ofGroup = async (group: Group): Promise<Observed<Inputs, LinkFacts>[]> => {
    const reply = await context.api.get(groupPath(context, group.group_id), groupTeamsReply, {
      query: { per_page: 1 },
      firstPageOnly: true,
    });
    const linked = new Set(reply.teams?.map(({ team_id }) => team_id));
    return own.filter(({ id }) => linked.has(id)).map(({ slug }) => observe(slug, group));
  };
  return (await Promise.all(groups.length < own.length ? groups.map(ofGroup) : own.map(ofTeam))).flat();
}

const MAY_LEAVE = "whoever is in the organization only through this team leaves it";

async function effects(
  { inputs: { team, group }, before, isDelete }: Transition<Inputs>,
  context: Context,
): Promise<Effect[]> {
  const [from, to] = isDelete ? [group, undefined] : [before?.group ?? undefined, group];
  if (from === to || (!isDelete && to === undefined)) return [];
  const membersOf = async (ref: GroupRef | undefined): Promise<Set<string>> => {
    if (ref === undefined) return new Set();
    const known = rememberedGroup(ref, context) ?? ref;
    const id = typeof known === "number" ? known : (await context.refs(externalGroups).find(known))?.id;
    return new Set((id === undefined ? undefined : await loginsIn(id, context)) ?? [`the members of the group ${ref}`]);
  };
  const [old, next] = await Promise.all([membersOf(from), membersOf(to)]);
  const slug = typeof team === "number" ? ((await context.refs(teams).find(team))?.name ?? team) : team && slugOf(team);
  const what = `member of ${slug === undefined ? "a team that is known after apply" : `the team ${slug}`}`;
  return [
    ...[...old].flatMap((who): Effect[] => (next.has(who) ? [] : [{ is: "loses", who, what, note: MAY_LEAVE }])),
    ...[...next].flatMap((who): Effect[] => (old.has(who) ? [] : [{ is: "gains", who, what }])),
  ];
}

export const externalGroupLink = defineKind<typeof inputs, LinkFacts>({
  name: "ExternalGroupLink",
  description:
    "Makes a team's members follow a group of the identity provider.\n\n**Deleting the link can remove people from " +
    "the organization:** everyone who is a member only through this team. The delete prints a warning with the " +
    "group's member count. Set the `protect` or `retainOnDelete` option where that must not happen.\n\nThe team and the group are " +
    "remembered by id, so a rename of either is followed, and another that takes the old name is left alone.",
  scope: "org",
  inputs,
  access: () => ({ permissions: ["members"], scope: "admin:org", readNeedsWrite: true, edition: "enterprise" }),

  effects,
  find,
  list,
  create: link,
  // Unlinking first would drop people from the organization.
  update: (declared, _change, context) => link(declared, context),

  async remove({ team }, { facts }, context) {
    if (!facts) return;
    const { name: slug } = await context.refs(teams).getParent(team);
    const count = (await loginsIn(facts.group.group_id, context))?.length;
    const members = count === undefined ? "members" : `${count} ${count === 1 ? "member" : "members"}`;
    context.announce(
      `warning: unlinking takes the ${members} of ${describeGroup(facts.group)} out of the ` +
        `team. Anyone who is in ${context.org} only through this team is removed from the organization.`,
    );
    await context.api.delete(linkPath(context, slug));
  },
});

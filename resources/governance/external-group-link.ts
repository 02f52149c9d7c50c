import { z } from "zod";
import { hasStatus } from "../../api/errors";
import { path } from "../../api/path";
import { parseReply } from "../../api/reply";
import type { Collection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import { field } from "../../provider/fields";
import { defineKind, type InputsOf, type Observed } from "../../provider/kind";
import { MissingReferenceError } from "../../provider/references";
import { refuseWidening } from "../../provider/widening";
import {
  allGroups,
  countMembers,
  describeGroup,
  groupIdOf,
  groupPath,
  groupReply,
  isGroup,
  type Group,
} from "./external-groups";

const inputs = {
  team: field(
    z.string().regex(/^(?!\.\.?$)[^\s/\p{C}]{1,255}$/u, "must be a team's slug, such as platform-team"),
    "The slug of a team that has no members added by hand, no parent and no children.",
    { identity: "fixed", caseless: true },
  ),
  group: field(
    z.union([z.int().positive(), z.string().min(1).max(1024)], "must be the id or the exact name of a group"),
    "The group's id, or its exact name. A change links the team to the new group in one step.",
  ),
};
type Inputs = InputsOf<typeof inputs>;

export interface LinkFacts {
  group: Group;
}

const teamReply = z.object({ id: z.number(), slug: z.string(), type: z.string().optional() });
type Team = z.output<typeof teamReply>;
const linksReply = z.object({ groups: z.array(groupReply).nullish() });
const groupTeamsReply = z.object({ teams: z.array(z.object({ team_id: z.number() })).nullish() });

const teamPath = ({ org }: Context, slug: string): string => path`/orgs/${org}/teams/${slug}`;
const linkPath = (context: Context, slug: string): string => `${teamPath(context, slug)}/external-groups`;

function teams(context: Context): Collection<Team> {
  return context.collection({
    path: path`/orgs/${context.org}/teams`,
    schema: teamReply,
    keyOf: ({ slug }) => slug.toLowerCase(),
    itemPath: (slug) => teamPath(context, slug),
  });
}

async function linkedGroup(slug: string, context: Context): Promise<Group | undefined> {
  try {
    return (await context.api.get(linkPath(context, slug), linksReply)).groups?.[0];
  } catch (error) {
    // A team with members of its own has no link, and says so with an error.
    if (hasStatus(error, 400) && /explicit members/i.test(error.reason)) return undefined;
    if (!hasStatus(error, 404)) throw error;
    if (!(await teams(context).find(slug.toLowerCase()))) return undefined;
    throw error.withHint(
      "The team exists, so either this edition of the server lacks external groups (only Enterprise Cloud and " +
        "self-managed servers have them), or the credential lacks the permission members: write.",
    );
  }
}

async function link({ team, group }: Inputs, context: Context): Promise<void> {
  if (!(await teams(context).find(team.toLowerCase()))) {
    throw new MissingReferenceError(`team: ${context.org} has no team with this slug that the credential can see.`);
  }
  const id = await groupIdOf(group, context);
  try {
    const linked = parseReply(await context.api.patch(linkPath(context, team), { group_id: id }), groupReply);
    refuseWidening({ group: linked.group_id !== id && `gives the team the members of ${describeGroup(linked)}` });
  } catch (error) {
    if (hasStatus(error, 400))
      throw error.withHint("A linked team can have no members added by hand, parent or child.");
    throw error;
  }
}

function observe(team: string, group: Group): Observed<Inputs, LinkFacts> {
  return { values: { team, group: group.group_id }, facts: { group } };
}

/** No operation lists the links, so this asks each group or each team, whichever are fewer. */
async function list(context: Context): Promise<Observed<Inputs, LinkFacts>[]> {
  const groups = await allGroups(context);
  if (groups.length === 0) return [];
  const own = (await teams(context).all()).filter(({ type }) => type !== "enterprise");
  const ofTeam = async ({ slug }: Team): Promise<Observed<Inputs, LinkFacts>[]> => {
    const group = await linkedGroup(slug, context);
    return group ? [observe(slug, group)] : [];
  };
  const ofGroup = async (group: Group): Promise<Observed<Inputs, LinkFacts>[]> => {
    const reply = await context.api.get(groupPath(context, group.group_id), groupTeamsReply, {
      query: { per_page: 1 },
    });
    const linked = new Set(reply.teams?.map(({ team_id }) => team_id));
    return own.filter(({ id }) => linked.has(id)).map(({ slug }) => observe(slug, group));
  };
  return (await Promise.all(groups.length < own.length ? groups.map(ofGroup) : own.map(ofTeam))).flat();
}

export const externalGroupLink = defineKind<typeof inputs, LinkFacts>({
  name: "ExternalGroupLink",
  description:
    "Makes a team's members follow a group of the identity provider.\n\n**Deleting the link can remove people from " +
    "the organization:** everyone who is a member only through this team. The delete prints a warning with the " +
    "group's member count. Set the `protect` or `retainOnDelete` option where that must not happen.",
  scope: "org",
  inputs,
  access: () => ({ permissions: ["members"], scope: "admin:org", readNeedsWrite: true, edition: "enterprise" }),

  async find(declared, context) {
    const group = await linkedGroup(declared.team, context);
    if (!group) return undefined;
    const spelled = typeof declared.group === "string" ? group.group_name : group.group_id;
    const values = { team: declared.team, group: isGroup(declared.group, group) ? declared.group : spelled };
    return { values, facts: { group } };
  },

  list,
  create: link,
  // Unlinking first would drop people from the organization.
  update: (declared, _change, context) => link(declared, context),

  async remove({ team }, { facts }, context) {
    const count = facts && (await countMembers(facts.group, context));
    const members = count === undefined ? "members" : `${count} ${count === 1 ? "member" : "members"}`;
    context.announce(
      `warning: unlinking takes the ${members} of ${facts ? describeGroup(facts.group) : "the group"} out of the ` +
        `team. Anyone who is in ${context.org} only through this team is removed from the organization.`,
    );
    await context.api.delete(linkPath(context, team));
  },
});

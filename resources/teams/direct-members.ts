// A team's list of members includes those of its child teams, and only some servers say which those are.
import { z } from "zod";
import { unless } from "../../api/errors";
import { gql, orUnchecked } from "../../api/graphql";
import { path } from "../../api/path";
import { allEdges, defineFragment, fromBatch, HAS_MORE } from "../../provider/batch";
import type { Context } from "../../provider/context";
import type { Referred } from "../../provider/referent";
import { inviteesOf, isOwner, whyInvitationsHidden } from "../members/roster";
import { users } from "../members/users";
import { TEAMS, teamList, teamPath, teamReply, type Team } from "./teams";

export interface Teammate extends Referred {
  /** An owner of the organization always reads as one. */
  isMaintainer: boolean;
  isInvited?: boolean;
  /** Why it cannot be told whether they are in the team itself, or only in a child team. */
  unsure?: string;
}

export const teamMembershipReply = z.object({ role: z.string(), state: z.string() });

export const teamMembershipPath = (context: Context, { slug }: Team, login: string): string =>
  teamPath(context, slug) + path`/memberships/${login}`;

const memberReply = z.object({
  id: z.number(),
  login: z.string(),
  role: z.string().optional(),
  inherited: z.boolean().optional(),
});

const IMMEDIATE = gql`
  query ($org: String!, $slug: String!, $first: Int!, $after: String) {
    organization(login: $org) {
      databaseId
      team(slug: $slug) {
        databaseId
        members(membership: IMMEDIATE, first: $first, after: $after) {
          edges {
            role
            node {
              databaseId
            }
          }
          pageInfo {
            hasNextPage
            endCursor
          }
        }
      }
    }
  }
`;
const edge = z.object({ role: z.string(), node: z.object({ databaseId: z.number() }) });

function listed(team: Team, context: Context, role?: string): Promise<z.output<typeof memberReply>[]> {
  return context.api.list(`${teamPath(context, team.slug)}/members`, memberReply, { query: { role } });
}

async function activeMembersOf(team: Team, context: Context): Promise<Teammate[]> {
  const all = await listed(team, context);
  const teammate = ({ id, login }: z.output<typeof memberReply>, isMaintainer: boolean): Teammate => ({
    id,
    name: login,
    isMaintainer,
  });
  if (all.every(({ role, inherited }) => role !== undefined && inherited !== undefined)) {
    return all.filter(({ inherited }) => !inherited).map((each) => teammate(each, each.role === "maintainer"));
  }
  const children = (await context.isAmongFew("teams", team.id))
    ? await context.api.list(`${teamPath(context, team.slug)}/teams`, teamReply)
    : (await teamList(context).all()).filter(({ parent }) => parent?.id === team.id);
  const spec = { at: ["organization", "team", "members"], item: edge };
  const told =
    children.length > 0
      ? await orUnchecked(context.api.graphqlList(IMMEDIATE, { org: context.org, slug: team.slug }, spec))
      : undefined;
  if (told?.value) {
    const roles = new Map(told.value.map(({ node, role }) => [node.databaseId, role]));
    return all.filter(({ id }) => roles.has(id)).map((each) => teammate(each, roles.get(each.id) === "MAINTAINER"));
  }
  const [maintainers, ...below] = await Promise.all([
    listed(team, context, "maintainer"),
    ...children.map((child) => listed(child, context)),
  ]);
  const [maintainerIds, belowIds] = [
    new Set(maintainers.map(({ id }) => id)),
    new Set(below.flat().map(({ id }) => id)),
  ];
  const unsure = `This server does not tell whether a member of a child team is also in the team itself. ${told?.unchecked ?? ""}`;
  return all.map((each) => ({
    ...teammate(each, maintainerIds.has(each.id)),
    ...(belowIds.has(each.id) && { unsure }),
  }));
}

/** Those who join once they accept their invitation to the organization. Only their own membership tells the role. */
async function inviteesIn(team: Team, context: Context): Promise<Teammate[]> {
  const isAlone = await context.isAmongFew("teams", team.id);
  if (!isAlone && !(await whyInvitationsHidden(context)) && (await inviteesOf(context)).length === 0) return [];
  const invitation = z.object({ login: z.string().nullish() });
  const invitations = await unless(
    [403, 404],
    context.api.list(`${teamPath(context, team.slug)}/invitations`, invitation),
  );
  const found = (invitations ?? []).map(async ({ login }): Promise<Teammate[]> => {
    const user = login ? await users.find?.(login, context, {}) : undefined;
    const membership =
      user && (await context.api.find(teamMembershipPath(context, team, user.name), teamMembershipReply));
    return user && membership ? [{ ...user, isMaintainer: membership.role === "maintainer", isInvited: true }] : [];
  });
  return (await Promise.all(found)).flat();
}

const MEMBERS_FRAGMENT = defineFragment({
  on: TEAMS,
  fields: gql`members(membership: IMMEDIATE, first: 100) { ${HAS_MORE} edges { role node { databaseId login } } }`,
  reply: z.object({
    members: allEdges(edge.extend({ node: z.object({ databaseId: z.number(), login: z.string() }) })),
  }),
});

const INVITATIONS_FRAGMENT = defineFragment({
  on: TEAMS,
  fields: gql`invitations(first: 1) { totalCount }`,
  reply: z.object({ invitations: z.object({ totalCount: z.number() }) }),
});

/** Nothing for a team that may have invitees, as GraphQL does not tell their roles. */
async function batchedMembers(team: Team, context: Context): Promise<Teammate[] | undefined> {
  if ((await context.isAmongFew("teams", team.id)) || (await whyInvitationsHidden(context))) return undefined;
  const mayHaveInvitees = (await inviteesOf(context)).length > 0;
  const [told, invited] = await Promise.all([
    fromBatch(context, MEMBERS_FRAGMENT, team),
    mayHaveInvitees ? fromBatch(context, INVITATIONS_FRAGMENT, team) : undefined,
  ]);
  if (!told || (mayHaveInvitees && invited?.invitations.totalCount !== 0)) return undefined;
  return Promise.all(
    told.members.map(async ({ role, node: { databaseId: id, login } }) => ({
      id,
      name: login,
      isMaintainer: role === "MAINTAINER" || (await isOwner(context, id)),
    })),
  );
}

const readOf = ({ id }: Team): string => `members of the team ${id}`;

export async function directMembersOf(team: Team, context: Context): Promise<Teammate[]> {
  const batched = await batchedMembers(team, context);
  if (batched) return batched;
  return context.shared(readOf(team), async () => {
    // In this order, someone who accepts meanwhile is in one of the two lists.
    const invitees = await inviteesIn(team, context);
    const everyone = [...invitees, ...(await activeMembersOf(team, context))];
    return [...new Map(everyone.map((each) => [each.id, each])).values()];
  });
}

export function forgetMembersOf(team: Team, context: Context): void {
  context.forget(readOf(team));
}

// Code review assignment, which only GraphQL has.
import { z } from "zod";
import { gql } from "../../api/graphql";
import { path } from "../../api/path";
import type { Context } from "../../provider/context";
import { field } from "../../provider/fields";
import { userRef, users } from "../members/users";
import type { Team } from "./teams";

const algorithm = z.enum(["ROUND_ROBIN", "LOAD_BALANCE"]);
const UNREAD = " GitHub does not give this back.";
const unreadFlag = (description: string): z.ZodOptional<z.ZodBoolean> =>
  field(z.boolean().optional(), `${description} On when left out.${UNREAD}`);

const writeOnly = {
  excludedMembers: field(z.array(userRef).optional(), `Who is never assigned, by login or id.${UNREAD}`, {
    unordered: true,
    caseless: true,
    refersTo: users,
  }),
  countMembersAlreadyRequested: unreadFlag("Counts members whose review is requested already."),
  includeChildTeamMembers: unreadFlag("Also assigns the members of child teams."),
  removeTeamRequest: unreadFlag("Removes the request for the team's review once members are assigned."),
};

export const reviewDelegation = z.strictObject({
  enabled: field(z.boolean().default(true), "`false` turns it off."),
  algorithm: field(algorithm.optional(), "Takes turns, or evens out the number of recent requests."),
  memberCount: field(z.int().min(1).optional(), "How many members are assigned."),
  notifyTeam: field(z.boolean().optional(), "Notifies the whole team too."),
  ...writeOnly,
});
export type ReviewDelegation = z.output<typeof reviewDelegation>;

const OF_ALL_TEAMS = gql`
  query ($org: String!, $first: Int!, $after: String) {
    organization(login: $org) {
      databaseId
      teams(first: $first, after: $after) {
        nodes {
          databaseId
          reviewRequestDelegationEnabled
          reviewRequestDelegationAlgorithm
          reviewRequestDelegationMemberCount
          reviewRequestDelegationNotifyTeam
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
`;

const UPDATE = gql`
  mutation ($input: UpdateTeamReviewAssignmentInput!) {
    updateTeamReviewAssignment(input: $input) {
      team {
        databaseId
        reviewRequestDelegationEnabled
        reviewRequestDelegationAlgorithm
        reviewRequestDelegationMemberCount
        reviewRequestDelegationNotifyTeam
      }
    }
  }
`;

const teamNode = z
  .object({
    databaseId: z.number(),
    reviewRequestDelegationEnabled: z.boolean(),
    reviewRequestDelegationAlgorithm: algorithm.nullable(),
    reviewRequestDelegationMemberCount: z.number().nullable(),
    reviewRequestDelegationNotifyTeam: z.boolean(),
  })
  .transform((node): [number, ReviewDelegation] => [
    node.databaseId,
    {
      enabled: node.reviewRequestDelegationEnabled,
      algorithm: node.reviewRequestDelegationAlgorithm ?? undefined,
      memberCount: node.reviewRequestDelegationMemberCount ?? undefined,
      notifyTeam: node.reviewRequestDelegationNotifyTeam,
    },
  ]);

/** By team id. One query serves a hundred teams. */
export function delegationsOf(context: Context): Promise<Map<number, ReviewDelegation>> {
  const { api, org } = context;
  const spec = { at: ["organization", "teams"], item: teamNode };
  return context.shared(
    `review delegation in ${org.toLowerCase()}`,
    async () => new Map(await api.graphqlList(OF_ALL_TEAMS, { org }, spec)),
  );
}

/** What the server does not tell is taken to be as declared. While it is off, that includes the algorithm and the count. */
export function completed(live: ReviewDelegation, declared: ReviewDelegation | undefined): ReviewDelegation {
  const told = Object.entries<unknown>(live).filter(([, value]) => value !== undefined);
  return { ...declared, ...Object.fromEntries(told), enabled: live.enabled };
}

export function hasWriteOnlyKeys(declared: ReviewDelegation | undefined): boolean {
  return Object.keys(declared ?? {}).some((key) => key in writeOnly);
}

/** Does every read, and gives the write. The mutation resets what it leaves out, so it carries the live values. */
export async function prepareDelegation(
  declared: ReviewDelegation,
  context: Context,
): Promise<(team: Team) => Promise<void>> {
  const { api } = context;
  const { excludedMembers = [], ...settings } = declared;
  const [known, excluded] = await Promise.all([delegationsOf(context), context.refs(users).getAll(excludedMembers)]);
  const accounts = await Promise.all(
    excluded.map(({ id }) => api.get(path`/user/${id}`, z.object({ node_id: z.string() }))),
  );
  return async (team) => {
    const { memberCount: teamMemberCount, ...rest } = { ...known.get(team.id), ...settings };
    const input = {
      ...rest,
      teamMemberCount,
      id: team.node_id,
      excludedTeamMemberIds: accounts.map(({ node_id }) => node_id),
    };
    const reply = z.object({ updateTeamReviewAssignment: z.object({ team: teamNode }) });
    const [, written] = (await api.graphql(UPDATE, { input }, reply)).updateTeamReviewAssignment.team;
    known.set(team.id, written);
    context.confirm({ reviewDelegation: completed(written, declared) });
  };
}

import { z } from "zod";
import { requireAccess, requireCopied } from "../../graphql/access";
import { LARGEST_PAGE } from "../../graphql/connection";
import { type Field, PAGE_ARGS, connectionTypes, field, fieldIntake, graph } from "../../graphql/graph";
import { nodeNamed } from "../../graphql/nodes";
import { type Context, type Org, findUser, getOrg, invalid } from "../../kit";
import { pendingInvitationsOf } from "../../model/people";
import { type ReviewDelegation, type Team, findTeam, parentOf, teamById } from "../../model/teams";
import { canSeeTeam, requireMaintainer, visibleTeams } from "./access";
import { membersOfTeam } from "./members";

const READ = { permission: "members", scopes: ["read:org", "admin:org"] };
const OFF: ReviewDelegation = { enabled: false, algorithm: "ROUND_ROBIN", memberCount: 1, notifyTeam: true };

const types = `
  enum TeamMemberRole { MAINTAINER, MEMBER }
  enum TeamMembershipType { ALL, CHILD_TEAM, IMMEDIATE }
  enum TeamReviewAssignmentAlgorithm { LOAD_BALANCE, ROUND_ROBIN }
  type Team implements Node {
    id: ID!
    databaseId: Int
    name: String!
    slug: String!
    description: String
    parentTeam: Team
    invitations(${PAGE_ARGS}): OrganizationInvitationConnection
    members(${PAGE_ARGS}, membership: TeamMembershipType = ALL, role: TeamMemberRole): TeamMemberConnection!
    reviewRequestDelegationAlgorithm: TeamReviewAssignmentAlgorithm
    reviewRequestDelegationEnabled: Boolean!
    reviewRequestDelegationMemberCount: Int
    reviewRequestDelegationNotifyTeam: Boolean!
  }
  ${connectionTypes("Team", "Team")}
  type OrganizationInvitation implements Node { id: ID!, email: String }
  ${connectionTypes("OrganizationInvitation", "OrganizationInvitation")}
  ${connectionTypes("TeamMember", "User", "node: User!, role: TeamMemberRole!")}
  input UpdateTeamReviewAssignmentInput {
    algorithm: TeamReviewAssignmentAlgorithm = ROUND_ROBIN
    clientMutationId: String
    countMembersAlreadyRequested: Boolean = true
    enabled: Boolean!
    excludedTeamMemberIds: [ID!]
    id: ID!
    includeChildTeamMembers: Boolean = true
    notifyTeam: Boolean = true
    removeTeamRequest: Boolean = true
    teamMemberCount: Int = 1
  }
  type UpdateTeamReviewAssignmentPayload { clientMutationId: String, team: Team }
  extend type Organization { team(slug: String!): Team, teams(${PAGE_ARGS}): TeamConnection! }
  extend type Mutation {
    updateTeamReviewAssignment(input: UpdateTeamReviewAssignmentInput!): UpdateTeamReviewAssignmentPayload
  }`;

function visibleTeam(ctx: Context, id: number | undefined): Team | undefined {
  const team = teamById(ctx, id ?? NaN);
  if (team) requireAccess(ctx, team.orgId, READ);
  return team && canSeeTeam(ctx, team) ? team : undefined;
}

function requireTeams(ctx: Context, { id, login }: Org): void {
  requireAccess(ctx, id, READ);
  requireCopied(ctx, `/orgs/${login}/teams`);
}

/** While delegation is off, the fields that can be null are. */
function delegationField(name: keyof ReviewDelegation, schema: z.ZodType): Field {
  return field(
    (_, { reviewDelegation = OFF }: Team) =>
      reviewDelegation.enabled || typeof reviewDelegation[name] === "boolean" ? reviewDelegation[name] : null,
    fieldIntake(schema.nullable(), (_, team: Team, value) => {
      team.reviewDelegation = { ...OFF, ...team.reviewDelegation, [name]: value ?? OFF[name] };
    }),
  );
}

interface MemberArgs {
  membership?: string;
  role?: string;
}

const edges = z.array(z.object({ role: z.string(), node: z.object({ databaseId: z.number() }) }));

const members = field(
  (ctx, team: Team, { membership, role }: MemberArgs) =>
    membersOfTeam(ctx, team)
      .filter(({ inherited }) => membership !== (inherited ? "IMMEDIATE" : "CHILD_TEAM"))
      .map((each) => ({ node: each.user, role: each.role.toUpperCase() }))
      .filter((edge) => (role ?? edge.role) === edge.role),
  fieldIntake(
    edges,
    (_, team: Team, direct) => {
      team.members = Object.fromEntries(
        direct.map(({ node, role }) => [node.databaseId, role === "MAINTAINER" ? "maintainer" : "member"]),
      );
    },
    { when: ({ membership, role }: MemberArgs) => membership === "IMMEDIATE" && role === undefined },
  ),
);

interface Assignment extends Omit<ReviewDelegation, "memberCount" | "excludedIds"> {
  id: string;
  teamMemberCount: number;
  excludedTeamMemberIds?: string[] | null;
  clientMutationId?: string;
}

/** What the input leaves out goes back to its default. */
function assign(ctx: Context, _: unknown, { input }: { input: Assignment }): object {
  const { id, teamMemberCount: memberCount, excludedTeamMemberIds, clientMutationId, ...rest } = input;
  const team = nodeNamed(ctx, "Team", id, visibleTeam);
  requireAccess(ctx, team.orgId, { permission: "members:write" });
  requireMaintainer(ctx, team);
  if (memberCount < 1) throw invalid("teamMemberCount", "The number of members must be at least 1.");
  const excludedIds = (excludedTeamMemberIds ?? []).map((each) => nodeNamed(ctx, "User", each, findUser).id);
  team.reviewDelegation = { ...rest, memberCount, excludedIds };
  return { team, clientMutationId };
}

export const teamGraph = graph("teams", {
  types,
  nodes: { Team: visibleTeam },
  fields: {
    Organization: {
      team: field((ctx, org: Org, { slug }: { slug: string }) => {
        requireTeams(ctx, org);
        return visibleTeam(ctx, findTeam(ctx, org.id, slug)?.id);
      }),
      teams: field((ctx, org: Org) => {
        requireTeams(ctx, org);
        return visibleTeams(ctx, org.id);
      }),
    },
    Team: {
      // terraform-provider-github asks for a new team's members without a page size.
      members: { ...members, defaultPageSize: LARGEST_PAGE },
      invitations: field((ctx, { id, orgId }: Team) => {
        requireCopied(ctx, `/orgs/${getOrg(ctx, orgId).login}/invitations`);
        return pendingInvitationsOf(ctx, orgId).filter(({ teamIds }) => teamIds.includes(id));
      }),
      parentTeam: field((ctx, team: Team) => parentOf(ctx, team)),
      reviewRequestDelegationAlgorithm: delegationField("algorithm", z.string()),
      reviewRequestDelegationEnabled: delegationField("enabled", z.boolean()),
      reviewRequestDelegationMemberCount: delegationField("memberCount", z.number()),
      reviewRequestDelegationNotifyTeam: delegationField("notifyTeam", z.boolean()),
    },
    Mutation: { updateTeamReviewAssignment: field(assign) },
  },
});

import { z } from "zod";
import { path } from "../../../api/path";
import { defineDataSource, idArgument, record, type CallAccess } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { count, text } from "../../records";

const access: CallAccess = {
  permissions: ["members"],
  scope: "admin:org",
  readNeedsWrite: true,
  edition: "enterprise",
};

// One dialect gives the id as a string.
const identity = { groupId: z.coerce.number(), groupName: text };

const team = record("ExternalGroupTeam", { teamId: count, teamName: text });
const member = record(
  "ExternalGroupMember",
  { memberId: count, memberLogin: text },
  { memberName: text, memberEmail: text },
);

const groups = z.array(record("ExternalGroupSummary", identity, { updatedAt: text }));

export const listExternalGroups = defineDataSource({
  name: "listExternalGroups",
  description: "The identity provider's groups that an organization can use, or the one that a team is linked to.",
  scope: "org",
  args: {
    displayName: field(z.string().min(1).max(1000).optional(), "Only groups whose name contains this text."),
    team: field(z.string().min(1).optional(), "Only the group that the team with this slug is linked to."),
  },
  constraints: [
    ({ displayName, team: slug }) =>
      displayName !== undefined && slug !== undefined && { field: "team", reason: "cannot be given with displayName" },
  ],
  access,
  paged: true,
  result: groups,
  async run({ displayName, team: slug, limit }, context) {
    const { root } = context;
    if (slug === undefined) {
      return context.list(`${root}/external-groups`, groups, {
        key: "groups",
        query: { display_name: displayName },
        limit,
      });
    }
    // A team has one group at most, so this list has no pages.
    return (await context.get(root + path`/teams/${slug}/external-groups`, z.object({ groups: groups.default([]) })))
      .groups;
  },
});

export const getExternalGroup = defineDataSource({
  name: "getExternalGroup",
  description: "One external group, with its teams and all its members. `limit` shortens `members`.",
  scope: "org",
  args: { groupId: field(idArgument, "The group's id.") },
  access,
  paged: { key: "members", whole: true },
  result: record(
    "ExternalGroup",
    { ...identity, teams: z.array(team).default([]), members: z.array(member) },
    { updatedAt: text },
  ),
  path: ({ groupId }, { root }) => root + path`/external-group/${groupId}`,
});

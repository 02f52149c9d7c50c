import { z } from "zod";
import { path } from "../../api/path";
import { defineDataSource, idArgument, record, type CallAccess } from "../../provider/call";
import { field } from "../../provider/fields";
import { count, text } from "../records";

const access: CallAccess = {
  permissions: ["members"],
  scope: "admin:org",
  readNeedsWrite: true,
  edition: "enterprise",
};

// One spelling of the API gives the id as a string.
const identity = { groupId: z.coerce.number(), groupName: text };

const team = record("ExternalGroupTeam", { teamId: count, teamName: text });
const member = record(
  "ExternalGroupMember",
  { memberId: count, memberLogin: text },
  { memberName: text, memberEmail: text },
);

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
  paged: { key: "groups" },
  result: z.array(record("ExternalGroupSummary", identity, { updatedAt: text })),
  path: (args, { root }) => `${root}${args.team === undefined ? "" : path`/teams/${args.team}`}/external-groups`,
  query: ["displayName"],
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

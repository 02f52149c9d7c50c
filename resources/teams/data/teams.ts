import { z } from "zod";
import { path } from "../../../api/path";
import { printable } from "../../../api/text";
import { defineDataSource, record, type CallAccess, type CallContext } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { MissingReferenceError, type Ref } from "../../../provider/referent";
import { count, text } from "../../records";
import { slugOf, teamRef } from "../teams";

const access: CallAccess = { permissions: ["members"], scope: "read:org" };

const identity = { id: count, name: text, slug: text };
const details = {
  nodeId: text,
  description: text,
  privacy: text.describe("`closed` or `secret`."),
  notificationSetting: text,
  permission: text,
  type: text.describe("`organization` or `enterprise`."),
  parent: record("OrgTeamParent", identity),
  ldapDn: text,
  htmlUrl: text,
};
const listedTeams = z.array(record("OrgTeam", identity, details));
const team = record("OrgTeamDetails", identity, {
  ...details,
  membersCount: count,
  reposCount: count,
  createdAt: text,
  updatedAt: text,
});

/** Only the server knows the slug of an id, or of a name that is more than ASCII words. */
async function addressOf(ref: Ref, context: CallContext): Promise<string> {
  const at = (slug: string): string => context.root + path`/teams/${slug}`;
  if (typeof ref === "string" && /^[a-z\d][a-z\d -]*$/i.test(ref)) return at(slugOf(ref));
  const wanted = typeof ref === "string" ? ref.toLowerCase() : ref;
  const all = await context.list(`${context.root}/teams`, listedTeams);
  const found = all.find(({ id, name, slug }) => [id, name.toLowerCase(), slug.toLowerCase()].includes(wanted));
  if (found) return at(found.slug);
  throw new MissingReferenceError(
    `unknown team "${printable(String(ref))}". Check the name, and that the credential can see it.`,
  );
}

export const listTeams = defineDataSource({
  name: "listTeams",
  description: "The teams of an organization. Only owners, Apps and its own members see a secret team.",
  scope: "org",
  args: { parent: field(teamRef.optional(), "Only the teams directly below the one with this name, slug or id.") },
  access,
  paged: true,
  result: listedTeams,
  async run({ parent, limit }, context) {
    const above = parent === undefined ? context.root : await addressOf(parent, context);
    return context.list(`${above}/teams`, listedTeams, { limit });
  },
});

export const getTeam = defineDataSource({
  name: "getTeam",
  description: "One team, with the number of its members and repositories.",
  scope: "org",
  args: { team: field(teamRef, "Its name, slug or id.") },
  access,
  result: team,
  run: async (args, context) => context.get(await addressOf(args.team, context), team),
});

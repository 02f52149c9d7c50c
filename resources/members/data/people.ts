import { z } from "zod";
import { CharterError, unless } from "../../../api/errors";
import { path } from "../../../api/path";
import { lacksEdition } from "../../../provider/access";
import { defineDataSource, record, type CallContext } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { count, flag, text } from "../../records";
import { ONLY_PUBLIC, seesAllMembers } from "../memberships";
import { userRef } from "../users";

const person = record(
  "OrgMember",
  { role: text.describe("`owner`, `member`, `outside_collaborator`, or for an invitation also `billing_manager`.") },
  {
    login: text.describe("Absent for an invitation to an email address."),
    id: count.describe("The user's id. An invitation does not give it."),
    email: text.describe("Where an invitation went."),
  },
);
type Listed = z.output<typeof person>;

const accounts = z.array(z.object({ id: count, login: text }));
const invitations = z.array(z.object({ login: text.optional(), email: text.optional(), role: text }));
const ROLES: Record<string, string | undefined> = { admin: "owner", direct_member: "member" };

async function members(context: CallContext, filter: string | undefined): Promise<Listed[]> {
  const address = `${context.root}/members`;
  const [all, owners] = await Promise.all([
    context.list(address, accounts, { query: { filter } }),
    context.list(address, accounts, { query: { role: "admin" } }),
  ]);
  if (!(await seesAllMembers(context.api, context.org, owners[0]?.login))) throw new CharterError(ONLY_PUBLIC);
  const ownerIds = new Set(owners.map(({ id }) => id));
  return all.map((user) => ({ ...user, role: ownerIds.has(user.id) ? "owner" : "member" }));
}

async function invitees(context: CallContext): Promise<Listed[]> {
  await context.api.dialect();
  const read = (): Promise<z.output<typeof invitations>> => context.list(`${context.root}/invitations`, invitations);
  const pending = lacksEdition(context.api, "cloud") ? await unless([404], read()) : await read();
  return (pending ?? []).map((each) => ({ ...each, role: ROLES[each.role] ?? each.role }));
}

async function outsiders(context: CallContext, filter: string | undefined): Promise<Listed[]> {
  const all = await context.list(`${context.root}/outside_collaborators`, accounts, { query: { filter } });
  return all.map((user) => ({ ...user, role: "outside_collaborator" }));
}

export const listOrgMembers = defineDataSource({
  name: "listOrgMembers",
  description:
    "The members of an organization with their roles, or its invitees, or its outside collaborators.\n\n" +
    "It fails if the credential sees only public members, so that a part is never taken for the whole.",
  scope: "org",
  args: {
    affiliation: field(
      z.enum(["member", "invited", "outside"]).optional(),
      "Whom to list: members, which is the default, pending invitations, or outside collaborators.",
    ),
    role: field(z.enum(["owner", "member"]).optional(), "Only those with this role."),
    twoFactor: field(
      z.enum(["disabled", "insecure"]).optional(),
      "Only those without two-factor authentication, or with an insecure method. Only owners may ask.",
    ),
  },
  constraints: [
    ({ affiliation, twoFactor }) =>
      affiliation === "invited" && !!twoFactor && { field: "twoFactor", reason: "is not known of invitees" },
    ({ affiliation, role }) =>
      affiliation === "outside" && !!role && { field: "role", reason: "cannot be given for outside collaborators" },
  ],
  access: { permissions: ["members"], scope: "read:org" },
  paged: true,
  result: z.array(person),
  async run({ affiliation = "member", role, twoFactor, limit }, context) {
    const read = { member: members, invited: invitees, outside: outsiders }[affiliation];
    const all = await read(context, twoFactor && `2fa_${twoFactor}`);
    return all.filter((each) => role === undefined || each.role === role).slice(0, limit);
  },
});

export const getUser = defineDataSource({
  name: "getUser",
  description: "The public profile of an account. Its `type` tells a user from an organization or a bot.",
  scope: "global",
  args: { user: field(userRef.optional(), "A login or an id. By default, the user whose credential is in use.") },
  access: { permissions: [] },
  result: record(
    "UserProfile",
    { id: count, login: text },
    {
      type: text,
      nodeId: text,
      name: text,
      company: text,
      blog: text,
      location: text,
      email: text,
      bio: text,
      siteAdmin: flag,
      htmlUrl: text,
      avatarUrl: text,
      createdAt: text,
      updatedAt: text,
    },
  ),
  path({ user }) {
    if (user === undefined) return "/user";
    return typeof user === "number" ? path`/user/${user}` : path`/users/${user}`;
  },
});

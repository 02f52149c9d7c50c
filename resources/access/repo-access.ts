import { z } from "zod";
import { path } from "../../api/path";
import { parseReply } from "../../api/reply";
import { isReadable } from "../../provider/batch";
import { byRole, setKind, type Entry, type Need } from "../../provider/builders/set";
import type { Context } from "../../provider/context";
import { field, type Props } from "../../provider/fields";
import { notApplicable } from "../../provider/refusal";
import { userRef, users } from "../members/users";
import { repoRoles, roleName as role } from "../roles/repo-roles";
import { teamPath, teamRef, teams } from "../teams/teams";
import { batchedCollaborators, collaboratorsOf, invitationReply, inviteeOf, inviteesOf } from "./collaborators";
import { effects } from "./effects";
import { isBaseRole, roleName, satisfies, type Grant } from "./grant";
import { protects } from "./protection";
import { listTeams, teamGrant } from "./team-grants";
import { indexedTeams } from "./team-index";

const inputs = {
  teams: field(
    z.record(role, field(z.array(teamRef), "Names, slugs or ids.", { unordered: true, refersTo: teams })).optional(),
    'The teams by role: `{ write: ["payments"] }`.',
    { keysReferTo: repoRoles },
  ),
  users: field(
    z
      .record(role, field(z.array(userRef), "Logins or ids.", { unordered: true, caseless: true, refersTo: users }))
      .optional(),
    "The direct collaborators by role. Someone outside the organization is invited to the repository.",
    { keysReferTo: repoRoles },
  ),
};

const readOf = ({ repository }: Context, input: string): string => `${input} with access to ${repository.id}`;

/** The ids of those that the program lists in an input, or listed before. */
function listedIds(input: "teams" | "users", given: Props, context: Context): Promise<(number | undefined)[]> {
  const entries = [given, context.asDeclared].flatMap((each) => byRole.read(each?.[input]));
  return Promise.all(entries.map(({ name }) => context.refs(input === "teams" ? teams : users).idOf(name)));
}

async function teamsOf(context: Context, given: Props, need: Need): Promise<Grant[]> {
  if (need("teams") === "none") return [];
  const needsAll = (): boolean => need("teams") === "all";
  const indexed = await indexedTeams(context, () => listedIds("teams", given, context), needsAll);
  if (indexed) return indexed;
  const wasListed = async (id: number): Promise<boolean> => {
    const earlier = byRole.read(context.asDeclared?.teams);
    return (await Promise.all(earlier.map(({ name }) => context.refs(teams).idOf(name)))).includes(id);
  };
  const listed = await context.shared(readOf(context, "teams"), () => listTeams(context));
  return Promise.all(listed.map((team) => teamGrant(team, wasListed, context)));
}

/** Only REST has invitations, and only for one repository at a time. So they are read only where one could matter. */
async function batchedUsers(context: Context, given: Props, need: Need): Promise<Grant[] | undefined> {
  const present = await batchedCollaborators(context);
  const invitees = (): Promise<Grant[]> => context.shared(readOf(context, "invitees"), () => inviteesOf(context));
  if (!present) return undefined;
  const ids = new Set<number | undefined>(present.map(({ id }) => id));
  if (!(await listedIds("users", given, context)).every((id) => ids.has(id))) return undefined;
  if (need("users") === "all") return [...(await invitees()), ...present];
  return (await isReadable(context, "invitations", context.repository, invitees)) ? present : undefined;
}

async function usersOf(context: Context, given: Props, need: Need): Promise<Grant[]> {
  if (need("users") === "none") return [];
  const read = async (): Promise<Grant[]> =>
    (await Promise.all([inviteesOf(context), collaboratorsOf(context)])).flat();
  const grants = (await batchedUsers(context, given, need)) ?? (await context.shared(readOf(context, "users"), read));
  if (byRole.read(given.users).every(({ value }) => isBaseRole(value))) return grants;
  const unsure = "An invitation may show only the base of a custom role.";
  return grants.map((grant) => (grant.invitation === "pending" ? { ...grant, unsure } : grant));
}

async function addressOf({ input, name }: Entry, context: Context): Promise<string> {
  const { repository } = context;
  if (input === "users") return repository.path + path`/collaborators/${(await context.refs(users).get(name)).name}`;
  const team = await context.refs(teams).get(name);
  return teamPath(context, team.name) + path`/repos/${repository.owner}/${repository.name}`;
}

const invitationPath = ({ repository }: Context, id: number): string => `${repository.path}/invitations/${id}`;

/** Whether an archived repository takes a team's grant is not documented, so it gets no request at all. */
async function writing<T>({ input }: Entry, context: Context, write: () => Promise<T>): Promise<T> {
  if (context.repository.archived) throw notApplicable("The repository is archived: unarchive it to change it.");
  try {
    return await write();
  } finally {
    for (const read of [input, "invitees"]) context.forget(readOf(context, read));
  }
}

/** Also changes a role: removing a collaborator first would delete their fork. */
function grant(entry: Entry<string>, context: Context): Promise<Grant | undefined> {
  return writing(entry, context, async () => {
    const isBase = isBaseRole(entry.value);
    const { permission } = await context.refs(repoRoles).get(entry.value);
    const reply = await context.api.put(await addressOf(entry, context), { permission });
    return reply.status === 201 && isBase ? inviteeOf(parseReply(reply, invitationReply)) : undefined;
  });
}

/** A custom role that was renamed outside keeps the name that the program has for it. */
async function inDeclaredNames(grants: Grant[], given: Props, context: Context): Promise<Grant[]> {
  const declared = new Set([given.teams, given.users].flatMap((input) => byRole.read(input).map(({ value }) => value)));
  const named = [...declared].filter((name) => !isBaseRole(name));
  const found = await Promise.all(named.map((name) => context.refs(repoRoles).find(name)));
  const names = new Map(found.map((role, index) => [role?.name, named[index]]));
  return grants.map((grant) => ({ ...grant, value: names.get(grant.value) ?? grant.value }));
}

export const repoAccess = setKind<typeof inputs, string, Grant>({
  name: "RepoAccess",
  description:
    "The teams and direct collaborators of a repository.\n\nA role is `read` (or `pull`), `triage`, `write` (or `push`), " +
    "`maintain`, `admin`, or the name of a custom role. Removing a collaborator from a private repository deletes their " +
    "fork; changing their role does not.\n\nAccess that comes from a parent team, an organization role or the base " +
    "permission is left alone, and so is the caller's only admin access. A member's direct role can be hidden behind a " +
    "higher one. It is then read through GraphQL, or else is not checked. Checking the name of a custom role before a write " +
    "takes the permission `organization_custom_roles: read`.",
  scope: "repository",
  inputs,
  access: () => ({
    permissions: ["administration"],
    readPermissions: ["administration", "members"],
    scope: "repo",
    secondScope: "read:org",
  }),
  entries: { teams: byRole, users: byRole },
  satisfies,
  protects,
  effects,

  async list(context, given: Props, need) {
    const [ofTeams, ofUsers] = [teamsOf(context, given, need), usersOf(context, given, need)];
    // If both fail, the error is the same on every run.
    await Promise.allSettled([ofTeams, ofUsers]);
    return inDeclaredNames([...(await ofTeams), ...(await ofUsers)], given, context);
  },
  add: grant,
  change(entry, { invitationId }, context) {
    if (invitationId === undefined || !isBaseRole(entry.value)) return grant(entry, context);
    return writing(entry, context, async () => {
      const reply = await context.api.patch(invitationPath(context, invitationId), {
        permissions: roleName(entry.value),
      });
      return inviteeOf(parseReply(reply, invitationReply));
    });
  },
  remove: (live, context) =>
    writing(live, context, async () => {
      const { id, invitationId } = live;
      await context.api.delete(
        invitationId === undefined
          ? await addressOf({ ...live, name: id }, context)
          : invitationPath(context, invitationId),
      );
    }),
});

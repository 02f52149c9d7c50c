import { isReadable } from "../../../provider/batch";
import type { Context } from "../../../provider/context";
import type { Repository } from "../../../provider/repositories";
import { batchedCollaborators, collaboratorsOf, invitationsOf } from "../collaborators";
import { roleName, type Grant } from "../grant";
import { repoAccess } from "../repo-access";
import { listTeams, teamGrant } from "../team-grants";
import { indexedTeams } from "../team-index";
import type { Gaps } from "./gaps";
import type { AccessEntry } from "./model";

/** What one repository grants by itself. */
export interface Granted {
  repository: Repository;
  teams: Grant[];
  users: Grant[];
  invitations: AccessEntry[];
}

export interface Needs {
  team: (id: number) => boolean;
  invitations: boolean;
}

const HIDDEN_GRANT =
  "A team that has an organization role may also have a grant of its own that is no higher, which the server may not show.";
const ROLE_OR_GRANT = "This may come from an organization role of the team, in place of a grant.";

async function teamsOf(context: Context, gaps: Gaps, needs: Needs): Promise<Grant[]> {
  const indexed = await indexedTeams(context, () => Promise.resolve([]), needs.team);
  if (indexed) return indexed;
  const listed = (await listTeams(context)).filter(({ id }) => needs.team(id));
  const grants = await Promise.all(listed.map((team) => teamGrant(team, () => Promise.resolve(false), context)));
  if (grants.some(({ inherited }) => inherited)) gaps.notes.add(HIDDEN_GRANT);
  return grants
    .filter(({ inherited }) => !inherited)
    .map((grant) => (grant.mayBeInherited ? { ...grant, unsure: ROLE_OR_GRANT } : grant));
}

async function usersOf(context: Context): Promise<Grant[]> {
  const read = (): Promise<Grant[]> => collaboratorsOf(context);
  const batched = await batchedCollaborators(context);
  return batched && (await isReadable(context, "collaborators", context.repository, read)) ? batched : read();
}

/** A lapsed invitation cannot be accepted, so it gives nothing. */
async function pendingIn(context: Context): Promise<AccessEntry[]> {
  return (await invitationsOf(context))
    .filter(({ expired }) => !expired)
    .map(({ invitee, permissions }) => ({
      ...(invitee ? { person: invitee.login } : { group: "email invitee" }),
      repository: context.repository.name,
      role: roleName(permissions),
      way: "direct",
      pending: true,
    }));
}

export async function readGranted(context: Context, gaps: Gaps, needs: Needs): Promise<Granted> {
  const { repository } = context;
  const attempt = async <T>(what: string, read: Promise<T[]>): Promise<T[]> =>
    (await gaps.attempt(`the ${what} of ${repository.name}`, repoAccess, context, read)) ?? [];
  const [teams, users, invitations] = await Promise.all([
    attempt("teams", teamsOf(context, gaps, needs)),
    attempt("collaborators", usersOf(context)),
    needs.invitations ? attempt("invitations", pendingIn(context)) : [],
  ]);
  return { repository, teams, users, invitations };
}

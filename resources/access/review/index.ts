import { CharterError } from "../../../api/errors";
import { printable } from "../../../api/text";
import { unlessFailed } from "../../../provider/batch";
import { FEW } from "../../../provider/batch/demand";
import type { Context } from "../../../provider/context";
import type { Repository } from "../../../provider/repositories";
import { sightOf } from "../../../provider/sight";
import { userRef, users } from "../../members/users";
import { BASE_ROLES, repoRoles } from "../../roles/repo-roles";
import { standingOf } from "../../teams/team-lookup";
import { entriesOf, membersOfTeams, teamsToFold, type Survey } from "./entries";
import { membershipEntries, orgRoleEntries } from "./everywhere";
import { Gaps } from "./gaps";
import { EVERY_REPOSITORY, type AccessEntry, type AccessReview, type Holder, type Standing } from "./model";
import { readPeople, readTeams, type Roster, type Teams } from "./people";
import { readGranted, type Needs } from "./repository";

export interface ReviewScope {
  repositories: Repository[];
  /** They are meant to be all that the organization has. */
  isEveryRepository: boolean;
  /** Only this person's access. */
  user?: string;
  /** Whether to read the repositories' invitations, at a request each. */
  invitations: boolean;
  onRepository?: () => void;
}

/** Who has which role on these repositories, and by which ways. It only reads. */
export async function reviewAccess(context: Context, scope: ReviewScope): Promise<AccessReview> {
  const gaps = new Gaps();
  const user = scope.user === undefined ? undefined : await loginOf(scope.user, context);
  const isWanted = (login?: string): boolean => user === undefined || login === user;
  const [roster, teams] = await Promise.all([
    readPeople(context, gaps),
    readTeams(context, gaps, isWanted),
    scope.isEveryRepository && checkSight(context, gaps),
  ]);
  const isWorthNarrowing = user !== undefined && scope.repositories.length > FEW;
  const needs = { team: isWorthNarrowing ? await teamsWithSomeone(teams) : () => true, invitations: scope.invitations };
  const [ofMembers, ofRoles, granted] = await Promise.all([
    membershipEntries(context, gaps, roster.people),
    orgRoleEntries(context, gaps, teams),
    Promise.all(
      scope.repositories.map((each) =>
        readGranted(context.inRepository(each), gaps, needs).finally(scope.onRepository),
      ),
    ),
  ]);
  const grantees = new Map(granted.flatMap((each) => each.teams).map(({ id, name }) => [name, id]));
  const reaches = [...grantees].map(async ([name, id]) => [name, await teams.reachOf({ id, name })] as const);
  const everywhere = [...ofMembers, ...ofRoles];
  const grants = granted.flatMap((each) => [...each.teams, ...each.users]);
  const survey: Survey = {
    everywhere,
    granted,
    teams: new Map(await Promise.all(reaches)),
    rankOf: await rankRoles(new Set(grants.map(({ value }) => value)), context, gaps),
    isWhole: gaps.unread.length === 0,
  };

  const folded = teamsToFold(survey);
  const held = entriesOf(survey, folded).filter(({ person }) => isWanted(person));
  const standing = standingsIn(roster, held);
  const withStanding = <T extends Partial<Holder>>(each: T): T => ({ ...each, standing: standing(each.person) });
  const open = openEntries(scope.repositories, { person: user, standing: standing(user) }, held, gaps);
  const access = [...held.map(withStanding), ...open];
  const roles = new Set(access.flatMap(({ role, highestRole = role }) => [role, highestRole]));
  return {
    user,
    roles: [...roles].sort().sort((a, b) => survey.rankOf(b) - survey.rankOf(a)),
    access,
    teamMembers: membersOfTeams(survey, folded).map(withStanding),
    notChecked: gaps.unread,
    notes: [...gaps.notes].sort(),
  };
}

async function loginOf(given: string, context: Context): Promise<string> {
  const user = userRef.safeParse(given).success ? await users.find?.(given, context, {}) : undefined;
  if (user) return user.name;
  throw new CharterError(`there is no user "${printable(given.slice(0, 100))}". ${users.hint ?? ""}`);
}

/** A listing leaves out, without any sign, the repositories that the credential may not see. */
async function checkSight(context: Context, gaps: Gaps): Promise<void> {
  const [sight, standing] = await Promise.all([unlessFailed(sightOf(context)), unlessFailed(standingOf(context))]);
  const label = "the list of repositories";
  if (sight?.is === "partial") gaps.add(label, sight.why);
  else if (standing?.role === "member") gaps.add(label, "The credential is no owner's, so it may not see them all.");
  else if (sight?.is !== "full")
    gaps.notes.add("The server does not tell whether the credential sees every repository.");
}

/** Another team's grants need not be read exactly. */
async function teamsWithSomeone(teams: Teams): Promise<Needs["team"]> {
  const empty = teams.all.map(async ({ id, slug }) => {
    const { holders, isWhole } = await teams.reachOf({ id, name: slug });
    return isWhole && holders.length === 0 ? [id] : [];
  });
  const ids = new Set((await Promise.all(empty)).flat());
  return (id) => !ids.has(id);
}

/** A custom role ranks just above its base, which is `maintain` at most. */
async function rankRoles(names: Set<string>, context: Context, gaps: Gaps): Promise<Survey["rankOf"]> {
  const ranks = new Map<string, number>(BASE_ROLES.map((role, rank) => [role, rank]));
  for (const name of [...names].filter((each) => !ranks.has(each))) {
    const base = (await unlessFailed(Promise.resolve(repoRoles.find?.(name, context, {}))))?.base;
    ranks.set(name, BASE_ROLES.indexOf(base ?? "maintain") + 0.5);
    if (base) continue;
    const why = "It is ranked above maintain, as reading it takes the permission organization_custom_roles: read.";
    gaps.add(`the base of the role ${name}`, why);
  }
  return (role) => ranks.get(role) ?? 0;
}

function standingsIn({ people, isWhole }: Roster, entries: AccessEntry[]): (login?: string) => Standing | undefined {
  const members = new Map(people.filter(({ isInvited }) => !isInvited).map(({ name, role }) => [name, role]));
  const collaborators = new Set(
    entries.flatMap(({ person, way, pending }) => (way === "direct" && !pending ? person : [])),
  );
  return (login) => {
    if (login === undefined) return undefined;
    const outside = collaborators.has(login) ? "outside collaborator" : "not a member";
    return members.get(login) ?? (isWhole ? outside : undefined);
  };
}

/** What visibility gives: to a group, or to the one person that the review is about. */
function openEntries(repositories: Repository[], who: Partial<Holder>, held: AccessEntry[], gaps: Gaps): AccessEntry[] {
  const highest = new Map(
    held.flatMap(({ repository, highestRole }) => (highestRole ? [[repository, highestRole]] : [])),
  );
  const isMember = who.standing === "owner" || who.standing === "member";
  return repositories.flatMap(({ name: repository, visibility }): AccessEntry | [] => {
    if (visibility !== "public" && visibility !== "internal") return [];
    const entry = { repository, role: "read", way: `${visibility} visibility` } as const;
    if (!who.person) return { ...entry, group: visibility === "public" ? "anyone" : "enterprise members" };
    if (visibility === "public" || isMember) {
      return { ...entry, ...who, highestRole: highest.get(repository) ?? highest.get(EVERY_REPOSITORY) ?? "read" };
    }
    gaps.notes.add(
      `If ${who.person} belongs to another organization of the enterprise, they can read every internal repository.`,
    );
    return [];
  });
}

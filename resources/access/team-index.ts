// The teams of many repositories at once. That can be read only from the side of the teams, where a team's own grant
// looks like what it has from a parent or an organization role, and where GraphQL gives a custom role as its base.
import { z } from "zod";
import { gql } from "../../api/graphql";
import { listWhole } from "../../api/listing";
import { allEdges, defineFragment, demandFor, fromBatch, HAS_MORE } from "../../provider/batch";
import { isReadable, joinDemand, unlessFailed } from "../../provider/batch";
import type { Context } from "../../provider/context";
import { BASE_ROLES, baseRoleNamed, customRoleBases, type BaseRole } from "../roles/repo-roles";
import { whyTeamsHidden } from "../teams/team-lookup";
import { TEAMS, teamList, teamPath, type Team } from "../teams/teams";
import { baseIn, roleName, type Grant } from "./grant";
import { listTeams, orgWideRoles, type OrgWideRole } from "./team-grants";

/** A query about this many teams takes no longer than reading one repository. */
const TEAMS_WORTH_A_REQUEST = 10;

/** A team's access to one repository, from whatever source. */
interface Access {
  repositoryId: number;
  role: string;
  base: BaseRole;
}

const edge = z
  .object({ permission: z.string().toLowerCase().pipe(z.enum(BASE_ROLES)), node: z.object({ databaseId: z.number() }) })
  .transform(({ permission, node }): Access => ({ repositoryId: node.databaseId, role: permission, base: permission }));

const ACCESS_FRAGMENT = defineFragment({
  on: TEAMS,
  fields: gql`repositories(first: 100) { ${HAS_MORE} edges { permission node { databaseId } } }`,
  reply: z.object({ repositories: allEdges(edge) }),
});

const listedRepository = z
  .object({ id: z.number(), role_name: z.string(), permissions: z.record(z.string(), z.boolean()) })
  .transform(({ id, role_name, permissions }): Access => ({
    repositoryId: id,
    role: roleName(role_name),
    base: baseIn(permissions),
  }));

/** By repository id. A team without a role here may or may not have a grant of its own. */
type Index = Map<number, { team: Team; role?: string }[]>;

interface Survey {
  /** How many teams must still be listed through REST. */
  unread: number;
  complete(): Promise<Index | undefined>;
}

async function survey(all: Team[], context: Context): Promise<Survey | undefined> {
  const [told, customBases, orgRoles, hidden] = await Promise.all([
    Promise.all(all.map(async (team) => (await fromBatch(context, ACCESS_FRAGMENT, team))?.repositories)),
    customRoleBases(context),
    orgWideRoles(context),
    whyTeamsHidden(context),
  ]);
  // GitHub Enterprise Server lists the holders of organization roles as it does direct grants.
  if (hidden !== undefined || (!orgRoles && context.api.transport.serverVersion !== undefined)) return undefined;
  const exact = told.map((some) => (some?.every(({ base }) => !customBases.has(base)) ? some : undefined));
  const list = ({ slug }: Team): Promise<Access[]> =>
    listWhole(context.api, {
      path: `${teamPath(context, slug)}/repos`,
      schema: listedRepository,
      keyOf: ({ repositoryId }) => String(repositoryId),
    });
  const read = async (): Promise<Index> => {
    const access = new Map(
      await Promise.all(all.map(async (team, n) => [team, exact[n] ?? (await list(team))] as const)),
    );
    return indexOf(access, orgRoles ?? presumedRoles(access, (await context.repositories.all()).length));
  };
  let index: Promise<Index | undefined> | undefined;
  return { unread: exact.filter((some) => !some).length, complete: () => (index ??= unlessFailed(read())) };
}

const rankOf = (base: string): number => BASE_ROLES.indexOf(baseRoleNamed(base) ?? "admin");

/** Where the organization's roles cannot be read, a team that reaches every repository may hold one. */
function presumedRoles(access: Map<Team, Access[]>, repositories: number): OrgWideRole[] {
  return [...access].flatMap(([{ id }, some]) => {
    const lowest = some.length >= repositories && BASE_ROLES.find((role) => some.some(({ base }) => base === role));
    return lowest ? { name: "", base: lowest, teamIds: new Set([id]) } : [];
  });
}

/** A role is a team's own only if it is higher than all that the team inherits. */
function indexOf(access: Map<Team, Access[]>, orgRoles: OrgWideRole[]): Index {
  const teams = new Map([...access.keys()].map((team) => [team.id, team]));
  const ranks = new Map(
    [...access].map(([{ id }, some]) => [
      id,
      new Map(some.map(({ repositoryId, base }) => [repositoryId, rankOf(base)])),
    ]),
  );
  const index: Index = new Map();
  for (const [team, some] of access) {
    // A set visits what is added to it, and ends even on a cycle.
    const line = new Set([team.id]);
    for (const id of line) line.add(teams.get(id)?.parent?.id ?? id);
    const ids = [...line];
    const everywhere = orgRoles.flatMap(({ base, teamIds }) => (ids.some((id) => teamIds.has(id)) ? rankOf(base) : []));
    const isOpaque = team.type === "enterprise" || !ids.every((id) => teams.has(id));
    for (const { repositoryId, role, base } of some) {
      const inherited = Math.max(...everywhere, ...ids.slice(1).map((id) => ranks.get(id)?.get(repositoryId) ?? -1));
      const holders = index.get(repositoryId) ?? [];
      holders.push({ team, role: !isOpaque && rankOf(base) > inherited ? role : undefined });
      index.set(repositoryId, holders);
    }
  }
  return index;
}

const TOPIC = {};

/** Nothing while it would cost more than the repositories that have asked. */
async function sharedIndex(context: Context): Promise<Index | undefined> {
  const round = await joinDemand(context, TOPIC, context.repository.id);
  if (!round) return undefined;
  const name = `${context.org.toLowerCase()} after ${round.number} writes`;
  const all = await context.shared(`teams of ${name}`, () => unlessFailed(teamList(context).all()));
  if (!all || all.length > TEAMS_WORTH_A_REQUEST * demandFor(round, TOPIC)) return undefined;
  const [begun, readable] = await Promise.all([
    context.shared(`access of the teams of ${name}`, () => unlessFailed(survey(all, context))),
    isReadable(context, "teams", context.repository, () => listTeams(context)),
  ]);
  return readable && begun && begun.unread <= demandFor(round, TOPIC) ? begun.complete() : undefined;
}

/**
 * The teams' own grants on the context's repository. Nothing if it must be read by itself: a listed team is missing or
 * in doubt, or one that `needsTeam` asks for is in doubt. An archived repository may misreport roles.
 */
export async function indexedTeams(
  context: Context,
  listedIds: () => Promise<(number | undefined)[]>,
  needsTeam: (id: number) => boolean,
): Promise<Grant[] | undefined> {
  const { repository } = context;
  const index = repository.archived ? undefined : await sharedIndex(context);
  if (!index) return undefined;
  const holders = index.get(repository.id) ?? [];
  const grants = holders.flatMap(({ team, role }) =>
    role ? { input: "teams", id: team.id, name: team.slug, value: role } : [],
  );
  const known = new Set<number | undefined>(grants.map(({ id }) => id));
  const isInDoubt = holders.some(({ team, role }) => !role && needsTeam(team.id));
  return isInDoubt || !(await listedIds()).every((id) => known.has(id)) ? undefined : grants;
}

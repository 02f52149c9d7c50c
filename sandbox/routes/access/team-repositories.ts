import { z } from "zod";
import { archivedRefusal } from "../../core/access";
import { type Context, type Json, type Repository, type Route } from "../../kit";
import { DERIVED, defineSwitch, formatRepository, found, intake, invalid } from "../../kit";
import { notFound, refuse, repositoryAt, route } from "../../kit";
import { accounts, requireCopied } from "../../kit";
import { copy } from "../../model/copy";
import { grantTeam, grants, grantsOn, orgWideGrantsOf, rankOf, teamAccessOf, teamRoleOn } from "../../model/access";
import { hasAnyAccess, noteAccess } from "../../model/known-access";
import { formatTeam } from "../../model/team-format";
import { type Team, ancestorsOf, findTeam, teamById, teams } from "../../model/teams";
import { formatRole, newNameOf, oldNameOf, roleFrom } from "./roles";

const archivedTeamsRead = defineSwitch("archivedTeamsRead", "An archived repository lists every team with pull.");
const archivedTakesTeams = defineSwitch("archivedTakesTeams", "A team's access to an archived repository can change.");
const orgRoleHidesGrant = defineSwitch(
  "orgRoleHidesGrant",
  "A repository lists a team by its organization role, unless the team's own role is higher.",
);

/** Also those that only hold an organization role, but not the children of either. */
function teamsOn(ctx: Context): Team[] {
  const holders = orgWideGrantsOf(ctx, ctx.repo.orgId).flatMap(({ teamId }) => teamId ?? []);
  const ids = new Set([...Object.keys(grantsOn(ctx, ctx.repo).teams).map(Number), ...holders]);
  return [...ids].flatMap((id) => teamById(ctx, id) ?? []);
}

function formatGrant(ctx: Context, team: Team): Json {
  const { repo } = ctx;
  const granted = grantsOn(ctx, repo).teams[team.id];
  const wide = teamAccessOf(ctx, repo, team.id).ways.find(({ orgRole, through }) => orgRole && !through)?.role;
  const rank = (role?: string): number => (role === undefined ? -1 : rankOf(ctx, repo.orgId, role));
  const own = ctx.isOn(orgRoleHidesGrant) && rank(wide) >= rank(granted) ? undefined : granted;
  const held = own ?? wide ?? "read";
  const role = repo.archived && ctx.isOn(archivedTeamsRead) ? "read" : held;
  return {
    ...formatTeam(ctx, team),
    permission: oldNameOf(role),
    permissions: formatRole(ctx, repo, role).permissions,
    ...(ctx.settings.edition !== "server" && { access_source: own === undefined ? "organization" : "direct" }),
  };
}

export const recordedTeam = z.object({ id: z.number(), name: z.string(), slug: z.string() });

/** The id that the copy has for a team of a recorded reply. */
export function keepTeam(ctx: Context, { id, name, slug }: z.infer<typeof recordedTeam>): number {
  const rest = { description: null, privacy: "closed", type: "organization", groupId: null } as const;
  if (!teamById(ctx, id)) {
    ctx.state(teams).push({ id, name, slug, ...rest, orgId: ctx.org.id, manualMembers: [], ...ctx.stamps() });
  }
  return id;
}

const recorded = recordedTeam.extend({ permission: z.string(), access_source: z.string().default("direct") });

const teamsIntake = intake(z.array(recorded), (ctx, listed) => {
  for (const team of listed.filter(({ access_source }) => access_source === "direct")) {
    grantTeam(ctx, ctx.repo, keepTeam(ctx, team), newNameOf(team.permission));
  }
});

const ownGrantsOnly = defineSwitch(
  "teamListsOwnGrants",
  "A team's list of repositories leaves out what it has from a parent or an organization role.",
);

/** Made once for a request, which may ask about many teams. */
const grantedByTeam = new WeakMap<Context, Map<number, number[]>>();

function grantedTo(ctx: Context, teamId: number): number[] {
  if (!grantedByTeam.has(ctx)) {
    const index = new Map<number, number[]>();
    for (const [repositoryId, held] of Object.entries(ctx.state(grants))) {
      for (const id of Object.keys(held.teams).map(Number)) {
        const ids = index.get(id) ?? [];
        ids.push(Number(repositoryId));
        index.set(id, ids);
      }
    }
    grantedByTeam.set(ctx, index);
  }
  return grantedByTeam.get(ctx)?.get(teamId) ?? [];
}

/** With the highest role from any source. A copy refuses it unless it has the teams of every repository. */
export function repositoriesOfTeam(ctx: Context, team: Team): { repo: Repository; role: string }[] {
  const all = (): number[] => Object.keys(ctx.state(accounts).repositories).map(Number);
  if (ctx.state(copy).gaps.some(({ path }) => /^\/repositories\/[^/]+(\/teams)?$/.test(path))) {
    for (const id of all()) requireCopied(ctx, `/repositories/${id}/teams`);
  }
  const isOwnOnly = ctx.isOn(ownGrantsOnly);
  const line = [team, ...(isOwnOnly ? [] : ancestorsOf(ctx, team))].map(({ id }) => id);
  const reachesAll = orgWideGrantsOf(ctx, team.orgId).some(({ teamId = -1 }) => line.includes(teamId));
  const ids = reachesAll ? all() : [...new Set(line.flatMap((id) => grantedTo(ctx, id)))].sort((a, b) => a - b);
  return ctx.repositories(ids).flatMap((repo) => {
    const role = isOwnOnly ? grantsOn(ctx, repo).teams[team.id] : teamRoleOn(ctx, repo, team.id);
    return role === undefined ? [] : { repo, role };
  });
}

function repositoryOf(ctx: Context): Repository {
  const repo = repositoryAt(ctx, ctx.param("repo_owner"), ctx.param("repo_name"));
  return found(repo && ctx.canSee(repo) ? repo : undefined);
}

function writableRepository(ctx: Context): Repository {
  const repo = repositoryOf(ctx);
  if (repo.orgId !== ctx.org.id) throw invalid("repository", "The repository is not owned by the organization.");
  if (repo.archived && !ctx.isOn(archivedTakesTeams)) throw archivedRefusal();
  return repo;
}

function routesBelow(base: `/${string}`, teamOf: (ctx: Context) => Team): Route[] {
  const one = `${base}/repos/{repo_owner}/{repo_name}` as const;
  const [reading, writing] = [
    { permission: "members", scopes: ["repo", "read:org"] },
    { permission: "administration" },
  ];
  const format = (ctx: Context, repo: Repository, role: string): Json => ({
    ...formatRepository(ctx, repo),
    ...formatRole(ctx, repo, role),
  });
  const list = (ctx: Context): Json[] => {
    const held = repositoriesOfTeam(ctx, teamOf(ctx));
    return ctx.page(held).map(({ repo, role }) => format(ctx, repo, role));
  };
  const check = (ctx: Context): Json | undefined => {
    const repo = repositoryOf(ctx);
    const { id } = teamOf(ctx);
    if (!hasAnyAccess(ctx, repo, { type: "Team", id })) throw notFound();
    return ctx.wants("repository") ? format(ctx, repo, teamRoleOn(ctx, repo, id) ?? "read") : undefined;
  };
  const checkIntake = intake(z.unknown(), (ctx) =>
    noteAccess(ctx, repositoryOf(ctx), { type: "Team", id: teamOf(ctx).id }),
  );
  return [
    route(`GET ${base}/repos`, reading, list, DERIVED),
    route(`GET ${one}`, reading, check, checkIntake),

    route(`PUT ${one}`, writing, (ctx) => {
      const [team, repo] = [teamOf(ctx), writableRepository(ctx)];
      const { permission } = ctx.body(z.object({ permission: z.string().default(team.permission ?? "pull") }));
      grantTeam(ctx, repo, team.id, roleFrom(ctx, repo, permission));
    }),

    route(`DELETE ${one}`, writing, (ctx) => {
      const [{ id }, repo] = [teamOf(ctx), writableRepository(ctx)];
      if (orgWideGrantsOf(ctx, repo.orgId).some(({ name, teamId }) => name === "security_manager" && teamId === id)) {
        throw refuse(403, "You cannot remove repositories from a security manager team.");
      }
      grantTeam(ctx, repo, id, undefined);
    }),
  ];
}

export const teamRepositoryRoutes: Route[] = [
  route(
    "GET /repos/{owner}/{repo}/teams",
    { permission: "administration" },
    (ctx) => ctx.page(teamsOn(ctx)).map((team) => formatGrant(ctx, team)),
    teamsIntake,
  ),
  ...routesBelow("/orgs/{org}/teams/{team_slug}", (ctx) => found(findTeam(ctx, ctx.org.id, ctx.param("team_slug")))),
  ...routesBelow("/organizations/{org}/team/{team_id}", (ctx) => found(findTeam(ctx, ctx.org.id, ctx.id("team_id")))),
];

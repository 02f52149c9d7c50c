import { type World, slice } from "../core/state";
import { type Repository, accounts, findOrg, onRepositoryLeaving } from "./accounts";
import { onMemberRemoved, orgRoleOf, orgSettingsOf } from "./people";
import { BASE_ROLES, type BaseRole, findRepoRole, onRepoRoleDeleted, rolesOf } from "./roles";
import { type Team, ancestorsOf, directMembersOf, onTeamDeleted, teamById, teamsIn } from "./teams";

export { BASE_ROLES, type BaseRole };

export interface RepoInvitation {
  id: number;
  userId: number;
  inviterId: number;
  role: string;
  created_at: string;
  /** Only a copy stores this. Others lapse by the clock. */
  expired?: boolean;
}

/** A role is a base role or the name of a custom one. */
export interface Grants {
  users: Record<number, string>;
  teams: Record<number, string>;
  invitations: RepoInvitation[];
}

/** By repository id. */
export const grants = slice<Record<number, Grants>>("repositoryAccess", () => ({}));

/** An organization role that gives a user or a team access to every repository. */
export interface OrgWideGrant {
  /** Of the organization role, such as `security_manager`. */
  name: string;
  role: BaseRole;
  userId?: number;
  teamId?: number;
}

export function orgWideGrantsOf(world: World, orgId: number): OrgWideGrant[] {
  const { orgRoles, holders } = rolesOf(world, orgId);
  return orgRoles.flatMap(({ id, name, base_role: role }) => {
    const { teams = [], users = [] } = holders[id] ?? {};
    if (!role) return [];
    return [...teams.map((teamId) => ({ name, role, teamId })), ...users.map((userId) => ({ name, role, userId }))];
  });
}

/** Nothing for a role that the organization does not have. */
export function baseRoleOf(world: World, orgId: number, role: string): BaseRole | undefined {
  return BASE_ROLES.find((each) => each === role) ?? findRepoRole(world, orgId, role)?.base_role;
}

/** A custom role ranks just above its base. */
export function rankOf(world: World, orgId: number, role: string): number {
  const base = baseRoleOf(world, orgId, role) ?? "read";
  return BASE_ROLES.indexOf(base) + (base === role ? 0 : 0.5);
}

export function grantsOn(world: World, repo: Repository): Readonly<Grants> {
  return world.state(grants)[repo.id] ?? { users: {}, teams: {}, invitations: [] };
}

/** Like `grantsOn`, for a change in place. */
export function editGrants(world: World, repo: Repository): Grants {
  return (world.state(grants)[repo.id] ??= grantsOn(world, repo));
}

/** Gives the role at once, which uses up an invitation. Without a role, it takes the direct grant away. */
export function grantUser(world: World, repo: Repository, userId: number, role: string | undefined): void {
  const held = editGrants(world, repo);
  if (role === undefined) return void Reflect.deleteProperty(held.users, userId);
  held.users[userId] = role;
  held.invitations = held.invitations.filter((each) => each.userId !== userId);
}

/** Without a role, it takes the team's own grant away. */
export function grantTeam(world: World, repo: Repository, teamId: number, role: string | undefined): void {
  if (role === undefined) Reflect.deleteProperty(editGrants(world, repo).teams, teamId);
  else editGrants(world, repo).teams[teamId] = role;
}

function grantsIn(world: World, orgId: number): Grants[] {
  const { repositories } = world.state(accounts);
  return Object.entries(world.state(grants)).flatMap(([id, held]) =>
    repositories[Number(id)]?.orgId === orgId ? held : [],
  );
}

/** For a custom role that is renamed, or is deleted and leaves its holders with its base. */
export function replaceRole(world: World, orgId: number, from: string, to: string): void {
  for (const { users, teams, invitations } of grantsIn(world, orgId)) {
    for (const held of [users, teams]) {
      for (const [id, role] of Object.entries(held)) if (role === from) held[Number(id)] = to;
    }
    for (const invitation of invitations) if (invitation.role === from) invitation.role = to;
  }
}

/** Takes away the user's direct grants on all of an organization's repositories. */
export function revokeEverywhere(world: World, orgId: number, userId: number): void {
  for (const { users } of grantsIn(world, orgId)) Reflect.deleteProperty(users, userId);
}

/** One way by which a role comes. */
export interface Way {
  /** `parent team` is a grant to a team above the holder's own. `owner` is an owner of the organization or repository. */
  by: "direct" | "team" | "parent team" | "organization role" | "base permission" | "owner";
  role: string;
  /** The team that has the grant or the organization role. */
  team?: Team;
  /** The holder's own team, where that is below `team`. */
  through?: Team;
  /** The name of the organization role. */
  orgRole?: string;
}

export interface EffectiveAccess {
  /** The highest role. Absent without any way, also where the repository's visibility lets the user read it. */
  role?: string;
  /** The highest first. */
  ways: Way[];
}

function summarize(world: World, repo: Repository, ways: Way[]): EffectiveAccess {
  ways.sort((a, b) => rankOf(world, repo.orgId, b.role) - rankOf(world, repo.orgId, a.role));
  return { role: ways[0]?.role, ways };
}

function waysOfTeam(world: World, repo: Repository, own: Team, orgWide: OrgWideGrant[]): Way[] {
  return [own, ...ancestorsOf(world, own)].flatMap((team): Way[] => {
    const via = { team, ...(team !== own && { through: own }) };
    const role = grantsOn(world, repo).teams[team.id];
    return [
      ...(role === undefined ? [] : [{ by: team === own ? "team" : "parent team", role, ...via } as const]),
      ...orgWide.filter(({ teamId }) => teamId === team.id).map((grant) => ({ ...wayOf(grant), ...via })),
    ];
  });
}

function wayOf({ name, role }: OrgWideGrant): Way {
  return { by: "organization role", role, orgRole: name };
}

export function teamAccessOf(world: World, repo: Repository, teamId: number): EffectiveAccess {
  const team = teamById(world, teamId);
  const isOwn = team?.orgId === repo.orgId;
  return summarize(world, repo, isOwn ? waysOfTeam(world, repo, team, orgWideGrantsOf(world, repo.orgId)) : []);
}

/** The highest of the team's own grant, those of its ancestors, and the organization roles of either. */
export function teamRoleOn(world: World, repo: Repository, teamId: number): string | undefined {
  return teamAccessOf(world, repo, teamId).role;
}

/** The one permission check, for asking about many users. */
export function accessCheck(world: World, repo: Repository): (userId: number) => EffectiveAccess {
  const { orgId } = repo;
  const orgWide = orgWideGrantsOf(world, orgId);
  const base = orgSettingsOf(world, orgId).default_repository_permission;
  const isPersonal = !findOrg(world, orgId);
  const byMember = new Map<number, Way[]>();
  const granted = grantsOn(world, repo).teams;
  for (const team of teamsIn(world, orgId)) {
    if (!(team.id in granted) && !team.parentId && orgWide.length === 0) continue;
    const ways = waysOfTeam(world, repo, team, orgWide);
    if (ways.length === 0) continue;
    for (const id of Object.keys(directMembersOf(world, team)).map(Number)) {
      byMember.set(id, [...(byMember.get(id) ?? []), ...ways]);
    }
  }
  return (userId) => {
    const direct = grantsOn(world, repo).users[userId];
    const orgRole = isPersonal ? undefined : orgRoleOf(world, orgId, userId);
    const ways: Way[] = direct === undefined ? [] : [{ by: "direct", role: direct }];
    ways.push(...(byMember.get(userId) ?? []), ...orgWide.filter((each) => each.userId === userId).map(wayOf));
    if (orgRole === "admin" || userId === orgId) ways.push({ by: "owner", role: "admin" });
    if (orgRole && base !== "none") ways.push({ by: "base permission", role: base });
    return summarize(world, repo, ways);
  };
}

export function accessOf(world: World, repo: Repository, userId: number): EffectiveAccess {
  return accessCheck(world, repo)(userId);
}

onMemberRemoved(revokeEverywhere);

onRepoRoleDeleted((world, orgId, { name, base_role }) => replaceRole(world, orgId, name, base_role));

onTeamDeleted((world, team) => {
  for (const { teams } of grantsIn(world, team.orgId)) Reflect.deleteProperty(teams, team.id);
});

// Collaborators travel with a repository, but its former owner's teams and custom roles do not.
onRepositoryLeaving((world, repo) => {
  const held = editGrants(world, repo);
  const based = (role: string): string => baseRoleOf(world, repo.orgId, role) ?? "read";
  held.teams = {};
  held.users = Object.fromEntries(Object.entries(held.users).map(([id, role]) => [id, based(role)]));
  for (const invitation of held.invitations) invitation.role = based(invitation.role);
});

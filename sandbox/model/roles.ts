import { type World, slice } from "../core/state";
import { onMemberRemoved } from "./people";
import { type Team, ancestorsOf, onTeamDeleted, teamsOfUser } from "./teams";

/** From the lowest to the highest. */
export const BASE_ROLES = ["read", "triage", "write", "maintain", "admin"] as const;
export type BaseRole = (typeof BASE_ROLES)[number];

interface RoleFields {
  id: number;
  name: string;
  description: string | null;
  permissions: string[];
  created_at: string;
  updated_at: string;
}

export interface CustomRepoRole extends RoleFields {
  base_role: Exclude<BaseRole, "admin">;
}

export interface OrganizationRole extends RoleFields {
  /** What its holders have on every repository. */
  base_role: BaseRole | null;
  source: "Organization" | "Enterprise" | "Predefined";
}

/** The ids of those to whom a role was given directly. */
export interface Holders {
  teams: number[];
  users: number[];
}

export interface Roles {
  repoRoles: CustomRepoRole[];
  /** The predefined ones too. */
  orgRoles: OrganizationRole[];
  /** By the id of an organization role. */
  holders: Record<number, Holders>;
}

export const SECURITY_MANAGER = "security_manager";

const PREDEFINED: [id: number, name: string, base: BaseRole | null, description: string, permissions?: string[]][] = [
  [8132, "all_repo_read", "read", "Read access to every repository."],
  [8133, "all_repo_triage", "triage", "Triage access to every repository."],
  [8134, "all_repo_write", "write", "Write access to every repository."],
  [8135, "all_repo_maintain", "maintain", "Maintain access to every repository."],
  [8136, "all_repo_admin", "admin", "Admin access to every repository."],
  [26237, "ci_cd_admin", null, "Manages Actions.", ["write_organization_actions_settings"]],
  [138, SECURITY_MANAGER, "read", "Manages security settings and alerts.", ["view_secret_scanning_alerts"]],
];

/** The ids differ by edition here, as nothing promises that they are the same on every server. */
function predefinedRoles(world: World): OrganizationRole[] {
  const stamp = "2024-07-10T00:00:00Z";
  return PREDEFINED.map(([id, name, base_role, description, permissions = []], index) => ({
    id: world.settings.edition === "server" ? 21 + index : id,
    name,
    description,
    base_role,
    permissions: [...permissions],
    source: "Predefined",
    created_at: stamp,
    updated_at: stamp,
  }));
}

/** By the organization's id. */
const roles = slice<Record<number, Roles>>("roles", () => ({}));

export function rolesOf(world: World, orgId: number): Roles {
  return world.state(roles)[orgId] ?? { repoRoles: [], orgRoles: predefinedRoles(world), holders: {} };
}

/** Like `rolesOf`, for a change in place. */
export function editRoles(world: World, orgId: number): Roles {
  return (world.state(roles)[orgId] ??= rolesOf(world, orgId));
}

/** By id, or by its name in the exact case. */
export function findRepoRole(world: World, orgId: number, key: string | number): CustomRepoRole | undefined {
  return world.state(roles)[orgId]?.repoRoles.find(({ id, name }) => key === id || key === name);
}

type RoleListener = (world: World, orgId: number, role: CustomRepoRole) => void;
const deletionListeners: RoleListener[] = [];

/** Lets an area drop the holders of a custom repository role to its base role, just before it goes. */
export function onRepoRoleDeleted(listener: RoleListener): void {
  deletionListeners.push(listener);
}

export function deleteRepoRole(world: World, orgId: number, role: CustomRepoRole): void {
  for (const listener of deletionListeners) listener(world, orgId, role);
  const own = editRoles(world, orgId);
  own.repoRoles = own.repoRoles.filter((other) => other !== role);
}

export function holdersOf(world: World, orgId: number, roleId: number): Holders {
  return world.state(roles)[orgId]?.holders[roleId] ?? { teams: [], users: [] };
}

export function setHolding(
  world: World,
  orgId: number,
  roleId: number,
  [sort, id]: [sort: keyof Holders, id: number],
  holds: boolean,
): void {
  const holders = (editRoles(world, orgId).holders[roleId] ??= { teams: [], users: [] });
  if (!holds) holders[sort] = holders[sort].filter((other) => other !== id);
  else if (!holders[sort].includes(id)) holders[sort].push(id);
}

export function revokeAllRoles(world: World, orgId: number, sort: keyof Holders, id: number): void {
  for (const holders of Object.values(rolesOf(world, orgId).holders)) {
    holders[sort] = holders[sort].filter((other) => other !== id);
  }
}

onTeamDeleted((world, team) => revokeAllRoles(world, team.orgId, "teams", team.id));
onMemberRemoved((world, orgId, userId) => revokeAllRoles(world, orgId, "users", userId));

function rolesHeld(world: World, orgId: number, isHeld: (holders: Holders) => boolean): OrganizationRole[] {
  const own = world.state(roles)[orgId];
  return own?.orgRoles.filter(({ id }) => own.holders[id] && isHeld(own.holders[id])) ?? [];
}

/** The organization roles of a team and of its ancestors. */
export function orgRolesOfTeam(world: World, team: Team): OrganizationRole[] {
  const line = [team, ...ancestorsOf(world, team)];
  return rolesHeld(world, team.orgId, ({ teams }) => line.some(({ id }) => teams.includes(id)));
}

/** The organization roles that a person holds, directly or through a team. */
export function orgRolesOfUser(world: World, orgId: number, userId: number): OrganizationRole[] {
  let own: Team[] | undefined;
  const isInOneOf = (ids: number[]): boolean =>
    ids.length > 0 && (own ??= teamsOfUser(world, orgId, userId)).some(({ id }) => ids.includes(id));
  return rolesHeld(world, orgId, ({ teams, users }) => users.includes(userId) || isInOneOf(teams));
}

import { invalid } from "../core/reply";
import { type World, slice } from "../core/state";
import { getOrg, userNamed } from "./accounts";

export type TeamRole = "maintainer" | "member";

export interface ReviewDelegation {
  enabled: boolean;
  algorithm: "ROUND_ROBIN" | "LOAD_BALANCE";
  memberCount: number;
  notifyTeam: boolean;
  /** The API takes this and the next three, and never gives them back. */
  excludedIds?: number[];
  countMembersAlreadyRequested?: boolean;
  includeChildTeamMembers?: boolean;
  removeTeamRequest?: boolean;
}

/** The optional fields are those that older snapshots lack. */
export interface Team {
  id: number;
  orgId: number;
  name: string;
  slug: string;
  description: string | null;
  privacy: "secret" | "closed";
  type: "organization" | "enterprise";
  notification_setting?: "notifications_enabled" | "notifications_disabled";
  permission?: string;
  ldap_dn?: string;
  formerSlug?: string;
  parentId?: number | null;
  reviewDelegation?: ReviewDelegation;
  /** The direct members, by user id. Read them with `directMembersOf`. */
  members?: Record<number, TeamRole>;
  /** The roles of those who join once they accept their invitation to the organization, by user id. */
  invitees?: Record<number, TeamRole>;
  /** The user who became a maintainer by creating the team. */
  creatorId?: number;
  /** Older snapshots give the members as logins. They move to `members` when those are first read. */
  manualMembers: string[];
  /** A copy knows that the team has members of its own, but not who they are. */
  hasUnknownMembers?: boolean;
  /** The copied server did not tell direct members from inherited ones, so the copy's list does not either. */
  hasPlainMemberList?: boolean;
  /** The external group that it is linked to. */
  groupId: number | null;
  created_at: string;
  updated_at: string;
}

export const teams = slice<Team[]>(
  "teams",
  () => [],
  (_, world) => {
    for (const name of ["Payments", "Billing", "Platform", "Interns"]) addTeam(world, getOrg(world).id, name);
  },
);

export function teamsIn(world: World, orgId: number): Team[] {
  return world.state(teams).filter((team) => team.orgId === orgId);
}

const positions = new WeakMap<Team[], Map<number, number>>();

export function teamById(world: World, id: number): Team | undefined {
  const all = world.state(teams);
  const hinted = all[positions.get(all)?.get(id) ?? -1];
  if (hinted?.id === id) return hinted;
  const index = new Map(all.map((team, position) => [team.id, position]));
  positions.set(all, index);
  return all[index.get(id) ?? -1];
}

const slugPositions = new WeakMap<Team[], Map<string, number>>();

function teamBySlug(world: World, orgId: number, slug: string): Team | undefined {
  const all = world.state(teams);
  const isMeant = (team?: Team): boolean => team?.orgId === orgId && team.slug.toLowerCase() === slug;
  const hints = slugPositions.get(all) ?? new Map<string, number>();
  if (!isMeant(all[hints.get(slug) ?? -1])) slugPositions.set(all, hints.set(slug, all.findIndex(isMeant)));
  return all[hints.get(slug) ?? -1];
}

/** By slug or by id. */
export function findTeam(world: World, orgId: number, key: string | number): Team | undefined {
  const team = typeof key === "number" ? teamById(world, key) : teamBySlug(world, orgId, key.toLowerCase());
  return team?.orgId === orgId ? team : undefined;
}

/** The slug for a name, or a 422 if another team has it. */
export function freeSlug(world: World, orgId: number, name: string, own?: Team): string {
  const unaccented = name.normalize("NFD").replace(/\p{M}/gu, "");
  const slug = (unaccented.toLowerCase().match(/\w+/g) ?? []).join("-");
  if ((findTeam(world, orgId, slug) ?? own) !== own) {
    throw invalid("name", "Name must be unique for this org", "already_exists");
  }
  return slug;
}

export function addTeam(world: World, orgId: number, name: string, options: Partial<Team> = {}): Team {
  const slug = freeSlug(world, orgId, name);
  const team: Team = {
    id: world.nextId(),
    orgId,
    name,
    slug,
    description: null,
    privacy: "closed",
    type: "organization",
    manualMembers: [],
    groupId: null,
    ...world.stamps(),
    ...options,
  };
  world.state(teams).push(team);
  return team;
}

export function parentOf(world: World, { parentId }: Team): Team | undefined {
  return typeof parentId === "number" ? teamById(world, parentId) : undefined;
}

/** The parent first. */
export function ancestorsOf(world: World, team: Team): Team[] {
  const parent = parentOf(world, team);
  return parent ? [parent, ...ancestorsOf(world, parent)] : [];
}

export function childrenOf(world: World, team: Team): Team[] {
  return world.state(teams).filter(({ parentId }) => parentId === team.id);
}

export function descendantsOf(world: World, team: Team): Team[] {
  return childrenOf(world, team).flatMap((child) => [child, ...descendantsOf(world, child)]);
}

/** The roles as they were given, by user id, without invitees and the members of child teams. Change it in place. */
export function directMembersOf(world: World, team: Team): Record<number, TeamRole> {
  const members = (team.members ??= {});
  for (const login of team.manualMembers.splice(0)) members[userNamed(world, login).id] = "maintainer";
  return members;
}

/** The teams whose grants reach a user: those that they are in and, unless `direct`, the ancestors of those. */
export function teamsOfUser(world: World, orgId: number, userId: number, { direct = false } = {}): Team[] {
  const own = teamsIn(world, orgId).filter((team) => userId in directMembersOf(world, team));
  return direct ? own : [...new Set([...own, ...own.flatMap((team) => ancestorsOf(world, team))])];
}

type TeamListener = (world: World, team: Team) => void;
const deletionListeners: TeamListener[] = [];

/** Lets an area drop what a team holds, just before it goes. Each descendant that goes with it is announced too. */
export function onTeamDeleted(listener: TeamListener): void {
  deletionListeners.push(listener);
}

/** Its descendants go with it. */
export function deleteTeam(world: World, team: Team): void {
  for (const child of childrenOf(world, team)) deleteTeam(world, child);
  for (const listener of deletionListeners) listener(world, team);
  world.state(teams).splice(world.state(teams).indexOf(team), 1);
}

import { invalid } from "../core/reply";
import { type World, slice } from "../core/state";

interface Stamped {
  id: number;
  created_at: string;
  updated_at: string;
}

export interface Enterprise extends Stamped {
  slug: string;
}

export interface User extends Stamped {
  login: string;
}

export interface Org extends User {
  enterpriseId: number | null;
}

/** What can own a repository or install an App: an organization, or a user who then stands in for one. */
export interface Owner extends Org {
  isPersonal?: true;
}

export interface Repository extends Stamped {
  /** Of its owner, who may be a user. */
  orgId: number;
  name: string;
  description: string | null;
  visibility: "public" | "private" | "internal";
  archived: boolean;
  default_branch: string;
  /** The id of the repository that it is a fork of. */
  parentId?: number;
}

export type RepositoryOptions = Partial<
  Pick<Repository, "description" | "visibility" | "archived" | "default_branch" | "parentId">
>;

export interface Accounts {
  enterprises: Enterprise[];
  orgs: Org[];
  users: User[];
  repositories: Record<number, Repository>;
  /** Repository ids by `orgId/name` in lower case. Former names stay until they are used again. */
  repositoryNames: Record<string, number>;
}

export const ORG = "acme";
export const ENTERPRISE = "acme-corp";
export const ADMIN = "sandbox-admin";

export const accounts = slice<Accounts>(
  "accounts",
  () => ({ enterprises: [], orgs: [], users: [], repositories: {}, repositoryNames: {} }),
  (data, world) => {
    data.enterprises.push({ id: world.nextId(), slug: ENTERPRISE, ...world.stamps() });
    userNamed(world, ADMIN);
    const org = addOrg(world, ORG);
    storeRepository(world, org, "web", { visibility: "public" });
    const extra = Array.from(
      { length: world.settings.repositories },
      (_, i) => `repo-${String(i + 1).padStart(4, "0")}`,
    );
    for (const name of ["api", "docs", ...extra]) storeRepository(world, org, name, {});
  },
);

export function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** The user with this login, who is created on first mention. */
export function userNamed(world: World, login: string): User {
  const { users } = world.state(accounts);
  const known = users.find((user) => sameName(user.login, login));
  if (known) return known;
  const user = { id: world.nextId(), login, ...world.stamps() };
  users.push(user);
  return user;
}

export function findEnterprise(world: World, slug: string): Enterprise | undefined {
  return world.state(accounts).enterprises.find((each) => sameName(each.slug, slug) || String(each.id) === slug);
}

/** By login or by id. */
export function findOrg(world: World, key: string | number): Org | undefined {
  return world.state(accounts).orgs.find((org) => sameName(org.login, String(key)) || org.id === Number(key));
}

/** Like `findOrg`, for an organization that must exist. */
export function getOrg(world: World, key: string | number = ORG): Org {
  const org = findOrg(world, key);
  if (!org) throw new Error(`The sandbox has no organization "${key}".`);
  return org;
}

/** By login or by id. */
export function findUser(world: World, key: string | number): User | undefined {
  return world
    .state(accounts)
    .users.find((user) => (typeof key === "number" ? user.id === key : sameName(user.login, key)));
}

/** An organization or a user, by login or by id. */
export function findOwner(world: World, key: string | number): Owner | undefined {
  const org = findOrg(world, key);
  if (org) return org;
  const user = findUser(world, key);
  return user && { ...user, enterpriseId: null, isPersonal: true };
}

/** Like `findOwner`, for one that must exist. */
export function getOwner(world: World, key: string | number = ORG): Owner {
  return findOwner(world, key) ?? getOrg(world, key);
}

export function addOrg(world: World, login: string): Org {
  if (findOrg(world, login)) throw new Error(`The sandbox already has an organization "${login}".`);
  const { orgs, enterprises } = world.state(accounts);
  const org = { id: world.nextId(), login, enterpriseId: enterprises[0]?.id ?? null, ...world.stamps() };
  orgs.push(org);
  return org;
}

export function repositoryById(world: World, id: number): Repository | undefined {
  return world.state(accounts).repositories[id];
}

/** Also finds a repository by a former name. */
export function findRepository(world: World, org: Org, name: string): Repository | undefined {
  const id = world.state(accounts).repositoryNames[nameKey(org.id, name)];
  return id === undefined ? undefined : repositoryById(world, id);
}

/** A repository that must exist: `web`, `acme/web` or an id. */
export function getRepository(world: World, key: string | number): Repository {
  const [name = "", owner] = String(key).split("/").reverse();
  const repo =
    typeof key === "number" ? repositoryById(world, key) : findRepository(world, getOwner(world, owner), name);
  if (!repo) throw new Error(`The sandbox has no repository "${key}".`);
  return repo;
}

export function fullName(world: World, repo: Repository): string {
  return `${getOwner(world, repo.orgId).login}/${repo.name}`;
}

type RepositoryListener = (world: World, repo: Repository) => void;
const creationListeners: RepositoryListener[] = [];

/** Lets an area act on each new repository. The seeded ones are not announced. */
export function onRepositoryCreated(listener: RepositoryListener): void {
  creationListeners.push(listener);
}

export function addRepository(world: World, org: Org, name: string, options: RepositoryOptions = {}): Repository {
  const repo = storeRepository(world, org, name, options);
  for (const listener of creationListeners) listener(world, repo);
  return repo;
}

function storeRepository(world: World, org: Org, name: string, options: RepositoryOptions): Repository {
  const { description = null, visibility = "private", archived = false, default_branch = "main", parentId } = options;
  const repo = {
    id: world.nextId(),
    orgId: org.id,
    name,
    description,
    visibility,
    archived,
    default_branch,
    ...(parentId !== undefined && { parentId }),
    ...world.stamps(),
  };
  nameRepository(world, repo, name);
  world.state(accounts).repositories[repo.id] = repo;
  return repo;
}

export function nameRepository(world: World, repo: Repository, name: string): void {
  const holder = findRepository(world, getOwner(world, repo.orgId), name);
  if (holder && holder.id !== repo.id && sameName(holder.name, name)) {
    throw invalid("name", "name already exists on this account", "already_exists");
  }
  repo.name = name;
  world.state(accounts).repositoryNames[nameKey(repo.orgId, name)] = repo.id;
}

function nameKey(orgId: number, name: string): string {
  return `${orgId}/${name.toLowerCase()}`;
}

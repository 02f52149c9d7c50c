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
  /** The other fields that listings show, where they are not the defaults. */
  settings?: Record<string, unknown>;
}

export type RepositoryOptions = Partial<
  Pick<Repository, "description" | "visibility" | "archived" | "default_branch" | "parentId" | "created_at">
>;

export interface Accounts {
  enterprises: Enterprise[];
  orgs: Org[];
  users: User[];
  repositories: Record<number, Repository>;
  /** Repository ids by `orgId/name` in lower case. Former names stay until they are used again. */
  repositoryNames: Record<string, number>;
  /** Repository ids by `login/name` in lower case, under the former logins of renamed organizations. */
  formerPaths?: Record<string, number>;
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
  const known = findUser(world, login);
  if (known) return known;
  const user = { id: world.nextId(), login, ...world.oldStamps() };
  users.push(user);
  return user;
}

export function findEnterprise(world: World, slug: string): Enterprise | undefined {
  return world.state(accounts).enterprises.find((each) => sameName(each.slug, slug) || String(each.id) === slug);
}

/** The enterprise with this slug, which is created on first mention. Without a slug: the first one, or a stand-in. */
export function enterpriseNamed(world: World, slug?: string): Enterprise {
  const { enterprises } = world.state(accounts);
  const known = slug === undefined ? enterprises[0] : findEnterprise(world, slug);
  const enterprise = known ?? { id: world.nextId(), slug: slug ?? "enterprise", ...world.stamps() };
  if (!known) enterprises.push(enterprise);
  return enterprise;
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

const userIndexes = new WeakMap<User[], { count: number; byKey: Map<string | number, User> }>();

/** By login or by id. */
export function findUser(world: World, key: string | number): User | undefined {
  const { users } = world.state(accounts);
  const index = userIndexes.get(users) ?? { count: 0, byKey: new Map<string | number, User>() };
  userIndexes.set(users, index);
  for (const user of users.slice(index.count)) index.byKey.set(user.id, user).set(user.login.toLowerCase(), user);
  index.count = users.length;
  if (typeof key === "number") return index.byKey.get(key);
  const known = index.byKey.get(key.toLowerCase());
  // A login may have changed since it was indexed.
  return known && sameName(known.login, key) ? known : users.find((user) => sameName(user.login, key));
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
  const org = { id: world.nextId(), login, enterpriseId: enterprises[0]?.id ?? null, ...world.oldStamps() };
  orgs.push(org);
  return org;
}

/** The old login is free at once, but its repositories' paths lead on until a new owner of it uses them. */
export function renameOrg(world: World, org: Org, login: string): void {
  const holder = findOwner(world, login);
  if (holder && holder.id !== org.id) throw new Error(`The sandbox already has an account "${login}".`);
  const data = world.state(accounts);
  const prefix = nameKey(org.id, "");
  for (const [key, id] of Object.entries(data.repositoryNames)) {
    if (key.startsWith(prefix)) (data.formerPaths ??= {})[nameKey(org.login, key.slice(prefix.length))] = id;
  }
  org.login = login;
  org.updated_at = world.timestamp();
}

export function repositoryById(world: World, id: number): Repository | undefined {
  return world.state(accounts).repositories[id];
}

/** One that the organization still owns, also by a former name. */
export function findRepository(world: World, org: Org, name: string): Repository | undefined {
  const repo = repositoryById(world, world.state(accounts).repositoryNames[nameKey(org.id, name)] ?? NaN);
  return repo?.orgId === org.id ? repo : undefined;
}

/** What `/repos/{owner}/{name}` leads to, also after a rename of either part or a transfer. */
export function repositoryAt(world: World, login: string, name: string): Repository | undefined {
  const owner = findOwner(world, login);
  const { repositoryNames, formerPaths } = world.state(accounts);
  const id = (owner && repositoryNames[nameKey(owner.id, name)]) ?? formerPaths?.[nameKey(login, name)];
  return repositoryById(world, id ?? NaN);
}

/** A repository that must exist: `web`, `acme/web` or an id. */
export function getRepository(world: World, key: string | number): Repository {
  const [name = "", owner = ORG] = String(key).split("/").reverse();
  const repo = typeof key === "number" ? repositoryById(world, key) : repositoryAt(world, owner, name);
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

const departureListeners: RepositoryListener[] = [];

/** Lets an area drop what a repository has from its owner, just before a transfer. */
export function onRepositoryLeaving(listener: RepositoryListener): void {
  departureListeners.push(listener);
}

/** What is kept under the repository's id travels with it. */
export function transferRepository(world: World, repo: Repository, owner: Owner, name: string): void {
  checkNameIsFree(world, repo, owner, name);
  for (const listener of departureListeners) listener(world, repo);
  repo.orgId = owner.id;
  repo.updated_at = world.timestamp();
  nameRepository(world, repo, name);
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
    ...world.oldStamps(),
    ...(options.created_at && { created_at: options.created_at }),
  };
  nameRepository(world, repo, name);
  world.state(accounts).repositories[repo.id] = repo;
  return repo;
}

export function nameRepository(world: World, repo: Repository, name: string): void {
  const owner = getOwner(world, repo.orgId);
  checkNameIsFree(world, repo, owner, name);
  const { repositoryNames, formerPaths = {} } = world.state(accounts);
  repo.name = name;
  repositoryNames[nameKey(owner.id, name)] = repo.id;
  Reflect.deleteProperty(formerPaths, nameKey(owner.login, name));
}

/** Makes a former name redirect to the repository. */
export function addFormerName(world: World, id: number, formerName: string): void {
  const repo = repositoryById(world, id);
  if (repo) for (const name of [formerName, repo.name]) nameRepository(world, repo, name);
}

function checkNameIsFree(world: World, repo: Repository, owner: Owner, name: string): void {
  const holder = findRepository(world, owner, name);
  if (holder && holder.id !== repo.id && sameName(holder.name, name)) {
    throw invalid("name", "name already exists on this account", "already_exists");
  }
}

function nameKey(owner: number | string, name: string): string {
  return `${owner}/${name}`.toLowerCase();
}

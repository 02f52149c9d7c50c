import { z } from "zod";
import type { Client } from "../api/client";
import { CharterError, unless } from "../api/errors";
import { path } from "../api/path";
import { defineCollection, type Collection, type CollectionSource } from "./collection";
import type { Props, RepositoryRef } from "./fields";
import { hasMoved, sameName } from "./location";
import { Pins } from "./pins";
import { MissingReferenceError, repositories as referent } from "./referent";
import type { SharedReads } from "./shared";
import { isAmongFew } from "./sparing";

export interface Repository {
  id: number;
  owner: string;
  ownerId?: number;
  name: string;
  fullName: string;
  /** `/repos/{owner}/{name}` */
  path: string;
  visibility: string;
  archived: boolean;
  defaultBranch?: string;
  createdAt?: string;
}

const replies = new WeakMap<Repository, Props>();

/** All that the server said of it. That can hold a clone token, so it is kept where nothing serializes it. */
export function replyOf(repository: Repository): Props {
  return replies.get(repository) ?? {};
}

export function withArchived(repository: Repository, archived: boolean): Repository {
  const changed = { ...repository, archived };
  replies.set(changed, { ...replyOf(repository), archived });
  return changed;
}

/** The temporary fork that the server makes for work on a security advisory. */
export function isAdvisoryFork({ name }: { name: string }): boolean {
  return /-ghsa(-[23456789cfghjmpqrvwx]{4}){3}$/.test(name);
}

export const repositoryReply = z
  .looseObject({
    id: z.number(),
    full_name: z.string(),
    owner: z.object({ id: z.number().optional() }).nullish(),
    created_at: z.string().nullish(),
    private: z.boolean().optional(),
    visibility: z.string().optional(),
    archived: z.boolean().optional(),
    default_branch: z.string().optional(),
  })
  .transform((reply): Repository => {
    const [owner = "", name = ""] = reply.full_name.split("/");
    const repository = {
      id: reply.id,
      owner,
      ownerId: reply.owner?.id,
      createdAt: reply.created_at ?? undefined,
      name,
      fullName: reply.full_name,
      path: path`/repos/${owner}/${name}`,
      visibility: reply.visibility ?? (reply.private ? "private" : "public"),
      archived: reply.archived ?? false,
      defaultBranch: reply.default_branch,
    };
    replies.set(repository, reply);
    return repository;
  });

export class UnknownRepositoryError extends MissingReferenceError {}

const listed = defineCollection(repositoryReply, (_: CollectionSource, org: string) => ({
  path: path`/orgs/${org}/repos`,
  keyOf: ({ id }) => String(id),
  aliasOf: ({ fullName }) => fullName.toLowerCase(),
}));

/** Repositories by name or id, from one listing of the organization that our own writes keep up to date. */
export class Repositories {
  constructor(
    private readonly api: Client,
    private readonly reads: SharedReads,
    private readonly org: string | undefined,
    private readonly pins = new Pins(),
  ) {}

  async all(org = this.org): Promise<Repository[]> {
    if (!org) throw new CharterError("No organization is given.");
    return (await this.collection(org).all()).filter((repository) => !isAdvisoryFork(repository));
  }

  /** Takes note of a repository that this run has created, changed or renamed. */
  async record(repository: Repository, before?: Repository): Promise<void> {
    await this.collection(repository.owner).record(repository);
    this.forgetFetches(repository, before);
  }

  /** Takes note of a repository that this run has deleted. */
  async forget(repository: Repository): Promise<void> {
    await this.collection(repository.owner).forget(String(repository.id));
    this.forgetFetches(repository);
  }

  /** Follows a rename, but never a transfer. A name that is pinned to a repository never means a namesake. */
  async find(ref: RepositoryRef): Promise<Repository | undefined> {
    if (typeof ref === "number") return this.lookUp(ref);
    const repository = (await this.findPinned(ref)) ?? (await this.lookUp(ref));
    if (!repository || this.hasLeft(ref, repository)) return undefined;
    this.note(ref, repository);
    return repository;
  }

  /** The repository as it is now, where a write is about to use its path: that may have become a namesake's. */
  async current(repository: Repository): Promise<Repository | undefined> {
    const key = this.pathOf(repository.id);
    const sources = [indexKey(repository.owner), repository.path.toLowerCase()];
    if (sources.some((source) => this.reads.isRecent(source))) return repository;
    if (!this.reads.isRecent(key)) this.reads.forget(key);
    return this.fetch(repository.id);
  }

  async get(ref: RepositoryRef): Promise<Repository> {
    const [repository] = await this.getAll([ref]);
    return repository as Repository;
  }

  /** Fails naming all that are unknown. */
  async getAll(refs: readonly RepositoryRef[]): Promise<Repository[]> {
    const found = await Promise.all(refs.map((ref) => this.find(ref)));
    const unknown = refs.filter((_, index) => !found[index]);
    if (unknown.length === 0) return found as Repository[];
    const tried = unknown.map(async (ref) => {
      const moved = await this.lookUp(ref);
      const fate = moved ? `it is now ${moved.fullName}` : `GET ${this.api.settings.baseUrl}${this.pathOf(ref)}: 404`;
      return `"${ref}" (${fate})`;
    });
    throw new UnknownRepositoryError(
      `unknown repository ${(await Promise.all(tried)).join(", ")}. Check the name, and that the credential has access to it (metadata: read).`,
    );
  }

  async ids(refs: readonly RepositoryRef[]): Promise<number[]> {
    return [...new Set((await this.getAll(refs)).map((repository) => repository.id))];
  }

  /** A live set of repositories, with each one spelled as the program does, so that only real differences show. */
  async spell(live: readonly Repository[], declared: readonly RepositoryRef[] = []): Promise<RepositoryRef[]> {
    const known = new Map<RepositoryRef, Repository>();
    for (const each of live) known.set(each.id, each).set(each.fullName.toLowerCase(), each);
    const idOf = async (ref: RepositoryRef): Promise<number | undefined> => {
      if (typeof ref === "number") return ref;
      const named = known.get(this.fullName(ref).toLowerCase());
      if (!named || (this.pinOf(ref) ?? named.id) !== named.id) return (await this.find(ref))?.id;
      this.note(ref, named);
      return named.id;
    };
    const declaredIds = await Promise.all(declared.map(idOf));
    const kept = declared.filter((_, index) => known.has(declaredIds[index] ?? NaN));
    const names = new Set(declared.map((ref) => String(ref).toLowerCase()));
    // Under its name, the namesake of a declared repository would pass for that.
    const spelled = (each: Repository): RepositoryRef =>
      names.has(this.refOf(each).toLowerCase()) ? each.id : this.refOf(each);
    const taken = new Set(declaredIds);
    return [...kept, ...live.flatMap((each) => (taken.has(each.id) ? [] : spelled(each))).sort()];
  }

  /** The shortest name that means the repository here. */
  refOf(repository: Repository): string {
    return sameName(repository.owner, this.org) ? repository.name : repository.fullName;
  }

  private async lookUp(ref: RepositoryRef): Promise<Repository | undefined> {
    const owner = typeof ref === "number" ? this.org : this.fullName(ref).split("/")[0];
    if (!owner || (await this.isReadAlone(owner, ref)) || !(await this.canList(owner))) return this.fetch(ref);
    const collection = this.collection(owner);
    if (typeof ref === "number") return (await collection.seenByKey(String(ref))) ?? this.fetch(ref);
    const name = this.fullName(ref).toLowerCase();
    // A name that this run has given up redirects to the renamed repository, but may be meant for a new one.
    if (await collection.wasVacated(name)) return undefined;
    return (await collection.seenByAlias(name)) ?? this.fetch(ref);
  }

  private async isReadAlone(owner: string, ref: RepositoryRef): Promise<boolean> {
    const { reads } = this;
    return reads.isSparing && !reads.isRecent(indexKey(owner)) && isAmongFew(reads, indexKey(owner), this.pathOf(ref));
  }

  private pinOf(name: string): number | undefined {
    return this.pins.idOf(referent, name);
  }

  /** A program that also gives the repository's new name means something else by the old one. */
  private async findPinned(name: string): Promise<Repository | undefined> {
    const id = this.pinOf(name);
    const repository = id === undefined ? undefined : await this.lookUp(id);
    if (!repository || this.hasLeft(name, repository)) return undefined;
    const isGivenAnew = this.pins
      .declared(referent)
      .some((ref) => ref === id || (typeof ref === "string" && !sameName(ref, name) && this.isCalled(ref, repository)));
    return isGivenAnew ? undefined : repository;
  }

  private isCalled(name: string, repository: Repository): boolean {
    return sameName(this.fullName(name), repository.fullName);
  }

  private hasLeft(name: string, repository: Repository): boolean {
    const [owner] = this.fullName(name).split("/");
    return !sameName(owner, repository.owner) && !hasMoved(owner, this.api.settings);
  }

  private note(name: string, repository: Repository): void {
    this.pins.note(referent, name, repository.id);
    if (this.isCalled(name, repository)) return;
    this.pins.noteRename(referent, name, repository.fullName, this.fullName(name));
  }

  /** One listing holds for the whole run. `current` confirms a repository before a write. */
  private collection(owner: string): Collection<Repository> {
    const { api, reads } = this;
    const once = <T>(key: string, load: () => Promise<T>): Promise<T> => reads.read(key.toLowerCase(), load);
    return listed({ api, clock: reads.clock, look: "listed", shared: once, once }, owner);
  }

  /** A user's repositories cannot be listed this way, nor any with a narrow token. */
  private canList(owner: string): Promise<boolean> {
    const list = async (): Promise<boolean> => (await unless([403, 404], this.collection(owner).seen())) !== undefined;
    return this.reads.read(indexKey(owner), list);
  }

  private forgetFetches(...known: (Repository | undefined)[]): void {
    for (const each of known) {
      if (each) for (const key of [each.path.toLowerCase(), this.pathOf(each.id)]) this.reads.forget(key);
    }
  }

  private async fetch(ref: RepositoryRef): Promise<Repository | undefined> {
    const key = this.pathOf(ref).toLowerCase();
    const repository = await this.reads.read(key, () => this.api.find(this.pathOf(ref), repositoryReply));
    // Another provider may create it later in this run.
    if (!repository) this.reads.forget(key);
    return repository;
  }

  private fullName(ref: string): string {
    if (ref.includes("/")) return ref;
    if (!this.org) throw new CharterError(`The repository "${ref}" needs an owner: write "owner/${ref}", or give org.`);
    return `${this.org}/${ref}`;
  }

  private pathOf(ref: RepositoryRef): string {
    if (typeof ref === "number") return path`/repositories/${ref}`;
    const [owner = "", name = ""] = this.fullName(ref).split("/");
    return path`/repos/${owner}/${name}`;
  }
}

function indexKey(owner: string): string {
  return `index of ${owner.toLowerCase()}`;
}

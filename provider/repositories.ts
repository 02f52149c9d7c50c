import { z } from "zod";
import type { Client } from "../api/client";
import { CharterError, unless } from "../api/errors";
import { path } from "../api/path";
import type { RepositoryRef } from "./fields";
import { sameName } from "./place";
import type { SharedReads } from "./shared";

export interface Repository {
  id: number;
  owner: string;
  name: string;
  fullName: string;
  /** `/repos/{owner}/{name}` */
  path: string;
  visibility: string;
  archived: boolean;
  defaultBranch?: string;
}

export const repositoryReply = z
  .object({
    id: z.number(),
    full_name: z.string(),
    private: z.boolean().optional(),
    visibility: z.string().optional(),
    archived: z.boolean().optional(),
    default_branch: z.string().optional(),
  })
  .transform((reply): Repository => {
    const [owner = "", name = ""] = reply.full_name.split("/");
    return {
      id: reply.id,
      owner,
      name,
      fullName: reply.full_name,
      path: path`/repos/${owner}/${name}`,
      visibility: reply.visibility ?? (reply.private ? "private" : "public"),
      archived: reply.archived ?? false,
      defaultBranch: reply.default_branch,
    };
  });

export class UnknownRepositoryError extends CharterError {}

/** Repositories by name or id, from one listing of the organization. */
export class Repositories {
  constructor(
    private readonly api: Client,
    private readonly reads: SharedReads,
    private readonly org: string | undefined,
  ) {}

  all(org = this.org): Promise<Repository[]> {
    if (!org) throw new CharterError("No organization is given.");
    return this.reads.read(`repositories of ${org.toLowerCase()}`, () =>
      this.api.list(path`/orgs/${org}/repos`, repositoryReply),
    );
  }

  /** Follows a rename, for as long as the server does. */
  async find(ref: RepositoryRef): Promise<Repository | undefined> {
    const key = typeof ref === "number" ? ref : this.fullName(ref).toLowerCase();
    const owner = typeof key === "number" ? this.org : key.split("/")[0];
    return (owner ? (await this.index(owner)).get(key) : undefined) ?? this.fetch(ref);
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
    const tried = unknown.map((ref) => `"${ref}" (GET ${this.api.settings.baseUrl}${this.pathOf(ref)}: 404)`);
    throw new UnknownRepositoryError(
      `unknown repository ${tried.join(", ")}. Check the name, and that the credential has access to it (metadata: read).`,
    );
  }

  async ids(refs: readonly RepositoryRef[]): Promise<number[]> {
    return [...new Set((await this.getAll(refs)).map((repository) => repository.id))];
  }

  /** A live set of repositories, with each one spelled as the program does, so that only real differences show. */
  async spell(live: readonly Repository[], declared: readonly RepositoryRef[] = []): Promise<RepositoryRef[]> {
    const ids = new Map<RepositoryRef, number>();
    for (const { id, fullName } of live) ids.set(id, id).set(fullName.toLowerCase(), id);
    const declaredIds = await Promise.all(
      declared.map(async (ref) =>
        typeof ref === "number" ? ref : (ids.get(this.fullName(ref).toLowerCase()) ?? (await this.find(ref))?.id),
      ),
    );
    const kept = declared.filter((_, index) => ids.has(declaredIds[index] ?? NaN));
    const known = new Set(declaredIds);
    return [...kept, ...live.flatMap((repository) => (known.has(repository.id) ? [] : this.refOf(repository))).sort()];
  }

  /** The shortest name that means the repository here. */
  refOf(repository: Repository): string {
    return sameName(repository.owner, this.org) ? repository.name : repository.fullName;
  }

  /** Empty where the owner's repositories cannot be listed, as for a user or a narrow token. */
  private index(owner: string): Promise<Map<RepositoryRef, Repository>> {
    return this.reads.read(`index of ${owner.toLowerCase()}`, async () => {
      const index = new Map<RepositoryRef, Repository>();
      for (const repository of (await unless([403, 404], this.all(owner))) ?? []) {
        index.set(repository.id, repository).set(repository.fullName.toLowerCase(), repository);
      }
      return index;
    });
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

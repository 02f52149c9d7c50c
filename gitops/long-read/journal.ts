import type { Journal, StoreKeys } from "../../api/reuse/stores";
import type { DiskCache } from "../cache";
import { EncryptedFolder } from "../cache/folder";
import { KEPT_FOR } from "../cache/tidy";

const SEEN = "repositories";

interface Entry {
  /** When the run that kept it began. */
  begun: number;
  json: string;
}

/**
 * The replies of one read that no ETag can confirm. They are encrypted for exactly the credential that got them, never
 * with a cache key, and are deleted when the read ends. Until `begin`, it keeps and recalls nothing.
 */
export class DiskJournal implements Journal {
  /** How many replies came from earlier runs, and when the first of those runs began. */
  recalled: { count: number; since: number } | undefined;
  private readonly begun = Date.now();
  private read: { name: string; repositoryIds: number[] } | undefined;
  private readonly folders = new Map<string, EncryptedFolder>();

  constructor(
    private readonly cache: DiskCache,
    private readonly restart: boolean,
  ) {}

  /** `name` tells this read from others with the same credential. */
  begin(name: string, repositoryIds: number[]): void {
    this.read = { name, repositoryIds };
  }

  recall(name: string, keys: StoreKeys): string | undefined {
    const text = this.folderOf(keys)?.read(name);
    if (text === undefined) return undefined;
    const { begun, json } = JSON.parse(text) as Entry;
    // A run that asks twice wants a new answer.
    if (begun >= this.begun || this.begun - begun > KEPT_FOR.read) return undefined;
    const { count = 0, since = begun } = this.recalled ?? {};
    this.recalled = { count: count + 1, since: Math.min(since, begun) };
    return json;
  }

  keep(name: string, keys: StoreKeys, json: string): void {
    const folder = this.folderOf(keys);
    if (folder) this.cache.store(folder, name, JSON.stringify({ begun: this.begun, json } satisfies Entry));
  }

  end(): void {
    for (const folder of this.folders.values()) folder.clear();
    this.read = undefined;
  }

  private folderOf({ grant }: StoreKeys): EncryptedFolder | undefined {
    if (!this.read) return undefined;
    const known = this.folders.get(grant);
    if (known) return known;
    const { name, repositoryIds } = this.read;
    const folder = new EncryptedFolder(this.cache.folder, "read", JSON.stringify([grant, name]));
    this.folders.set(grant, folder);
    // A repository that is gone from the list may have been taken from the credential, and any answer may tell of it.
    const listed = new Set(repositoryIds);
    const seen = JSON.parse(folder.read(SEEN) ?? "null") as number[] | null;
    if (this.restart || !seen?.every((id) => listed.has(id))) folder.clear();
    this.cache.store(folder, SEEN, JSON.stringify(repositoryIds));
    return folder;
  }
}

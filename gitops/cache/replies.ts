import { messageOf } from "../../api/errors";
import { fingerprintOf } from "../../api/reuse/conditional";
import type { CachedReply, ReplyCache, StoreKeys } from "../../api/reuse/stores";
import { variableName } from "../../api/settings";
import { EncryptedFolder } from "./folder";
import { tidy } from "./tidy";

export const KEY_VARIABLE = variableName("cacheKey");

/** Stores each reply in an encrypted file. The key is the App's private key, or else `key`, or else the token. */
export class DiskCache implements ReplyCache {
  /** Why a reply could not be stored. The run continues without storing. */
  failure: string | undefined;
  private isStoring = true;
  private withholding = false;
  private hasPassingKey = false;
  private readonly counts = { confirmed: 0, foreign: 0 };
  private readonly withheld = new Set<string>();
  private readonly folders = new Map<string, EncryptedFolder>();

  constructor(
    readonly folder: string,
    private readonly key?: string,
  ) {}

  get(url: string, keys: StoreKeys): CachedReply | undefined {
    const folder = this.folderOf(keys);
    if (this.withholds(url)) {
      // An earlier run may have stored it, without knowing that the field is secret.
      folder.remove(url);
      return undefined;
    }
    const json = folder.read(url);
    return json === undefined ? inFirstFormat(folder.read(url, 1), keys) : (JSON.parse(json) as CachedReply);
  }

  set(url: string, keys: StoreKeys, reply: CachedReply): void {
    if (!this.withholds(url)) this.store(this.folderOf(keys), url, JSON.stringify(reply));
  }

  count(outcome: "confirmed" | "foreign"): void {
    this.counts[outcome]++;
  }

  store(folder: EncryptedFolder, name: string, text: string): void {
    try {
      if (this.isStoring && this.failure === undefined) folder.write(name, text);
    } catch (error) {
      this.failure = messageOf(error);
    }
  }

  /** For a run that may read a secret field, and cannot tell in which reply. It still uses what is stored. */
  stopStoring(): void {
    this.isStoring = false;
  }

  /** Nothing that `work` reads is written to disk, even if it is read again later. */
  async withhold<T>(work: () => Promise<T>): Promise<T> {
    const before = this.withholding;
    this.withholding = true;
    try {
      return await work();
    } finally {
      this.withholding = before;
    }
  }

  tidy(): void {
    tidy(this.folder, new Set([...this.folders.values()].map(({ path }) => path)));
  }

  /** Why the next run may have to pay again for what this one has read. */
  get notes(): string[] {
    if (this.failure !== undefined) return [`Replies could not be cached, so each run costs quota: ${this.failure}`];
    if (this.hasPassingKey) {
      return [`The cache ends with this token, which lasts an hour. Set ${KEY_VARIABLE} to keep it for the next one.`];
    }
    const { confirmed, foreign } = this.counts;
    return foreign > 0 && confirmed === 0
      ? ["This server's ETags cannot be worked out for a new token, so the cache saves quota only while a token lasts."]
      : [];
  }

  /** By path, as an item may move to any page of its listing. */
  private withholds(url: string): boolean {
    const [path = ""] = url.split("?");
    if (this.withholding) this.withheld.add(path);
    return this.withheld.has(path);
  }

  private folderOf({ source, secret: own, connection = "" }: StoreKeys): EncryptedFolder {
    // Connections see different things, and would overwrite each other's replies.
    const secret = source === "token" && this.key !== undefined ? `cache key ${connection} ${this.key}` : own;
    const sort = source === "app key" || secret !== own ? "key" : own.startsWith("Bearer ghs_") ? "app" : "token";
    this.hasPassingKey ||= sort === "app";
    const folder = this.folders.get(secret) ?? new EncryptedFolder(this.folder, sort, secret);
    this.folders.set(secret, folder);
    return folder;
  }
}

/** The first release stored the parsed body and its ETag, under the token that read them. */
function inFirstFormat(json: string | undefined, { secret }: StoreKeys): CachedReply | undefined {
  if (json === undefined) return undefined;
  const { etag, link, body = null } = JSON.parse(json) as { etag: string; link?: string; body?: unknown };
  return { text: JSON.stringify(body), link, issued: { etag, to: fingerprintOf(secret) } };
}

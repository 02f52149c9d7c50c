import { createCipheriv, createDecipheriv, createHmac, randomBytes, randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { messageOf } from "../../api/errors";
import type { CachedReply, ReplyCache } from "../../api/request";

const HOUR = 3_600_000;
/** How long a token's folder may stay unused before it is deleted. An App's token itself lasts an hour. */
const KEPT_FOR = { app: HOUR, token: 14 * 24 * HOUR };
const OUR_FOLDER = /^(app|token)-[\da-f]{32}$/;
const CIPHER = "aes-256-gcm";
const IV_BYTES = 12;
const TAG_BYTES = 16;

export function defaultCacheFolder({ XDG_CACHE_HOME = "" } = process.env): string {
  return join(isAbsolute(XDG_CACHE_HOME) ? XDG_CACHE_HOME : join(homedir(), ".cache"), "pulumi-charter", "replies");
}

/**
 * Stores each reply in a file, encrypted with the token that fetched it, so only that token's holder can read it.
 * A damaged file is a cache miss. Files are written by an atomic rename, so scans can share a folder.
 */
export class DiskCache implements ReplyCache {
  /** Why a reply could not be stored. The scan continues without the cache. */
  failure: string | undefined;
  private withholding = false;
  private readonly withheld = new Set<string>();
  private readonly used = new Set<string>();

  constructor(readonly folder: string) {}

  get(url: string, credential: string): CachedReply | undefined {
    const slot = this.slotOf(url, credential);
    if (!slot) return undefined;
    try {
      if (!this.withholds(url)) return JSON.parse(decrypt(readFileSync(slot.file), slot.key)) as CachedReply;
      // An earlier scan may have stored it, before the field was made secret.
      rmSync(slot.file, { force: true });
    } catch {
      // Absent or damaged.
    }
    return undefined;
  }

  set(url: string, credential: string, reply: CachedReply): void {
    const slot = this.slotOf(url, credential);
    if (!slot || this.failure !== undefined || this.withholds(url)) return;
    const draft = `${slot.file}.${randomUUID()}`;
    try {
      mkdirSync(dirname(slot.file), { recursive: true, mode: 0o700 });
      writeFileSync(draft, encrypt(JSON.stringify(reply), slot.key), { mode: 0o600 });
      renameSync(draft, slot.file);
    } catch (error) {
      this.failure = messageOf(error);
      quietly(() => rmSync(draft, { force: true }));
    }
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

  /** Removes the replies of tokens that are no longer in use. Other files in the folder are left alone. */
  tidy(now = new Date()): void {
    for (const folder of this.used) quietly(() => utimesSync(folder, now, now));
    quietly(() => {
      for (const name of readdirSync(this.folder)) {
        const sort = OUR_FOLDER.exec(name)?.[1] as keyof typeof KEPT_FOR | undefined;
        const folder = join(this.folder, name);
        if (sort && now.getTime() - statSync(folder).mtimeMs > KEPT_FOR[sort]) rmSync(folder, { recursive: true });
      }
    });
  }

  /** By path, as an item may move to any page of its listing. */
  private withholds(url: string): boolean {
    const [path = ""] = url.split("?");
    if (this.withholding) this.withheld.add(path);
    return this.withheld.has(path);
  }

  /** Only for tokens: a password is too weak a key, and an App's JWT is new each time. */
  private slotOf(url: string, credential: string): { file: string; key: Buffer } | undefined {
    if (!credential.startsWith("Bearer ") || credential.startsWith("Bearer eyJ")) return undefined;
    const derive = (purpose: string): Buffer => createHmac("sha256", credential).update(purpose).digest();
    const name = (purpose: string): string => derive(purpose).toString("hex", 0, 16);
    const folder = join(this.folder, `${credential.startsWith("Bearer ghs_") ? "app" : "token"}-${name("folder")}`);
    this.used.add(folder);
    return { file: join(folder, name(`file ${url}`)), key: derive(`key 1 ${url}`) };
  }
}

function encrypt(text: string, key: Buffer): Buffer {
  const iv = randomBytes(IV_BYTES);
  const cipher = createCipheriv(CIPHER, key, iv);
  return Buffer.concat([iv, cipher.update(text, "utf8"), cipher.final(), cipher.getAuthTag()]);
}

function decrypt(bytes: Buffer, key: Buffer): string {
  const decipher = createDecipheriv(CIPHER, key, bytes.subarray(0, IV_BYTES), { authTagLength: TAG_BYTES });
  decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
  return Buffer.concat([decipher.update(bytes.subarray(IV_BYTES, -TAG_BYTES)), decipher.final()]).toString();
}

/** For housekeeping, which another scan may be doing too. */
function quietly(work: () => void): void {
  try {
    work();
  } catch {
    // The next scan tries again.
  }
}

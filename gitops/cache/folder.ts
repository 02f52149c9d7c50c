import { createCipheriv, createDecipheriv, createHmac, randomBytes, randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const CIPHER = "aes-256-gcm";
const IV_BYTES = 12;
const TAG_BYTES = 16;
const FORMAT = 2;

/** Replies under a token, an App's token or a lasting key; or the journal of a read. */
export type FolderSort = "token" | "app" | "key" | "read";

/**
 * A folder of texts that only the holder of `secret` can find, read or forge. A damaged file counts as absent. Files are
 * written by an atomic rename, so runs can share a folder.
 */
export class EncryptedFolder {
  readonly path: string;

  constructor(
    parent: string,
    sort: FolderSort,
    private readonly secret: string,
  ) {
    this.path = join(parent, `${sort}-${this.hide("folder")}`);
  }

  /** Each format has its own keys, so that no release mistakes another's files for its own. */
  read(name: string, format = FORMAT): string | undefined {
    const file = this.fileOf(name);
    try {
      const text = decrypt(readFileSync(file), this.derive(`key ${format} ${name}`));
      // A file that goes unused is deleted in time.
      quietly(() => utimesSync(file, new Date(), new Date()));
      return text;
    } catch {
      return undefined;
    }
  }

  write(name: string, text: string): void {
    const file = this.fileOf(name);
    const draft = `${file}.${randomUUID()}`;
    try {
      mkdirSync(this.path, { recursive: true, mode: 0o700 });
      writeFileSync(draft, encrypt(text, this.derive(`key ${FORMAT} ${name}`)), { mode: 0o600 });
      renameSync(draft, file);
    } catch (error) {
      quietly(() => rmSync(draft, { force: true }));
      throw error;
    }
  }

  remove(name: string): void {
    quietly(() => rmSync(this.fileOf(name), { force: true }));
  }

  clear(): void {
    quietly(() => rmSync(this.path, { recursive: true, force: true }));
  }

  private fileOf(name: string): string {
    return join(this.path, this.hide(`file ${name}`));
  }

  private hide(purpose: string): string {
    return this.derive(purpose).toString("hex", 0, 16);
  }

  private derive(purpose: string): Buffer {
    return createHmac("sha256", this.secret).update(purpose).digest();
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

/** For housekeeping, which another run may be doing too. */
export function quietly(work: () => void): void {
  try {
    work();
  } catch {
    // The next run tries again.
  }
}

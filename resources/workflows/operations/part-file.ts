import { createHash, randomBytes } from "node:crypto";
import { rmSync } from "node:fs";
import { link, lstat, open, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { CharterError, messageOf } from "../../../api/errors";

function codeOf(error: unknown): unknown {
  return (error as NodeJS.ErrnoException).code;
}

/** A file that gets its final name only when it is whole. */
export class PartFile {
  /** In the target's folder, as a file can be renamed only within one file system. */
  private readonly part: string;
  private stopGuarding: (() => void) | undefined;

  private constructor(
    private readonly target: string,
    private readonly overwrite: boolean,
  ) {
    this.part = join(dirname(target), `.charter-${randomBytes(6).toString("hex")}.part`);
  }

  /** Fails if the target cannot or may not be written. */
  static async begin(target: string, overwrite: boolean): Promise<PartFile> {
    const file = new PartFile(target, overwrite);
    await file.checkTarget();
    const { onExit } = await import("signal-exit");
    await file.onDisk(writeFile(file.part, "", { flag: "wx" }));
    file.stopGuarding = onExit(() => rmSync(file.part, { force: true }));
    return file;
  }

  /** Replaces what an earlier try wrote. */
  async fill(
    chunks: AsyncIterable<Buffer>,
    onBytes: (bytes: number) => void,
  ): Promise<{ bytes: number; sha256: string }> {
    const handle = await this.onDisk(open(this.part, "w"));
    const hash = createHash("sha256");
    let bytes = 0;
    try {
      for await (const chunk of chunks) {
        await this.onDisk(handle.appendFile(chunk));
        hash.update(chunk);
        onBytes((bytes += chunk.length));
      }
      await this.onDisk(handle.sync());
    } finally {
      await handle.close();
    }
    return { bytes, sha256: hash.digest("hex") };
  }

  async commit(): Promise<void> {
    // Unlike a rename, a link cannot replace a file that appeared meanwhile. Not every file system has links.
    const linked = await link(this.part, this.target).then(
      () => true,
      () => false,
    );
    if (linked) return;
    await this.checkTarget();
    await this.onDisk(rename(this.part, this.target));
  }

  async cleanUp(): Promise<void> {
    await rm(this.part, { force: true });
    this.stopGuarding?.();
  }

  private async checkTarget(): Promise<void> {
    const existing = await lstat(this.target).catch((error: unknown) => {
      if (codeOf(error) !== "ENOENT") throw this.failure(error);
    });
    if (!existing) return;
    if (!existing.isFile()) throw new CharterError(`file: ${this.target} is not a plain file. Give the path of one.`);
    if (!this.overwrite) throw new CharterError(`file: ${this.target} exists. Choose another, or set overwrite.`);
  }

  /** The client repeats a download after any other type of error, and blames the network. */
  private onDisk<T>(work: Promise<T>): Promise<T> {
    return work.catch((error: unknown) => Promise.reject(this.failure(error)));
  }

  private failure(error: unknown): CharterError {
    const reason = codeOf(error) === "ENOENT" ? "its folder does not exist" : messageOf(error).split(",")[0];
    return new CharterError(`file: cannot write ${this.target}: ${reason}.`);
  }
}

import { constants } from "node:fs";
import { open } from "node:fs/promises";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { CharterError } from "../../api/errors";
import { MAX_BYTES } from "./entries";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file. A relative path is resolved from the folder of Pulumi.yaml",
  EACCES: "the file may not be read",
};

/** The bytes of a local file. An error never quotes the path, which may be a secret. */
export async function readSource(source: string, projectFolder: string): Promise<Buffer> {
  try {
    return await readRegular(resolve(projectFolder, source));
  } catch (error) {
    if (error instanceof CharterError) throw error;
    const { code = "no cause given" } = error as NodeJS.ErrnoException;
    throw new CharterError(`${CAUSES[code] ?? `the file cannot be read (${code})`}.`);
  }
}

async function readRegular(path: string): Promise<Buffer> {
  // Without the flag, opening a named pipe waits for a writer.
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const stats = await file.stat();
    if (!stats.isFile()) throw new CharterError("must be a regular file, not a folder, a pipe or a device.");
    // A file can hold more than its size says, as when it is still growing.
    const bytes =
      stats.size <= MAX_BYTES && (await buffer(file.createReadStream({ end: MAX_BYTES, autoClose: false })));
    if (!bytes || bytes.length > MAX_BYTES) throw new CharterError("the file must be at most 100 MB.");
    return bytes;
  } finally {
    await file.close();
  }
}

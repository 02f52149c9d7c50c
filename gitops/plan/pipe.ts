import { execFile } from "node:child_process";
import { closeSync, constants, openSync } from "node:fs";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { readLimited } from "../../api/input";
import { MAX_STATE_BYTES } from "../stacks/file";

/**
 * Gives `write` a path, and returns what another program wrote there. The path is a named pipe where the system has
 * them, so that nothing reaches the disk; `inMemory` says whether it is.
 */
export async function capture<T>(write: (path: string, inMemory: boolean) => Promise<T>): Promise<[T, string]> {
  const folder = await mkdtemp(join(tmpdir(), "charter-"));
  const path = join(folder, "plan");
  try {
    if (await makePipe(path)) return await throughPipe(path, write);
    return [await write(path, false), await readFile(path, "utf8").catch(() => "")];
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function makePipe(path: string): Promise<boolean> {
  if (process.platform === "win32") return false;
  return promisify(execFile)("mkfifo", [path]).then(
    () => true,
    () => false,
  );
}

async function throughPipe<T>(path: string, write: (path: string, inMemory: true) => Promise<T>): Promise<[T, string]> {
  const reader = new Socket({ fd: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), writable: false });
  // A pipe ends when its last writer closes. Keep ours open until the program exits, as it may never write.
  const writer = openSync(path, constants.O_WRONLY);
  const [result, bytes] = await Promise.all([
    write(path, true).finally(() => closeSync(writer)),
    readLimited(reader, "the plan of pulumi", MAX_STATE_BYTES),
  ]);
  return [result, bytes.toString()];
}

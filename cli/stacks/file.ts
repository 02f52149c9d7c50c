import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import type { Readable } from "node:stream";
import { CharterError, messageOf } from "../../api/errors";
import { decodeText, printable } from "../../api/text";
import { parseStack, type Stack } from "./parse";

const MAX_MEGABYTES = 256;
export const MAX_STATE_BYTES = MAX_MEGABYTES * 1024 * 1024;

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

/** `-` is standard input. */
export async function readStateFile(path: string): Promise<Stack> {
  const source = path === "-" ? "standard input" : path;
  return parseStack(decodeText(await bytesOf(path, source)), source);
}

export async function bytesOf(path: string, source: string, what = "state"): Promise<Buffer> {
  try {
    if (path === "-") return await readLimited(process.stdin, source);
    const info = await stat(path);
    if (info.size > MAX_STATE_BYTES) throw tooLarge(source);
    return await (info.isFile() ? readFile(path) : readLimited(createReadStream(path), source));
  } catch (error) {
    if (error instanceof CharterError) throw error;
    const reason = REASONS[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
    throw new CharterError(printable(`cannot read the ${what} ${source}: ${reason}.`));
  }
}

export async function readLimited(stream: Readable, source: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_STATE_BYTES) throw tooLarge(source);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function tooLarge(source: string): CharterError {
  return new CharterError(`${printable(source)} is larger than the limit of ${MAX_MEGABYTES} MB.`);
}

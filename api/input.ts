// Size-limited reading of all input of unknown size: responses, pipes, devices and the files that a user names.
import { constants } from "node:fs";
import { open, stat, type FileHandle } from "node:fs/promises";
import type { Readable } from "node:stream";
import getStream from "get-stream";
import { CharterError, messageOf } from "./errors";
import { decodeText, printable } from "./text";

export const KB = 1024;
export const MB = 1024 * KB;

const WRITER_WAIT_SECONDS = 3;

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
};

export class TooLargeError extends CharterError {
  constructor(source: string, limit: number) {
    super(`${printable(source)} is larger than the limit of ${limit < MB ? `${limit / KB} KB` : `${limit / MB} MB`}.`);
  }
}

export function discard(stream: Readable): void {
  stream.on("error", () => undefined).destroy();
}

/** Stops reading at the limit. `source` names the stream in that error. */
export async function readLimited(stream: Readable, source: string, limit: number): Promise<Buffer> {
  try {
    return await getStream.buffer(stream, { maxBuffer: limit });
  } catch (error) {
    discard(stream);
    // The library puts what it has read on the error, and that may be a secret.
    Reflect.deleteProperty(error as Error, "bufferedData");
    throw error instanceof getStream.MaxBufferError ? new TooLargeError(source, limit) : error;
  }
}

/** The text of a file, pipe or device, where `-` is standard input. `what` is its role, such as "the state". */
export async function readText(path: string, what: string, limit: number): Promise<string> {
  const source = path === "-" ? `${what} on standard input` : `${what} ${path}`;
  try {
    if (path === "-") return decodeText(await readLimited(process.stdin, source, limit));
    const info = await stat(path);
    if (info.size > limit) throw new TooLargeError(source, limit);
    const file = await (info.isFIFO() ? openPipe(path) : open(path));
    return decodeText(await readLimited(file.createReadStream({ highWaterMark: MB }), source, limit));
  } catch (error) {
    if (error instanceof CharterError) throw error;
    const reason = REASONS[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
    throw new CharterError(printable(`cannot read ${source}: ${reason}.`));
  }
}

/** Opening a named pipe waits for a writer, and cannot be cancelled. To time out, we open it for writing ourselves. */
async function openPipe(path: string): Promise<FileHandle> {
  let release: Promise<unknown> | undefined;
  const timer = setTimeout(() => {
    release = open(path, constants.O_WRONLY | constants.O_NONBLOCK).then((writer) => writer.close(), messageOf);
  }, WRITER_WAIT_SECONDS * 1000);
  const pipe = await open(path).finally(() => clearTimeout(timer));
  if (!release) return pipe;
  await Promise.all([release, pipe.close()]);
  throw new Error(`no program opened this pipe for writing within ${WRITER_WAIT_SECONDS} seconds`);
}

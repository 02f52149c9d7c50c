import { fstatSync, writeFileSync } from "node:fs";
import { Writable } from "node:stream";

/** A reader such as `head` may close the pipe early, which is not an error. */
export function isWriteFailure(error: Error | null | undefined): error is Error {
  return Boolean(error) && (error as NodeJS.ErrnoException).code !== "EPIPE";
}

/** If output cannot be written completely, as on a full disk, ends the command with a message and exit code 1. */
export function watchOutput(): void {
  // After a plain stat of a pipe, Node 20 stops resolving links, and then cannot find the packages that pnpm installs.
  const isFile = fstatSync(1, { bigint: true }).isFile();
  if (isFile) Object.defineProperty(process, "stdout", { value: fileOutput(1) });
  let failure: Error | undefined;
  const note = (error: Error | null): void => {
    if (isWriteFailure(error)) failure ??= error;
  };
  process.stdout.on("error", note);
  process.stderr.on("error", note);
  process.on("exit", () => {
    // `--help` exits before the stream has reported its error.
    note(process.stdout.errored);
    if (!failure) return;
    process.exitCode = 1;
    process.stderr.write(`charter: the output is incomplete: ${failure.message.split(",")[0] ?? ""}.\n`);
  });
}

/** Node's own file stream reports a partial write as a success. */
function fileOutput(fd: number): Writable {
  const stream = new Writable({
    write(chunk: Buffer, _encoding, done) {
      try {
        writeFileSync(fd, chunk);
      } catch (error) {
        done(error as Error);
        return;
      }
      done();
    },
  });
  return Object.assign(stream, { fd });
}

#!/usr/bin/env node
import { CharterError, messageOf } from "../api/errors";
import { knownSecrets, withMasking } from "../api/masking";
import { maskConsole } from "./console";
import { createProgram } from "./program";

async function main(argv: string[]): Promise<void> {
  maskConsole(knownSecrets());
  const chosen = argv[2] === "help" ? argv[3] : argv[2];
  await (await createProgram((name) => name === chosen)).parseAsync(argv);
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

withMasking(() => main(process.argv)).catch((error: unknown) => {
  const expected = error instanceof CharterError || (error instanceof Error && "syscall" in error);
  console.error(`charter: ${expected ? "" : "a fault in pulumi-charter, please report it: "}${messageOf(error)}`);
  process.exitCode = 1;
});

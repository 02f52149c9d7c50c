#!/usr/bin/env node
import { CharterError, messageOf } from "../api/errors";
import { knownSecrets, withMasking } from "../api/masking";
import { maskConsole } from "./console";
import { watchOutput } from "./output";
import { createProgram } from "./program";

async function main(argv: string[]): Promise<void> {
  maskConsole(knownSecrets());
  const chosen = argv[2] === "help" ? argv[3] : argv[2];
  await (await createProgram((name) => name === chosen)).parseAsync(argv);
}

watchOutput();

withMasking(() => main(process.argv)).catch((error: unknown) => {
  const expected = error instanceof CharterError || (error instanceof Error && "syscall" in error);
  console.error(`charter: ${expected ? "" : "a fault in pulumi-charter, please report it: "}${messageOf(error)}`);
  process.exitCode = 1;
});

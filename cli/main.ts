#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command } from "commander";
import { CharterError, messageOf } from "../api/errors";

const COMMANDS = {
  init: "write a small project to start from",
  drift: "compare a stack's state with the server",
  plan: "report what `pulumi up` would change",
  export: "write a project that adopts an organization",
  prune: "delete objects that no stack declares",
  audit: "run the policy rules on an organization",
  doctor: "check the URL, the credentials and their permissions",
  get: "call a data source and print its result",
  run: "perform an operation",
  sandbox: "serve a local copy of the API",
};

interface CommandModule {
  configure(command: Command): void;
}

async function main(argv: string[]): Promise<void> {
  const manifest = JSON.parse(readFileSync(require.resolve("pulumi-charter/package.json"), "utf8")) as {
    version: string;
  };
  const program = new Command("charter")
    .description("Keep a code-hosting organization as code.")
    .version(manifest.version)
    .enablePositionalOptions()
    .showHelpAfterError("Add --help for the usage.");
  const chosen = argv[2] === "help" ? argv[3] : argv[2];
  for (const [name, summary] of Object.entries(COMMANDS)) {
    const command = program.command(name).summary(summary);
    // Only the command that runs is loaded.
    if (name === chosen) ((await import(`./commands/${name}.js`)) as CommandModule).configure(command);
  }
  await program.parseAsync(argv);
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

main(process.argv).catch((error: unknown) => {
  const expected = error instanceof CharterError || (error instanceof Error && "syscall" in error);
  console.error(`charter: ${expected ? "" : "a fault in pulumi-charter, please report it: "}${messageOf(error)}`);
  process.exitCode = 1;
});

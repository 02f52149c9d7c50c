import { readFileSync } from "node:fs";
import { Command } from "commander";

const COMMANDS = {
  init: { summary: "write a small project to start from", load: () => import("./commands/init.js") },
  validate: { summary: "check a folder of data files", load: () => import("./commands/validate.js") },
  drift: { summary: "compare a stack's state with the server", load: () => import("./commands/drift.js") },
  sync: { summary: "write edits made by hand into the data files", load: () => import("./commands/sync.js") },
  plan: { summary: "report what `pulumi up` would change", load: () => import("./commands/plan.js") },
  export: { summary: "write a project that adopts an organization", load: () => import("./commands/export.js") },
  prune: { summary: "delete objects that no stack declares", load: () => import("./commands/prune.js") },
  audit: { summary: "run the policy rules on an organization", load: () => import("./commands/audit.js") },
  access: { summary: "report who can reach which repository", load: () => import("./commands/access.js") },
  doctor: {
    summary: "check the URL, the credentials and their permissions",
    load: () => import("./commands/doctor.js"),
  },
  get: { summary: "call a data source and print its result", load: () => import("./commands/get.js") },
  run: { summary: "perform an operation", load: () => import("./commands/run.js") },
  sandbox: { summary: "serve a local copy of the API", load: () => import("./commands/sandbox.js") },
};

/** The `charter` command. Only the subcommands that are `wanted` are loaded: the others have just a summary. */
export async function createProgram(wanted: (name: string) => boolean): Promise<Command> {
  const manifest = JSON.parse(readFileSync(require.resolve("pulumi-charter/package.json"), "utf8")) as {
    version: string;
  };
  const program = new Command("charter")
    .description("Manage a GitHub organization as code.")
    .version(manifest.version)
    .enablePositionalOptions()
    .showHelpAfterError("Add --help for the usage.");
  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    const command = program.command(name).summary(summary);
    if (wanted(name)) (await load()).configure(command);
  }
  return program;
}

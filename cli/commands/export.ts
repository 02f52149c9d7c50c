import { Option, type Command } from "commander";
import { EXPORT_FORMATS, exportOrganization, type ExportOptions } from "../../gitops/export";
import { addLongReadFlags, addProjectFlags, addScopeFlags, optionsOf, type Flags } from "../flags";
import { EXIT_CODES } from "../report";
import { inTerminal } from "../terminal";

async function run(flags: Flags<ExportOptions>): Promise<void> {
  const { text, status } = await inTerminal((callbacks) => exportOrganization({ ...optionsOf(flags), ...callbacks }));
  console.log(text);
  process.exitCode = EXIT_CODES[status];
}

export function configure(command: Command): void {
  command
    .description("Write a Pulumi project that adopts what an organization has. Exits with 1 if something is left out.")
    .requiredOption("--out <folder>", "where to write it")
    .addOption(
      new Option("--format <name>", "a program, or data files")
        .choices(Object.keys(EXPORT_FORMATS))
        .default("typescript"),
    );
  addLongReadFlags(addProjectFlags(addScopeFlags(command)))
    .option("-s, --stack <name>", "put values that look like credentials in this stack's config; creates the stack")
    .option("-C, --cwd <folder>", "a project whose selected stack has the settings that the environment lacks")
    .option("--config-only", "with --stack: set the keys that are missing, and write no code")
    .action(run);
}

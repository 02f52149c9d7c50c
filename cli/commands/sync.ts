import type { Command } from "commander";
import { sync, type SyncOptions } from "../../gitops/sync";
import { addStackFlags, collect, parseNames, stackOptionsOf, type StackFlags } from "../flags";
import { addFormatFlag, printReport, type FormatFlag } from "../report";
import { inTerminal } from "../terminal";

async function run(folder: string, { format, ...flags }: StackFlags<SyncOptions> & FormatFlag): Promise<void> {
  printReport(await inTerminal((callbacks) => sync({ ...stackOptionsOf(flags), ...callbacks, folder })), format);
}

export function configure(command: Command): void {
  command
    .description(
      "Show the edits that were made by hand, and with --yes write them into the data files. Exits with 0 when the " +
        "files have them all, 2 when some are not in the files, and 1 when something could not be checked.",
    )
    .argument("[folder]", "the folder of the data files, from that of Pulumi.yaml", "org")
    .option("--yes", "write the files")
    .option(
      "--only <name>",
      "only these resources and all inside them, such as repos/web or 'teams/*'; repeatable",
      collect,
    )
    .option(
      "--add <pattern>",
      "also take in the unmanaged objects that match, such as 'RepoVariable:web/*'; repeatable",
      collect,
    )
    .option("--kinds <A,B>", "search only these kinds for --add, by class name", parseNames)
    .option("--repos [a,b]", "also search repositories for --add: all of them, or those named", parseNames)
    .option("--component <name>", "the Organization to sync, where there are several");
  addFormatFlag(addStackFlags(command)).action(run);
}

import type { Command } from "commander";
import { variableName } from "../../api/settings";
import { access, type AccessOptions } from "../../gitops/access";
import { addCacheFlags, addSettingsFlags, optionsOf, parseNames, type Flags } from "../flags";
import { addFormatFlag, printReport, type FormatFlag } from "../report";
import { inTerminal } from "../terminal";

async function run({ format, ...flags }: Flags<AccessOptions> & FormatFlag): Promise<void> {
  printReport(await inTerminal((callbacks) => access({ ...optionsOf(flags), ...callbacks })), format);
}

export function configure(command: Command): void {
  command
    .description(
      "Report who can reach which repository, with which role and by which ways. It needs no stack, and only reads. " +
        "Exits with 1 if something could not be read.",
    )
    .option("--org <login>", `the organization; by default ${variableName("org")}`)
    .option("--repos [a,b]", "only the repositories that are named (default: all)", parseNames)
    .option("--user <login>", "only what this person can reach")
    .option("--no-invitations", "leave out invitations to repositories, which cost a request for each repository");
  addFormatFlag(addCacheFlags(addSettingsFlags(command))).action(run);
}

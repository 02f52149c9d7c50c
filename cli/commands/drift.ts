import type { Command } from "commander";
import { drift, type DriftOptions } from "../../gitops/drift";
import { addCacheFlags, addIgnoreFlag, addScopeFlags, addStackFlags, stackOptionsOf, type StackFlags } from "../flags";
import { addFormatFlag, printReport, type FormatFlag } from "../report";
import { inTerminal } from "../terminal";

async function run({ format, ...flags }: StackFlags<DriftOptions> & FormatFlag): Promise<void> {
  printReport(await inTerminal((callbacks) => drift({ ...stackOptionsOf(flags), ...callbacks })), format);
}

export function configure(command: Command): void {
  command.description(
    "Compare a stack's state with the server, without running the program and without writing to either. " +
      "Exits with 0 when clean, 2 on drift, and 1 when it found none but could not check everything.",
  );
  addStackFlags(command)
    .option("--unmanaged", "also report objects that no given stack declares, or that two do")
    .option("--who", "name who made each change, and when, from the audit log or else a ruleset's history");
  addCacheFlags(addIgnoreFlag(addScopeFlags(command)));
  addFormatFlag(command).action(run);
}

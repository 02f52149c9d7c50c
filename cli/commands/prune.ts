import { Option, type Command } from "commander";
import { prune, type PruneOptions } from "../../gitops/prune";
import { addIgnoreFlag, addScopeFlags, addStackFlags, parseLimit, stackOptionsOf, type StackFlags } from "../flags";
import { EXIT_CODES } from "../report";
import { inTerminal } from "../terminal";

async function run(flags: StackFlags<Omit<PruneOptions, "onOutput">>): Promise<void> {
  const status = await inTerminal((callbacks, line) => {
    const onOutput = (text: string): void => {
      line.clear();
      console.log(text);
    };
    return prune({ ...stackOptionsOf(flags), ...callbacks, onOutput });
  });
  process.exitCode = EXIT_CODES[status];
}

export function configure(command: Command): void {
  command.description(
    "Delete the objects of the kinds named that no stack declares. A first run only saves the list, and exits with 2 " +
      "if there is anything on it. Give every stack that manages the organization.",
  );
  addIgnoreFlag(addScopeFlags(addStackFlags(command)))
    .option("--list <file>", "where the list is kept", "charter-prune.json")
    .option("--yes", "delete what is on the list and still unmanaged")
    .addOption(
      new Option("--max-deletes <limit>", "the most of one kind to delete: a number or a percentage")
        .argParser(parseLimit)
        .default(parseLimit("25%"), "25%"),
    )
    .option("--allow-empty", "go on although a state holds nothing of the organization")
    .action(run);
}

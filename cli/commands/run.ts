import type { Command } from "commander";
import { operations } from "../../resources/operations";
import { addTokenReview } from "../audit/token-command";
import { addCall, listByName } from "../calls/subcommand";

/** Subcommands that no schema describes. Each adds itself, and takes its name from any operation's alias. */
const HANDWRITTEN: ((run: Command) => void)[] = [addTokenReview];

export function configure(command: Command): void {
  listByName(command).description(
    "Perform an operation and print any result as JSON. Add --help to a name for its flags.",
  );
  for (const add of HANDWRITTEN) add(command);
  for (const call of operations) addCall(command, call);
}

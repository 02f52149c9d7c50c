import type { Command } from "commander";
import { dataSources } from "../../resources/data";
import { addCall, listByName } from "../calls/subcommand";

export function configure(command: Command): void {
  listByName(command).description(
    "Call a data source and print its result as JSON. Add --help to a name for its flags.",
  );
  for (const call of dataSources) addCall(command, call);
}

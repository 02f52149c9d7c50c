import { createProgram } from "../../../cli/program";

/** The help of each command. That of `get` and `run` would repeat the list of functions. */
export async function commandsPage(): Promise<string> {
  const { commands } = await createProgram(() => true);
  const sections = commands.map((command) => {
    const help = command.configureHelp({ helpWidth: 110, visibleCommands: () => [] }).helpInformation();
    return `## charter ${command.name()}\n\n\`\`\`text\n${help.trim()}\n\`\`\``;
  });
  const intro =
    "Reports go to standard output and progress to standard error. Exit 0 means clean, 2 means drift or findings, " +
    "and 1 that the command failed, or found none but could not check everything. " +
    "`charter get --help` and `charter run --help` list the functions.";
  return ["# Commands", intro, ...sections].join("\n\n");
}

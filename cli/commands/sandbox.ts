import { InvalidArgumentError, Option, type Command } from "commander";
import { startSandbox, type SandboxOptions } from "../../sandbox";

function wholeNumber(most: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) > most)
      throw new InvalidArgumentError(`Give a whole number up to ${most}.`);
    return Number(text);
  };
}

async function serve(options: SandboxOptions): Promise<void> {
  const sandbox = await startSandbox(options);
  for (const [name, value] of Object.entries(sandbox.env)) console.log(`export ${name}=${value}`);
  console.error(`The sandbox is serving at ${sandbox.url}. Stop it with Ctrl-C.`);
  await new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
  await sandbox.close();
}

export function configure(command: Command): void {
  command
    .description("Serve a stateful copy of the API on 127.0.0.1, and print the settings that point to it.")
    .option("--port <number>", "the port; 0 takes any that is free", wholeNumber(65_535), 4010)
    .addOption(
      new Option("--dialect <name>", "the spelling of the API").choices(["github", "service"]).default("github"),
    )
    .addOption(new Option("--edition <name>", "which routes exist").choices(["all", "cloud", "server"]).default("all"))
    .option("--latency-ms <number>", "time to add to each request", wholeNumber(60_000))
    .option("--secondary-limits", "enforce the documented secondary rate limits")
    .option("--repositories <number>", "repositories to add to web, api and docs", wholeNumber(100_000))
    .action(serve);
}

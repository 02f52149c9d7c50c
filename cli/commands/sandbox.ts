import { InvalidArgumentError, Option, type Command } from "commander";
import { CharterError, messageOf } from "../../api/errors";
import type { LongReadOptions } from "../../gitops/options";
import { startSandbox, type SandboxOptions, type Snapshot } from "../../sandbox";
import { EDITIONS, PLANS } from "../../sandbox/core/options";
import { allSwitches, checkSwitches } from "../../sandbox/core/switches";
import { isWriteFailure } from "../output";
import { addLongReadFlags, parseNames } from "../flags";

interface Options extends SandboxOptions, LongReadOptions {
  clone?: string;
  all?: boolean;
  repos?: true | string[];
  stack?: string;
  cwd?: string;
  load?: string;
  save?: string;
  serve: boolean;
}

function wholeNumber(most: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) > most)
      throw new InvalidArgumentError(`Give a whole number up to ${most}.`);
    return Number(text);
  };
}

function parseSwitches(list: string, earlier: readonly string[] = []): readonly string[] {
  try {
    return checkSwitches([...earlier, ...parseNames(list)]);
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
}

function switchesHelp(): string {
  return ["", "Switches:", ...allSwitches().map(({ name, effect }) => `  ${name}: ${effect}`)].join("\n");
}

/** Imports on demand, so that a plain sandbox starts without loading the kinds. */
async function startingState(options: Options): Promise<Snapshot | undefined> {
  const { clone, repos, all, load, stack, cwd, cache, cacheDir, restart } = options;
  if (load !== undefined) return (await import("../../gitops/clone/file.js")).loadSnapshot(load);
  if (clone !== undefined)
    return (await import("../clone/command.js")).cloneOrg(
      clone,
      { repos, all, cache, cacheDir, restart },
      { stack, cwd },
    );
  return undefined;
}

/** A snapshot may come from anyone, and these lines are meant for a shell. */
function quoted(value: string): string {
  return /^[\w.:/-]*$/.test(value) ? value : `'${value.replaceAll("'", "'\\''")}'`;
}

async function run(options: Options): Promise<void> {
  const { save, serve } = options;
  if (options.repos !== undefined && options.clone === undefined) throw new CharterError("--repos needs --clone.");
  if (options.all && options.clone === undefined) throw new CharterError("--all needs --clone.");
  if ((options.stack ?? options.cwd) !== undefined && options.clone === undefined)
    throw new CharterError("--stack and --cwd need --clone.");
  if ((options.cache === false || options.cacheDir !== undefined || options.restart) && options.clone === undefined)
    throw new CharterError("--cache-dir, --no-cache and --restart need --clone.");
  if (!serve && save === undefined) throw new CharterError("--no-serve needs --save.");
  if (save !== undefined) await (await import("../../gitops/clone/file.js")).requireReplaceable(save);

  const snapshot = await startingState(options);
  const sandbox = await startSandbox({ ...options, snapshot, ...(!serve && { port: 0 }) });
  const keep = async (): Promise<void> => {
    if (save === undefined) return;
    (await import("../../gitops/clone/file.js")).saveSnapshot(save, sandbox.snapshot());
    console.error(`Saved ${save}.`);
  };
  try {
    await keep();
    if (!serve) return;
    const stopped = new Promise((resolve) => {
      process.once("SIGINT", resolve).once("SIGTERM", resolve);
      // Nobody can use a sandbox whose settings were not printed.
      process.stdout.once("error", (error: Error) => isWriteFailure(error) && resolve(error));
    });
    for (const [name, value] of Object.entries(sandbox.env)) process.stdout.write(`export ${name}=${quoted(value)}\n`);
    console.error(`The sandbox is serving at ${sandbox.url}. Stop it with Ctrl-C.`);
    await stopped;
    await keep();
  } finally {
    await sandbox.close();
  }
}

export function configure(command: Command): void {
  const choice = (flags: string, text: string, choices: readonly string[]): Option =>
    new Option(flags, text).choices(choices);
  command
    .description("Serve a stateful copy of the API on 127.0.0.1, and print the settings that point to it.")
    .option("--port <number>", "the port; 0 takes any that is free", wholeNumber(65_535), 4010)
    .addOption(
      choice("--dialect <name>", "the dialect of the API (default: github, or the copy's)", ["github", "service"]),
    )
    .addOption(choice("--edition <name>", "which routes exist (default: all, or the copy's)", EDITIONS))
    .addOption(choice("--plan <name>", "what the organization pays for (default: enterprise, or the copy's)", PLANS))
    .option("--round-stamps", "stamp most secrets one second later than the reply to their write, as GitHub does")
    .option("--users <a,b>", "logins of accounts that exist outside the organization", parseNames)
    .option("--accept-invitations", "accept every invitation at once")
    .option("--switches <a,b>", "give the other answer where the API's behaviour is not verified", parseSwitches)
    .option("--graphql", "serve GraphQL (default: in the github dialect, or as the copy's server does)")
    .option("--no-graphql", "answer 404 to GraphQL, as a server that has only REST does")
    .option("--latency-ms <number>", "time to add to each request", wholeNumber(60_000))
    .option(
      "--graphql-ms-per-repository <number>",
      "time that GraphQL takes for each repository that it reads",
      wholeNumber(60_000),
    )
    .option("--secondary-limits", "enforce the documented secondary rate limits")
    .addOption(
      new Option("--repositories <number>", "repositories to add to web, api and docs")
        .argParser(wholeNumber(100_000))
        .conflicts(["clone", "load"]),
    )
    .option("--clone <org>", "start from a copy of this organization's settings, made with reads only")
    .option("--repos [a,b]", "also copy the settings of repositories: of all, or of those named", parseNames)
    .option("--all", "with --clone: also copy the kinds that were added after the first release")
    .option("-s, --stack <name>", "with --clone: take the settings that the environment lacks from this stack's config")
    .option("-C, --cwd <folder>", "with --clone: the folder of the Pulumi project");
  addLongReadFlags(command)
    .addOption(new Option("--load <file>", "start from a snapshot").conflicts("clone"))
    .option("--save <file>", "write a snapshot, without secret values, at the start and again at the end")
    .option("--no-serve", "end once the snapshot is written")
    .addHelpText("after", switchesHelp)
    .action(run);
}

import { InvalidArgumentError, type Command } from "commander";
import { variableName } from "../api/settings";
import { withOptionNames, type Limit, type ScopeOptions } from "../gitops/options";
import type { StackOptions } from "../gitops/stacks";

/** The options whose flag is not simply their name in kebab case. */
const FLAG_NAMES: Partial<Record<string, string>> = { repositories: "repos", stacks: "stack", stateFiles: "state" };

/** Makes the library's messages name flags in place of options. */
export function withFlagNames<T>(work: () => T): T {
  return withOptionNames((name) => `--${FLAG_NAMES[name] ?? name.replace(/[A-Z]/g, "-$&").toLowerCase()}`, work);
}

/** A command's options as commander gives them. */
export type Flags<Options> = Omit<Options, "repositories"> & { repos?: ScopeOptions["repositories"] };
export type StackFlags<Options> = Flags<Omit<Options, "stacks" | "stateFiles">> & {
  stack?: string[];
  state?: string[];
};

export function optionsOf<Given extends Flags<object>>({ repos, ...rest }: Given): Omit<Given, "repos"> & ScopeOptions {
  return { ...rest, repositories: repos };
}

export function stackOptionsOf<Given extends StackFlags<object>>({
  repos,
  stack,
  state,
  ...rest
}: Given): Omit<Given, "repos" | "stack" | "state"> & ScopeOptions & StackOptions {
  return { ...rest, repositories: repos, stacks: stack, stateFiles: state };
}

/** The parser of a flag that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function parseNames(list: string): string[] {
  return list.split(/[\s,]+/).filter(Boolean);
}

export function parseLimit(text: string): Limit {
  const [, number, share] = /^(?:(\d{1,9})|(\d{1,3}(?:\.\d+)?) ?%)$/.exec(text.trim()) ?? [];
  if (number !== undefined) return Number(number);
  if (Number(share) <= 100) return { percent: Number(share) };
  throw new InvalidArgumentError("Give a whole number, or a percentage such as 10%.");
}

export function addScopeFlags(command: Command): Command {
  return command
    .option("--org <login>", `the organization; by default ${variableName("org")}`)
    .option("--all", "also cover the kinds, secret families and rules that were added after the first release")
    .option("--kinds <A,B>", "only these kinds, by class name; OrgSecret/agents selects one family", parseNames)
    .option("--repos [a,b]", "also the kinds of repositories: in all of them, or in those named", parseNames);
}

export function addIgnoreFlag(command: Command): Command {
  return command.option(
    "--ignore <pattern>",
    "leave out unmanaged objects that match, such as 'TMP_*' or 'RepoSecret:web/*'; " +
      "in drift, also a path of declared ones, such as 'OrgWebhook:*#events'; repeatable",
    collect,
  );
}

export function addStackFlags(command: Command): Command {
  return command
    .option("-s, --stack <name>", "a stack to read; repeatable (default: the selected stack)", collect)
    .option("--state <file>", "the output of `pulumi stack export`, or - for standard input; repeatable", collect)
    .option("-C, --cwd <folder>", "the folder of the Pulumi project");
}

export function addSettingsFlags(command: Command): Command {
  return command
    .option("-s, --stack <name>", "take the settings that the environment lacks from this stack's config")
    .option("-C, --cwd <folder>", "the folder of the Pulumi project");
}

export function addCacheFlags(command: Command): Command {
  return command
    .option("--cache-dir <folder>", "where replies are cached (default: ~/.cache/pulumi-charter/replies)")
    .option("--no-cache", "neither read nor write the cache");
}

export function addLongReadFlags(command: Command): Command {
  return addCacheFlags(command).option("--restart", "do not go on from a run that stopped");
}

export function addProjectFlags(command: Command): Command {
  return command
    .option("--package <source>", "the path or git URL to install pulumi-charter from; by default that of this copy")
    .option("--force", "overwrite files that exist");
}

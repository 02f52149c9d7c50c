import type { Command } from "commander";
import { variableName } from "../api/settings";
import { collect } from "../gitops/stacks";

export interface ScopeFlags {
  org?: string;
  kinds?: string;
  /** True for all repositories. */
  repos?: true | string;
}

export function addScopeFlags(command: Command): Command {
  return command
    .option("--org <login>", `the organization; by default ${variableName("org")}`)
    .option("--kinds <A,B>", "only these kinds, by class name")
    .option("--repos [a,b]", "also the kinds of repositories: in all of them, or in those named");
}

export function addIgnoreFlag(command: Command): Command {
  return command.option(
    "--ignore <pattern>",
    "leave out unmanaged objects that match, such as 'TMP_*' or 'RepoSecret:web/*'; repeatable",
    collect,
  );
}

import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import type { Environment } from "../../api/settings";
import { findAbove, findProjectFile } from "../stacks/project";

export const USUAL_ANCHOR = "Pulumi.yaml";

/** Where a report comes from. */
export interface Sources {
  cwd?: string;
  policy?: true | string;
  stateFiles?: string[];
}

/**
 * Code scanning requires a file for each result, and GitHub settings have none. This picks one, and gives its path from
 * the root of the repository: the project's file, or else the policy, the running workflow or a state file.
 */
export function anchorOf({ cwd = ".", policy, stateFiles = [] }: Sources, env: Environment = process.env): string {
  const project = findProjectFile(cwd);
  const here = realpathSync(".");
  const start = project ? realpathSync(dirname(project)) : here;
  const git = findAbove(start, [".git"]);
  // Without git, the checkout action unpacks an archive.
  const workspace = [env.GITHUB_WORKSPACE, here].find((folder) => folder && pathIn(folder, start) !== undefined);
  const root = git ? dirname(git) : (workspace ?? start);
  const workflow = /\.github\/workflows\/[^@]+/.exec(env.GITHUB_WORKFLOW_REF ?? "")?.[0];
  const paths = [project, policy, workflow && join(root, workflow), ...stateFiles].map((file) =>
    typeof file === "string" && isFile(file) ? pathIn(root, file) : undefined,
  );
  const path = paths.find(Boolean) ?? basename(project ?? USUAL_ANCHOR);
  return path.split(sep).map(encodeURIComponent).join("/");
}

/** A state may also come through a pipe. */
function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}

/** Code scanning does not follow links. */
function pathIn(folder: string, file: string): string | undefined {
  if (!existsSync(folder)) return undefined;
  const path = relative(realpathSync(folder), realpathSync(file));
  return path.split(sep)[0] === ".." || isAbsolute(path) ? undefined : path;
}

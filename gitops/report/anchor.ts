import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Environment } from "../../api/settings";
import { findAbove, findProjectFile } from "../stacks/project";
import type { Source } from "./model";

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
  const root = rootAbove(project ? dirname(project) : ".", env);
  const workflow = /\.github\/workflows\/[^@]+/.exec(env.GITHUB_WORKFLOW_REF ?? "")?.[0];
  const paths = [project, policy, workflow && join(root, workflow), ...stateFiles].map((file) =>
    typeof file === "string" && isFile(file) ? pathIn(root, file) : undefined,
  );
  const path = paths.find(Boolean) ?? basename(project ?? USUAL_ANCHOR);
  return uriOf(path.replaceAll(sep, "/"));
}

export function uriOf(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}

/** Turns a position whose file is relative to `folder` into one from the root of the repository. */
export function sourceMaker(folder: string, { env = process.env }: { env?: Environment } = {}): (at: Source) => Source {
  const [start, root] = [realpathSync(folder), rootAbove(folder, env)];
  return ({ file, line, column }) => ({
    file: relative(root, resolve(start, file)).replaceAll(sep, "/"),
    line,
    column,
  });
}

function rootAbove(folder: string, env: Environment): string {
  const start = realpathSync(folder);
  const git = findAbove(start, [".git"]);
  // Without git, the checkout action unpacks an archive.
  const workspace = [env.GITHUB_WORKSPACE, "."].find((each) => each && pathIn(each, start) !== undefined);
  return git ? dirname(git) : realpathSync(workspace ?? start);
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

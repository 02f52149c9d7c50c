import { CharterError } from "../../api/errors";
import { printable } from "../../api/text";
import { readStateFile } from "./file";
import type { Stack } from "./parse";
import { readStack, type Target } from "./pulumi";

export { parseStack, type Stack, type UnreadableResource } from "./parse";
export type { StackResource } from "./resource";

export interface StackOptions extends Pick<Target, "cwd" | "env"> {
  /** The stacks to read; by default the selected one. */
  stacks?: string[];
  /** Files that `pulumi stack export` wrote. `-` is standard input. */
  stateFiles?: string[];
}

/** The stacks that are named, or else the selected one. One without our resources fails, unless `allowEmpty`. */
export async function loadStacks(options: StackOptions, { allowEmpty = false } = {}): Promise<Stack[]> {
  const { stacks: named = [], stateFiles = [], cwd, env } = options;
  const names = named.length + stateFiles.length > 0 ? [...new Set(named)] : [undefined];
  const stacks = await Promise.all([
    ...names.map((name) => readStack({ stack: name, cwd, env })),
    ...[...new Set(stateFiles)].map(readStateFile),
  ]);
  const empty = stacks.find(({ resources, unreadable }) => resources.length + unreadable.length === 0);
  if (empty && !allowEmpty) {
    throw new CharterError(
      `${printable(empty.source)} holds no resource of pulumi-charter. Check that it is the right one, and that \`pulumi up\` has run.`,
    );
  }
  return stacks;
}

import type { Command } from "commander";
import { CharterError } from "../../api/errors";
import { printable } from "../../api/text";
import { readStateFile } from "./file";
import type { Stack } from "./parse";
import { readStack } from "./pulumi";

export { parseStack, type Stack, type UnreadableResource } from "./parse";
export type { StackResource } from "./resource";

export interface StackOptions {
  stack?: string[];
  state?: string[];
  cwd?: string;
}

/** The parser of a flag that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function addStackOptions(command: Command): Command {
  return command
    .option("-s, --stack <name>", "a stack to read; repeatable (default: the selected stack)", collect)
    .option("--state <file>", "the output of `pulumi stack export`, or - for standard input; repeatable", collect)
    .option("-C, --cwd <folder>", "the folder of the Pulumi project");
}

/** The stacks that the flags name, or else the selected one. One without our resources fails, unless `allowEmpty`. */
export async function loadStacks(options: StackOptions, { allowEmpty = false } = {}): Promise<Stack[]> {
  const { stack = [], state = [], cwd } = options;
  const names = stack.length + state.length > 0 ? [...new Set(stack)] : [undefined];
  const stacks = await Promise.all([
    ...names.map((name) => readStack({ stack: name, cwd })),
    ...[...new Set(state)].map(readStateFile),
  ]);
  const empty = stacks.find(({ resources, unreadable }) => resources.length + unreadable.length === 0);
  if (empty && !allowEmpty) {
    throw new CharterError(
      `${printable(empty.source)} holds no resource of pulumi-charter. Check that it is the right one, and that \`pulumi up\` has run.`,
    );
  }
  return stacks;
}

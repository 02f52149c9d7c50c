import type { Command } from "commander";
import { expect, test } from "vitest";
import * as main from "../..";
import { createProgram } from "../../cli/program";
import * as policy from "../../policy";
import type { Field } from "../../provider/kind";
import { kinds } from "../../resources";
import * as sandbox from "../../sandbox";
import { calls } from "../support/calls";

const inputsOf = ({ name, fields }: { name: string; fields: Field[] }) =>
  fields.map((field) => `input ${name}.${field.name}${field.schema.safeParse(undefined).success ? "?" : ""}`);

function flagsOf(command: Command, parents: string[] = []): string[] {
  const path = [...parents, command.name()];
  const flags = command.options.flatMap(({ short, long }) => [short, long].filter(Boolean));
  return [
    ...[undefined, ...flags].map((flag) => [...path, flag].filter(Boolean).join(" ")),
    ...command.commands.flatMap((child) => flagsOf(child, path)),
  ];
}

// Programs that were written against a release rely on every line: one may be added, but none removed or changed.
test("the exports, inputs, outputs, rules and flags are the released ones", async () => {
  const lines = [
    ...Object.entries({ main, policy, sandbox }).flatMap(([entry, module]) =>
      Object.keys(module).map((name) => `export ${entry} ${name}`),
    ),
    ...[...kinds, ...calls].flatMap(inputsOf),
    ...kinds.flatMap(({ name, outputs = {}, idOutput = [] }) =>
      Object.keys(outputs)
        .concat(idOutput)
        .map((output) => `output ${name}.${output}`),
    ),
    ...policy.shippedRules
      .flatMap(({ id, options = {} }) => [id, ...Object.keys(options).map((name) => `${id}.${name}`)])
      .map((line) => `rule ${line}`),
    ...flagsOf(await createProgram(() => true)),
  ];
  await expect(`${[...new Set(lines)].sort().join("\n")}\n`).toMatchFileSnapshot("surface.txt");
});

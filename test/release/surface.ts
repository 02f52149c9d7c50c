import type { Command } from "commander";
import { createProgram } from "../../cli/program";
import * as gitops from "../../gitops";
import * as main from "../../index";
import packageJson from "../../package.json";
import * as policy from "../../policy";
import type { Field } from "../../provider/kind";
import { kinds } from "../../resources";
import * as sandbox from "../../sandbox";
import { routes } from "../../sandbox/routes";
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

/** One line for each export, input, output, rule, command and flag. `?` marks an optional input. */
export async function currentSurface(): Promise<string[]> {
  const lines = [
    ...Object.entries({ main, gitops, policy, sandbox }).flatMap(([entry, module]) =>
      Object.keys(module).map((name) => `export ${entry} ${name}`),
    ),
    // An ES module that imports a CommonJS package gets all its exports as `default` too.
    ...(packageJson.type === "commonjs" ? ["export main default"] : []),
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
  return [...new Set(lines)].sort();
}

/** The sandbox's routes, without the names of their parameters. */
export function currentRoutes(): string[] {
  return routes.map(({ method, path }) => `${method} ${path.replace(/\{\w+\}/g, "{}")}`).sort();
}

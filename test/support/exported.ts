import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { runInNewContext } from "node:vm";
import ts from "typescript";
import { kinds } from "../../resources";
import type { Program, Props } from "./stack";

export interface Declared {
  kind: string;
  name: string;
  inputs: Props;
  protect: boolean;
}

/**
 * Runs an exported program on stand-ins for the classes, and returns what it declares. An output is given as
 * `{ of, output }`, and secret config as `{ config }`.
 */
export function declaredIn(folder: string): Declared[] {
  const declared: Declared[] = [];
  const classes = kinds.map(({ name: kind }) => [
    kind,
    function (name: string, inputs: Props, { protect = false } = {}) {
      declared.push({ kind, name, inputs: JSON.parse(JSON.stringify(inputs)), protect });
      return new Proxy({}, { get: (_, output) => ({ of: `${kind} ${name}`, output }) });
    },
  ]);
  const charter = { ...Object.fromEntries(classes), secretOrLive: (config: string) => ({ config }) };
  const modules = new Map<string, object>([["pulumi-charter", charter]]);
  const load = (name: string): object => {
    if (modules.has(name)) return modules.get(name)!;
    const exports = {};
    modules.set(name, exports);
    const source = readFileSync(join(folder, `${name}.ts`), "utf8");
    runInNewContext(ts.transpile(source, { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 }), {
      exports,
      require: (other: string) => load(other.startsWith(".") ? join(dirname(name), other) : other),
    });
    return exports;
  };
  load("index");
  return declared;
}

/** Replaces each output of another resource, at any depth. */
function withLinks(inputs: Props, replace: (link: { of: string; output: string }) => unknown): Props {
  return JSON.parse(JSON.stringify(inputs), (_, value) => (value?.of && value.output ? replace(value) : value));
}

export function programOf(declared: Declared[]): Program {
  const entries = declared.map(({ kind, name, inputs }) => {
    const dependsOn = new Set<string>();
    withLinks(inputs, ({ of }) => dependsOn.add(of));
    const linked = (outputs: Props) => withLinks(inputs, ({ of, output }) => outputs[of][output]);
    return [`${kind} ${name}`, [kind, linked, { dependsOn: [...dependsOn] }]];
  });
  return Object.fromEntries(entries);
}

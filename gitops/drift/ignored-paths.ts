import { CharterError } from "../../api/errors";
import { matchesGlob, printable } from "../../api/text";
import { identityFields } from "../../provider/compare";
import { parsePath } from "../../provider/paths";
import { childrenOf, treeOf, type Path, type SchemaNode } from "../../provider/schema";
import { kinds } from "../../resources";
import { option } from "../options";
import type { StackResource } from "../stacks";

/** A pattern such as `OrgRuleset:main#rules.pullRequest`, which leaves a path of matching resources out of a scan. */
interface IgnoredPath {
  pattern: string;
  kind: string;
  name: string;
  path: string;
}

export interface PathsToIgnore {
  apply(resource: StackResource): StackResource;
  /** The patterns for the search for unmanaged objects. */
  others?: string[];
  notes: string[];
}

export function pathsToIgnore(ignore: string[], searchesUnmanaged = false): PathsToIgnore {
  const paths = ignoredPathsIn(ignore);
  const patterns = paths.map(({ pattern }) => pattern);
  const rest = ignore.filter((pattern) => !patterns.includes(pattern));
  const mistyped = !searchesUnmanaged && rest.find((pattern) => pattern.includes("#"));
  if (mistyped) {
    throw new CharterError(
      `${option("ignore")} "${printable(mistyped)}": what follows # is not a path in the inputs of that kind.`,
    );
  }
  return {
    apply: (resource) => withIgnoredPaths(resource, paths),
    // A pattern with a path may also be the name of an object.
    others: searchesUnmanaged || rest.length > 0 ? ignore : undefined,
    notes: patterns.length > 0 ? [`Drift was ignored at: ${patterns.join(", ")}.`] : [],
  };
}

/** The patterns that end in `#` and a path that their kind has. In any other, `#` is part of an object's name. */
function ignoredPathsIn(patterns: string[]): IgnoredPath[] {
  return patterns.flatMap((pattern) => {
    const [, kind = "*", rest = pattern] = /^([A-Za-z*]+):(?!\/\/)(.*)$/s.exec(pattern) ?? [];
    const fields = kinds.filter(({ name }) => matchesGlob(kind, name)).flatMap((each) => each.fields);
    const splits = [...rest.matchAll(/(?<=.)#/g)].map(({ index }) => ({
      name: rest.slice(0, index),
      path: rest.slice(index + 1),
    }));
    const split = splits.find(({ path }) => {
      const [input, ...steps] = parsePath(path);
      return fields.some(({ name, schema }) => name === input && hasPath(treeOf(schema), steps));
    });
    return split ? { pattern, kind, ...split } : [];
  });
}

function hasPath(node: SchemaNode, path: Path): boolean {
  const [step, ...rest] = path;
  if (step === undefined || node.type === "any") return true;
  if (node.type === "union") return node.options.some((option) => hasPath(option, path));
  const named = node.type === "object" && step !== "*" ? [node.keys.get(String(step)) ?? node.rest] : childrenOf(node);
  return named.some((child) => child && hasPath(child, rest));
}

/** The resource as if its `ignoreChanges` had the paths that match it. */
function withIgnoredPaths(resource: StackResource, ignored: IgnoredPath[]): StackResource {
  const { kind } = resource;
  const names = namesOf(resource);
  const paths = ignored
    .filter((each) => matchesGlob(each.kind, kind.name) && names.some((name) => matchesGlob(each.name, name)))
    .map(({ path }) => path);
  return paths.length > 0 ? withIgnored(resource, paths) : resource;
}

export function withIgnored(resource: StackResource, paths: string[]): StackResource {
  const { props, state } = resource;
  const __ignored = [...(state.options.__ignored ?? []), ...paths];
  return { ...resource, props: { ...props, __ignored }, state: { ...state, options: { ...state.options, __ignored } } };
}

/** Its name in the program and the names of its object, alone and after that of its repository. */
function namesOf({ kind, name, state: { inputs } }: StackResource): string[] {
  const textOf = (value: unknown): string[] => (["string", "number"].includes(typeof value) ? [String(value)] : []);
  const parts = identityFields(kind).flatMap((field) => textOf(inputs[field.name]));
  const own = parts.length > 0 ? [...parts, parts.join("/")] : [];
  const repository = textOf(inputs.repository).map((text) => text.replace(/^.*\//, ""));
  const qualified = repository.flatMap((prefix) => (own.length > 0 ? own.map((each) => `${prefix}/${each}`) : prefix));
  return [name, ...own, ...qualified];
}

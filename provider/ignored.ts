import type { Props } from "./fields";
import type { Field, Kind } from "./kind";
import { copyPaths, covers, parsePath, pathsInside } from "./paths";
import { treeOf } from "./schema";
import type { Options } from "./state";

/** Whether `ignoreChanges` covers the whole of an input, or of the value at a path. */
export function isIgnored({ __ignored = [] }: Options, path: string): boolean {
  return __ignored.some((pattern) => covers(pattern, path));
}

/**
 * The entries of `ignoreChanges` that the engine applies. The provider applies those that lead inside an input: the
 * engine knows list entries only by position, and cannot follow a path whose parent a refresh has found missing.
 */
export function ignoredByEngine(patterns: string[] | undefined): string[] | undefined {
  return patterns?.filter((pattern) => parsePath(pattern).length < 2);
}

/** An input's value, with what `source` has at the ignored paths inside it. */
export function keepIgnored({ name, schema }: Field, options: Options, value: unknown, source: unknown): unknown {
  return copyPaths(treeOf(schema), value, source, pathsInside(name, options.__ignored ?? []));
}

/** The same for all inputs. */
export function withIgnoredFrom(
  { fields }: Pick<Kind, "fields">,
  options: Options,
  inputs: Props,
  source: (field: Field) => unknown,
): Props {
  const { __ignored = [] } = options;
  const held = fields
    .filter(({ name }) => inputs[name] !== undefined && pathsInside(name, __ignored).length > 0)
    .map((field): [string, unknown] => [field.name, keepIgnored(field, options, inputs[field.name], source(field))]);
  return { ...inputs, ...Object.fromEntries(held) };
}

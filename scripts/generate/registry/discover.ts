import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, sep } from "node:path";
import { filesUnder, ROOT } from "../../files";

/** An export that holds one definition, or a list of them. */
export interface Export<T> {
  area: string;
  /** Relative to the searched folder, without the extension. */
  module: string;
  name: string;
  isList: boolean;
  items: T[];
}

export interface Search<T> {
  matches(value: object): boolean;
  /** Two definitions may not share this. */
  keyOf(item: T): string;
}

const load = createRequire(__filename);

/** The areas of `resources` or `sandbox/routes`, which are its folders. */
export function areasIn(folder: string): string[] {
  return readdirSync(join(ROOT, folder), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== "registry")
    .map(({ name }) => name)
    .sort();
}

export function modulesIn(folder: string): string[] {
  return areasIn(folder).flatMap((area) =>
    filesUnder(join(ROOT, folder, area))
      .filter((file) => file.endsWith(".ts"))
      .map((file) => `${area}/${file.replaceAll(sep, "/").slice(0, -".ts".length)}`),
  );
}

/** A module's own constants, in the order of its source. What it re-exports is found where it is declared. */
function constantsOf(file: string): [string, unknown][] {
  const source = readFileSync(file, "utf8");
  const positionOf = (name: string): number =>
    source.search(new RegExp(`^(export )?const (${name}\\b|[[{][^=]*\\b${name}\\b)`, "m"));
  return Object.entries(load(file) as object)
    .filter(([name]) => positionOf(name) >= 0)
    .sort(([a], [b]) => positionOf(a) - positionOf(b));
}

/** Loads the modules, and returns their exports that match. */
export function discover<T>(folder: string, modules: string[], search: Search<T>): Export<T>[] {
  const matches = (value: unknown): boolean => typeof value === "object" && value !== null && search.matches(value);
  const found = modules.flatMap((module) =>
    constantsOf(join(ROOT, folder, `${module}.ts`)).flatMap(([name, value]) => {
      const items: unknown[] = [value].flat();
      if (items.length === 0 || !items.every(matches)) return [];
      const area = module.slice(0, module.indexOf("/"));
      return [{ area, module, name, isList: Array.isArray(value), items: items as T[] }];
    }),
  );
  const origins = new Map<string, string>();
  for (const { module, name, items } of found) {
    for (const key of items.map((item) => search.keyOf(item))) {
      const [first, origin] = [origins.get(key), `${name} in ${folder}/${module}.ts`];
      if (first) throw new Error(`${key} is exported twice: as ${first}, and as ${origin}. Remove one.`);
      origins.set(key, origin);
    }
  }
  return found;
}

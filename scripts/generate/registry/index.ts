import type { Call } from "../../../provider/call";
import type { Kind } from "../../../provider/kind";
import type { Graph, Route } from "../../../sandbox/kit";
import { discover, modulesIn, type Export } from "./discover";
import { rankOf } from "./order";

const CLONE = /^[^/]+\/clone$/;

/** `code-security/data/configurations` is imported as `codeSecurityDataConfigurations`. */
function aliasOf(module: string): string {
  return module.replace(/\W+(\w)/g, (_, letter: string) => letter.toUpperCase());
}

function importsOf(found: Export<unknown>[], prefix: string): string {
  const modules = [...new Set(found.map(({ module }) => module))].sort();
  return modules.map((module) => `import * as ${aliasOf(module)} from "${prefix}${module}";`).join("\n");
}

/** One line an entry, so that two branches that each add one can be merged. */
function listOf(found: Export<unknown>[], indent = ""): string {
  const entries = found.map(({ module, name, isList }) => `${isList ? "..." : ""}${aliasOf(module)}.${name}`);
  return `[\n${entries.map((entry) => `${indent}  ${entry},\n`).join("")}${indent}]`;
}

function byAreaFile(noun: string, type: "Kind" | "Call", found: Export<unknown>[]): string {
  const areas = [...new Set(found.map(({ area }) => area))];
  const inArea = (area: string): Export<unknown>[] => found.filter((each) => each.area === area);
  return `import type { ${type} } from "../../provider/${type.toLowerCase()}";
${importsOf(found, "../")}

// prettier-ignore
/** Every ${noun}, by area. */
export const areas: Record<string, ${type}[]> = {
${areas.map((area) => `  "${area}": ${listOf(inArea(area), "  ")},`).join("\n")}
};`;
}

function loaderOf(module: string, name: string): string {
  return `async () => (await import("../${module}.js")).${name}`;
}

function loadersFile(kinds: Export<Kind>[]): string {
  const entries = kinds.flatMap(({ module, name, items }) =>
    items.map((kind) => `  ["${kind.name}", ${loaderOf(module, name)}],`),
  );
  return `import type { Kind } from "../../provider/kind";

// prettier-ignore
/** By a kind's name, loads the export that holds it. */
export const kindLoaders = new Map<string, () => Promise<Kind | Kind[]>>([
${entries.sort().join("\n")}
]);`;
}

function cloneFile(modules: string[]): string {
  const entries = modules.map((module) => `"${module.replace("/clone", "")}": ${loaderOf(module, "cloneReads")},`);
  return `
/** By area, loads what a clone must read. */
export const cloneReadsByArea = {
${entries.join("\n")}
};`;
}

export function discoverRoutes(): Export<Route>[] {
  return discover<Route>("sandbox/routes", modulesIn("sandbox/routes"), {
    matches: (value) => "method" in value && "path" in value && "handler" in value,
    keyOf: ({ method, path }) => `${method} ${path}`,
  });
}

function routesFile(): string {
  const found = discoverRoutes();
  const graphs = discover<Graph>("sandbox/routes", modulesIn("sandbox/routes"), {
    matches: (value) => "name" in value && "types" in value && typeof value.types === "string",
    keyOf: ({ name }) => `The graph ${name}`,
  });
  return `import type { Graph, Route } from "../kit";
${importsOf([...found, ...graphs], "./")}

export const routes: Route[] = ${listOf(found)};

// prettier-ignore
/** The areas' parts of the GraphQL schema. */
export const graphs: Graph[] = ${listOf(graphs)};`;
}

/** The lists of what the areas export, as text by path. Nothing that is loaded here may import one of these files. */
export function registryFiles(): Record<string, string> {
  const all = modulesIn("resources");
  const modules = all.filter((module) => !CLONE.test(module));
  const calls = (nature: Call["nature"]): Export<Call>[] =>
    discover<Call>("resources", modules, {
      matches: (value) => "fields" in value && "nature" in value && value.nature === nature,
      keyOf: ({ name }) => name,
    });
  const kinds = discover<Kind>("resources", modules, {
    matches: (value) => "fields" in value && "find" in value && "create" in value,
    keyOf: ({ name }) => name,
  }).sort((a, b) => rankOf(a.items) - rankOf(b.items));
  return {
    "resources/registry/kinds.ts": byAreaFile("kind", "Kind", kinds),
    "resources/registry/loaders.ts": loadersFile(kinds),
    "resources/registry/data.ts": byAreaFile("data source", "Call", calls("data source")),
    "resources/registry/operations.ts": byAreaFile("operation", "Call", calls("operation")),
    "resources/registry/clone.ts": cloneFile(all.filter((module) => CLONE.test(module))),
    "sandbox/routes/index.ts": routesFile(),
  };
}

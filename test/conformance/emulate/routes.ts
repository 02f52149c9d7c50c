import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../../scripts/files";

const DIST = join(ROOT, "node_modules", "emulate", "dist");

/** A route without the names of its parameters, in either notation. */
export function shapeOf(route: string) {
  return route.replace(/:\w+(\{\.\+\})?|\{[^}]+\}/g, "{}");
}

/** emulate answers 404 alike to a missing route and a missing object, so its routes are taken from its source. */
function registeredRoutes() {
  const sources = readdirSync(DIST).flatMap((name) =>
    name.endsWith(".js") ? readFileSync(join(DIST, name), "utf8") : [],
  );
  const github = sources.find((source) => source.includes('"/orgs/:org/teams"'))!;
  const found = github.matchAll(/\bapp\.(get|post|put|patch|delete)\(\s*"([^"]+)"/g);
  return [...found].map(([, method, path]) => shapeOf(`${method!.toUpperCase()} ${path}`));
}

export const emulatedRoutes = registeredRoutes();

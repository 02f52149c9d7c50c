import findMyWay from "find-my-way";
import type { Dialect } from "./options";
import type { Route } from "./route";

export interface Match {
  route: Route;
  /** The route's path as OpenAPI has it, also when it was reached by repository id. */
  pattern: string;
  params: Record<string, string | undefined>;
}

export type Router = (method: string, path: string) => Match | undefined;

const REPOSITORY = "/repos/{owner}/{repo}";

export function createRouter(routes: Route[], dialect: Dialect): Router {
  const tree = findMyWay({ maxParamLength: 2048 });
  for (const route of routes) {
    const path = route.path.replace("github-owned", `${dialect}-owned`);
    const paths = path.startsWith(REPOSITORY) ? [path, path.replace(REPOSITORY, "/repositories/{repo_id}")] : [path];
    for (const each of paths) {
      tree.on(route.method, each.replace(/\{\w+\*\}$/, "*").replace(/\{(\w+)\}/g, ":$1"), () => undefined, route);
    }
  }
  return (method, path) => {
    const result = tree.find(method as Route["method"], path);
    if (!result) return undefined;
    const route = result.store as Route;
    const { "*": rest, ...params } = result.params;
    // The service answers 404 to a trailing or doubled slash.
    if (Object.values(params).includes("")) return undefined;
    const restName = /\{(\w+)\*\}$/.exec(route.path)?.[1];
    if (restName) params[restName] = rest;
    return { route, pattern: route.path.replace("*}", "}"), params };
  };
}

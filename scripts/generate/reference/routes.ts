import { discoverRoutes } from "../registry";
import { code } from "./members";

/** Every route of the sandbox, by area. A list, as one long row would change every line of a table. */
export function routesPage(): string {
  const found = discoverRoutes();
  const sections = [...new Set(found.map(({ area }) => area))].map((area) => {
    const lines = found
      .filter((each) => each.area === area)
      .flatMap(({ items }) => items)
      .map(({ method, path }) => ({ key: `${path} ${method}`, line: `- ${code(`${method} ${path}`)}` }))
      .sort((a, b) => (a.key < b.key ? -1 : 1))
      .map(({ line }) => line);
    return `## ${area}\n\n${lines.join("\n")}`;
  });
  const intro =
    "The [sandbox](../sandbox.md) serves these routes, which are given in GitHub's dialect. " +
    "The tests run every resource and function against them: see [coverage](../coverage.md).";
  return ["# Routes", intro, ...sections].join("\n\n");
}

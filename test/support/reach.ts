import { examplesOf } from "./examples";
import { allCases } from "./cases";
import { runExample } from "./calls";
import { inputsFor, type KindCase } from "./lifecycle";
import { openSandbox } from "./sandbox";
import { type Program, Stack } from "./stack";

/** The dialect of the API's description. */
const OPTIONS = { dialect: "service" } as const;

/** One text for `METHOD /path`, whatever its parameters are called. The sandbox logs its routes in GitHub's dialect. */
export function shapeOf(route: string): string {
  return route.replace(/\{[^}]+\}/g, "{}").replace("github-owned", "service-owned");
}

async function routesInLife(each: KindCase): Promise<string[]> {
  const sandbox = await openSandbox(OPTIONS);
  const inputs = await inputsFor(each, sandbox);
  const program = (changes = {}): Program => ({ it: [each.kind, { ...inputs, ...changes }] });
  const stack = new Stack(sandbox);
  sandbox.clearLog();
  await stack.up(program());
  sandbox.clock.advance(3000);
  await each.edit?.make(sandbox, { ...stack.outputs("it"), id: stack.resources.get("it")!.id });
  await stack.up(program(), { refresh: true });
  await stack.up(program(each.update?.inputs));
  await stack.destroy();
  return sandbox.requests.flatMap(({ method, route, status }) => (route && status < 400 ? `${method} ${route}` : []));
}

/** The shapes of the requests that the sandbox accepts from a kind in its cases, or from a call in its examples. */
export async function reachOf(name: string): Promise<Set<string>> {
  const routes: string[] = [];
  for (const each of allCases.filter(({ kind }) => kind === name)) routes.push(...(await routesInLife(each)));
  for (const example of examplesOf(name)) routes.push(...(await runExample(name, example, OPTIONS)).routes);
  return new Set(routes.map(shapeOf));
}

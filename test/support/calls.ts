import { dataSources } from "../../resources/data";
import { operations } from "../../resources/operations";
import { type Call, invoke } from "../../provider/call";
import { type Sandbox, type SandboxOptions, startSandbox } from "../../sandbox";
import { sessionOn } from "./sandbox";

export const calls: Call[] = [...dataSources, ...operations];

type Args = Record<string, unknown>;
type Env = Record<string, string | undefined>;

/** One use of a call, against a fresh sandbox. */
export interface Example {
  /** A function may arrange the sandbox first. */
  args?: Args | ((sandbox: Sandbox) => Args | Promise<Args>);
  /** Settings besides `sandbox.env`, such as `asApp`. */
  env?: (sandbox: Sandbox) => Env;
  sandbox?: SandboxOptions;
  /** Asserts on the result, or asks the sandbox what happened. */
  check: (result: any, sandbox: Sandbox) => unknown;
}

/** By the name of the call. */
export type Examples = Record<string, Example | Example[]>;

export const asApp = ({ app }: Sandbox): Env => ({
  CHARTER_TOKEN: undefined,
  CHARTER_APP_ID: String(app.id),
  CHARTER_APP_PRIVATE_KEY: app.privateKey,
});

export const asClient = ({ oauth }: Sandbox): Env => ({
  CHARTER_TOKEN: undefined,
  CHARTER_CLIENT_ID: oauth.clientId,
  CHARTER_CLIENT_SECRET: oauth.clientSecret,
});

/** Runs a data source or an operation in a session of its own. */
export async function call(sandbox: Sandbox, name: string, args?: unknown, env?: Env): Promise<any> {
  const found = calls.find((each) => each.name === name);
  if (!found) throw new Error(`There is no call named ${name}.`);
  return invoke(found, args, sessionOn(sandbox, { env }));
}

/** Runs and checks an example. `routes` are those that the call itself reached, as `METHOD /route/{pattern}`. */
export async function runExample(name: string, example: Example, options?: SandboxOptions) {
  const sandbox = await startSandbox({ ...options, ...example.sandbox });
  try {
    const args = typeof example.args === "function" ? await example.args(sandbox) : example.args;
    const env = example.env?.(sandbox);
    sandbox.clearLog();
    const result = await call(sandbox, name, args, env);
    const served = sandbox.requests.filter(({ route, status }) => route && status < 400);
    const routes = [...new Set(served.map(({ method, route }) => `${method} ${route}`))];
    await example.check(result, sandbox);
    return { result, routes };
  } finally {
    await sandbox.close();
  }
}

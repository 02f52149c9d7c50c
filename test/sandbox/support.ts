import { onTestFinished } from "vitest";
import { type Sandbox, type SandboxOptions, startSandbox } from "../../sandbox";

/** A sandbox that closes with the test, and a client that reaches it over the network. */
export async function open(options?: SandboxOptions) {
  const sandbox = await startSandbox(options);
  onTestFinished(() => sandbox.close());
  return { sandbox, api: client(sandbox) };
}

export function client(sandbox: Sandbox, token = sandbox.token) {
  return async (method: string, path: string, body?: unknown, headers: Record<string, string> = {}) => {
    const response = await fetch(path.startsWith("/") ? sandbox.url + path : path, {
      method,
      redirect: "manual",
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
      body: JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.includes("json");
    return {
      status: response.status,
      headers: Object.fromEntries(response.headers),
      body: isJson ? JSON.parse(text) : text,
    };
  };
}

export const SECRETS = "/orgs/acme/actions/secrets";
export const VARIABLES = "/orgs/acme/actions/variables";
export const HOOKS = "/orgs/acme/hooks";

export const variable = (name: string, value = "v") => ({ name, value, visibility: "all" });
export const names = (items: { name: string }[]) => items.map(({ name }) => name);

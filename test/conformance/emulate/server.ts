import { buffer } from "node:stream/consumers";
import { createEmulator } from "emulate";
import { onTestFinished } from "vitest";
import { listen } from "../loopback";
import { bridges } from "./bridges";

const TOKEN = "emulated-token";
export const APP_ID = 7;

const seed = {
  tokens: { [TOKEN]: { login: "olive", scopes: ["repo", "admin:org", "admin:org_hook", "delete_repo"] } },
  github: {
    users: ["olive", "marlow", "wren", "newt"].map((login) => ({ login })),
    orgs: [{ login: "acme", members: [{ login: "olive", role: "admin" }, { login: "marlow" }, { login: "wren" }] }],
    repos: [{ owner: "acme", name: "web", private: true, topics: ["site"] }],
  },
};
const app = { app_id: APP_ID, slug: "bot", name: "Bot", installations: [{ installation_id: 70, account: "acme" }] };

export interface Emulated {
  /** The settings that point the provider at it. */
  env: Record<string, string>;
  appKey?: string;
  /** A receiver for webhooks, as emulate does deliver them. */
  hookUrl: string;
  /** What the provider has written so far, as `METHOD /path`. */
  writes: string[];
  /** Asks emulate itself. A 404 gives `undefined`, and any other failure throws. */
  api(method: string, path: string, body?: object): Promise<any>;
}

/** Starts emulate until the test ends. The provider reaches it through a front, which logs writes and adds the bridges. */
export async function openEmulated({ withApp = false } = {}): Promise<Emulated> {
  const github = { ...seed.github, apps: withApp ? [app] : [] };
  const emulator = await createEmulator({
    service: "github",
    hostname: "127.0.0.1",
    port: 0,
    seed: { ...seed, github },
  });
  onTestFinished(() => emulator.close());
  const origin = `http://127.0.0.1:${new URL(emulator.url).port}`;

  const api: Emulated["api"] = async (method, path, body) => {
    const headers = { authorization: `Bearer ${TOKEN}` };
    const reply = await fetch(origin + path, { method, headers, body: JSON.stringify(body), redirect: "manual" });
    const text = await reply.text();
    if (reply.status === 404 && method === "GET") return undefined;
    if (!reply.ok) throw new Error(`${method} ${path} answered ${reply.status}: ${text}`);
    return text ? JSON.parse(text) : null;
  };

  const writes: string[] = [];
  const front = await listen(async (incoming, response) => {
    const { method = "GET", url = "/" } = incoming;
    const body = await buffer(incoming);
    if (method !== "GET" && !url.endsWith("/graphql")) writes.push(`${method} ${url}`);
    const bridge = bridges.find(({ pattern }) => pattern.test(`${method} ${url.split("?")[0]}`));
    const path = (await bridge?.path(url, api)) ?? url;
    const { authorization = "", accept = "" } = incoming.headers;
    const headers = { authorization, accept, "content-type": "application/json" };
    const reply = await fetch(origin + path, { method, headers, body: body.length ? body : null, redirect: "manual" });
    const text = await reply.text();
    const passed = [...reply.headers].filter(([name]) => !["content-length", "transfer-encoding"].includes(name));
    response.writeHead(reply.status, Object.fromEntries(passed));
    response.end(bridge?.part && reply.ok ? JSON.stringify(bridge.part(JSON.parse(text))) : text);
  });

  return {
    env: { CHARTER_BASE_URL: front, CHARTER_ONLY_URLS: front, CHARTER_TOKEN: TOKEN, CHARTER_MANAGE_URL: "" },
    appKey: emulator.generatedSecrets[0]?.value,
    hookUrl: await listen((_, response) => response.end()),
    writes,
    api,
  };
}

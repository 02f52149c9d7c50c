import { mkdtempSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { inject } from "vitest";
import type { Sandbox } from "../../../sandbox";
import { condaPackage } from "../../../scripts/conda";
import { run, succeeded } from "../../../scripts/process";
import { listen } from "../loopback";

export interface Gh {
  /** Runs a command that must succeed, and returns what it prints. */
  (...args: string[]): Promise<string>;
  json(...args: string[]): Promise<any>;
  /** `gh api`, for what has no command of its own. */
  api(method: string, path: string, body?: object): Promise<any>;
}

/** A proxy that sends every plain request to the sandbox, and refuses tunnels. */
function proxyTo(sandbox: Sandbox) {
  return listen((incoming, response) => {
    const { pathname, search } = new URL(incoming.url!);
    const { method, headers } = incoming;
    const forward = request(sandbox.url + pathname + search, { method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode!, reply.headers)),
    );
    incoming.pipe(forward);
  });
}

/** `gh` speaks plain HTTP only to port 80 of github.localhost, so it goes through a proxy. */
export async function ghFor(sandbox: Sandbox): Promise<Gh> {
  const proxy = await proxyTo(sandbox);
  const program = join(await condaPackage("gh"), "bin", "gh");
  const cwd = mkdtempSync(join(inject("scratch"), "gh-"));
  const env = {
    HOME: cwd,
    GH_HOST: "github.localhost",
    GH_TOKEN: sandbox.token,
    GH_NO_UPDATE_NOTIFIER: "1",
    GH_TELEMETRY: "0",
    HTTP_PROXY: proxy,
    HTTPS_PROXY: proxy,
  };
  const gh = async (args: string[], input?: string) =>
    succeeded(`gh ${args.join(" ")}`, await run(program, args, { cwd, env, input })).stdout;
  return Object.assign((...args: string[]) => gh(args), {
    json: async (...args: string[]) => JSON.parse(await gh(args)),
    async api(method: string, path: string, body?: object) {
      const args = ["api", "--method", method, path, ...(body ? ["--input", "-"] : [])];
      return JSON.parse((await gh(args, JSON.stringify(body))) || "null");
    },
  });
}

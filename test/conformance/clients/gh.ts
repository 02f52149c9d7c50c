import { join } from "node:path";
import type { Sandbox } from "../../../sandbox";
import { condaPackage } from "../../../scripts/conda";
import { run, succeeded } from "../../../scripts/process";
import { temporaryFolder } from "../../support/command";
import { confinedTo } from "./proxy";

export interface Gh {
  /** Runs a command that must succeed, and returns what it prints. */
  (...args: string[]): Promise<string>;
  json(...args: string[]): Promise<any>;
  /** `gh api`, for what has no command of its own. */
  api(method: string, path: string, body?: object): Promise<any>;
}

/** `gh` speaks plain HTTP only to port 80 of github.localhost, so the proxy is what leads it to the sandbox. */
export async function ghFor(sandbox: Sandbox): Promise<Gh> {
  const program = join(await condaPackage("gh"), "bin", "gh");
  const cwd = temporaryFolder();
  const env = {
    HOME: cwd,
    GH_HOST: "github.localhost",
    GH_TOKEN: sandbox.token,
    GH_NO_UPDATE_NOTIFIER: "1",
    GH_TELEMETRY: "0",
    ...(await confinedTo(sandbox)),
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

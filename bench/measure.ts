import { join } from "node:path";
import type { Sandbox } from "../sandbox";
import type { Environment } from "../scripts/environment";
import { ROOT } from "../scripts/files";
import { run, type RunOptions, succeeded } from "../scripts/process";
import { watchMemory } from "./memory";

export interface Sample {
  seconds: number;
  requests: number;
  quota: number;
  megabytes: number;
}

export interface Command extends RunOptions {
  program: string;
  args: string[];
  /** Asked after a failure: whether it was expected. */
  mayFail?: () => boolean;
}

export function charter(args: string[], cwd: string, env: Environment): Command {
  return { program: process.execPath, args: [join(ROOT, "dist/cli/main.js"), ...args], cwd, env };
}

/** Runs a command, which must succeed, and returns what it printed. */
export async function execute({ program, args, mayFail, ...options }: Command): Promise<string> {
  const result = await run(program, args, options);
  return (mayFail?.() ? result : succeeded(`${program} ${args.join(" ")}`, result)).stdout;
}

export async function measure(sandbox: Sandbox, command: Command): Promise<Sample> {
  sandbox.clearLog();
  let peak = (): number => 0;
  const started = performance.now();
  try {
    await execute({ ...command, onStart: (pid) => (peak = watchMemory(pid)) });
  } catch (error) {
    peak();
    throw error;
  }
  return {
    seconds: (performance.now() - started) / 1000,
    requests: sandbox.requests.length,
    quota: sandbox.requests.reduce((sum, { cost }) => sum + cost, 0),
    megabytes: peak(),
  };
}

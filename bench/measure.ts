import type { Sandbox } from "../sandbox";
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
}

/** Runs a command, which must succeed, and returns what it printed. */
export async function execute({ program, args, ...options }: Command): Promise<string> {
  return succeeded(`${program} ${args.join(" ")}`, await run(program, args, options)).stdout;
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

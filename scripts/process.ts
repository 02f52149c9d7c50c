import { spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

export interface RunOptions {
  cwd?: string;
  /** The whole environment; by default that of this process. */
  env?: NodeJS.ProcessEnv;
  /** Text for standard input, which is closed either way. */
  input?: string;
  signal?: AbortSignal;
  onStart?: (pid: number) => void;
}

export interface RunResult {
  code: number;
  stdout: string;
  stderr: string;
  /** Both streams, in the order of arrival. */
  output: string;
}

/** Runs a program to its end, without a shell and without blocking the event loop. */
export function run(program: string, args: readonly string[], options: RunOptions = {}): Promise<RunResult> {
  const { input, onStart, ...spawnOptions } = options;
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, spawnOptions);
    if (child.pid !== undefined) onStart?.(child.pid);
    const text = { stdout: "", stderr: "", output: "" };
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].setEncoding("utf8").on("data", (chunk: string) => {
        text[stream] += chunk;
        text.output += chunk;
      });
    }
    // A program may end without reading its input.
    child.stdin.on("error", () => undefined).end(input);
    child.on("error", reject).on("close", (code) => resolve({ code: code ?? 1, ...text }));
  });
}

/** Passes on the result of a command that succeeded, and throws the output of one that failed. */
export function succeeded(command: string, result: RunResult): RunResult {
  if (result.code !== 0) throw new Error(`${command} exited with ${result.code}:\n${result.output}`);
  return result;
}

/** The ids of a process's direct children, from /proc. */
export function childrenOf(pid: number): number[] {
  try {
    const listIn = (thread: string): string => readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8");
    return readdirSync(`/proc/${pid}/task`).flatMap((thread) => listIn(thread).match(/\d+/g)?.map(Number) ?? []);
  } catch {
    // It has just ended, or the system has no /proc.
    return [];
  }
}

/** Runs a script's main function, and shows a failure as its message alone. */
export function runScript(main: () => Promise<void>): void {
  main().catch((error: unknown) => {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  });
}

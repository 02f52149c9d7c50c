import { mkdtempSync, readdirSync, readFileSync, statSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command } from "commander";
import { onTestFinished, vi } from "vitest";
import { CharterError } from "../../api/errors";
import { withMasking } from "../../api/masking";
import type { Environment } from "../../api/settings";

export interface Outcome {
  code: number;
  stdout: string;
  stderr: string;
}

/** Runs a command of `charter` in process, with `env` for its settings. */
export async function runCommand(
  configure: (command: Command) => void,
  args: string[],
  env: Environment,
): Promise<Outcome> {
  const outcome = { code: 0, stdout: "", stderr: "" };
  // Unless `env` names one, each run has an empty cache of its own.
  const cacheHome = mkdtempSync(join(tmpdir(), "charter-cache-"));
  const settings = { CHARTER_CLOCK_SCALE: "200", XDG_CACHE_HOME: cacheHome, ...env };
  for (const [name, value] of Object.entries(settings)) vi.stubEnv(name, value);
  const spies = [
    vi.spyOn(console, "log").mockImplementation((text) => void (outcome.stdout += `${text}\n`)),
    vi.spyOn(console, "error").mockImplementation((text) => void (outcome.stderr += `${text}\n`)),
    ...(["stdout", "stderr"] as const).map((stream) =>
      vi.spyOn(process[stream], "write").mockImplementation((text) => Boolean((outcome[stream] += text))),
    ),
  ];
  try {
    const command = new Command().exitOverride();
    configure(command);
    await withMasking(() => command.parseAsync(args, { from: "user" }));
    return { ...outcome, code: Number(process.exitCode ?? 0) };
  } catch (error) {
    if (!(error instanceof CharterError)) throw error;
    return { ...outcome, code: 1, stderr: `${outcome.stderr}charter: ${error.message}\n` };
  } finally {
    process.exitCode = undefined;
    for (const spy of spies) spy.mockRestore();
    vi.unstubAllEnvs();
    rmSync(cacheHome, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** An empty folder that goes when the test ends. */
export function temporaryFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "charter-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function filesIn(folder: string): Record<string, string> {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    statSync(join(folder, name)).isFile(),
  );
  return Object.fromEntries(names.sort().map((name) => [name, readFileSync(join(folder, name), "utf8")]));
}

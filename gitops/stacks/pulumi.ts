import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { CharterError } from "../../api/errors";
import { readLimited } from "../../api/input";
import { knownSecrets } from "../../api/masking";
import { namesServer, type Environment } from "../../api/settings";
import { printable } from "../../api/text";
import { MAX_STATE_BYTES } from "./file";
import { configOf, isOurKey, parseStack, type Stack } from "./parse";
import { propsIn } from "./resource";
import { serversOf } from "./servers";
import { needsNewerPulumi, requireVersion } from "./version";

/** Which stack of which project. Left out, they are the selected stack and the working folder. */
export interface Target {
  stack?: string;
  cwd?: string;
  env?: Environment;
}

export interface PulumiResult {
  ok: boolean;
  /** May hold secrets: it stays in memory. */
  stdout: string;
  stderr: string;
}

/** Checking the version costs a process, so a call that an old Pulumi would reject anyway is tried first. */
export async function runPulumi(args: string[], target: Target, input?: string): Promise<PulumiResult> {
  const checkVersion = async (): Promise<void> => {
    const env = { ...(target.env ?? process.env), PULUMI_SKIP_UPDATE_CHECK: "true" };
    requireVersion((await spawnPulumi(["version"], { cwd: target.cwd, env })).stdout, args);
  };
  if (needsNewerPulumi(args)) await checkVersion();
  const result = await spawnPulumi(args, target, input);
  if (!result.ok && /unknown (flag|command)/.test(result.stderr)) await checkVersion();
  return result;
}

async function spawnPulumi(args: string[], { stack, cwd, env }: Target, input?: string): Promise<PulumiResult> {
  if (cwd !== undefined && !existsSync(cwd)) throw new CharterError(`there is no folder ${printable(cwd)}.`);
  const flags = ["--non-interactive", "--color=never", ...(stack === undefined ? [] : [`--stack=${stack}`])];
  const child = spawn("pulumi", [...args, ...flags], { cwd, env });
  // It may end without reading its input.
  child.stdin.on("error", () => undefined).end(input);
  try {
    const [stdout, stderr] = await Promise.all([
      readLimited(child.stdout, "the output of pulumi", MAX_STATE_BYTES),
      readLimited(child.stderr, "the output of pulumi", MAX_STATE_BYTES),
      once(child, "close"),
    ]);
    return { ok: child.exitCode === 0, stdout: stdout.toString(), stderr: stderr.toString() };
  } catch (error) {
    child.kill();
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    throw new CharterError("`pulumi` is not on the PATH. Install it: https://www.pulumi.com/docs/install/");
  }
}

/** Pulumi's error output, line by line, made safe for a terminal. */
export function complaintIn(text: string): string {
  return text
    .trim()
    .replace(/^error: /, "")
    .split(/\r?\n/)
    .map(printable)
    .join("\n");
}

/** Decrypts in memory where it can. Without the key, secrets stay ciphertext. */
export async function readStack(target: Target): Promise<Stack & { currentConfig: Environment }> {
  const source = nameOf(target);
  const [decrypted, config] = await Promise.all([
    runPulumi(["stack", "export", "--show-secrets"], target),
    readConfig(target),
  ]);
  const exported = decrypted.ok ? decrypted : await runPulumi(["stack", "export"], target);
  if (!exported.ok) throw new CharterError(`cannot read ${printable(source)}: ${complaintIn(exported.stderr)}`);
  const stack = await parseStack(exported.stdout, source);
  // The state holds the config of the last update, whose token may have been rotated since.
  return {
    ...stack,
    config: { ...stack.config, ...config },
    currentConfig: config,
    importsEnvironment: isServerKnown(stack, config, target) ? undefined : await importsEnvironment(target),
    undecryptedConfig: stack.undecryptedConfig.filter((key) => !(key in config)),
  };
}

function isServerKnown(stack: Stack, config: Environment, { env = process.env }: Target): boolean {
  return serversOf([stack], undefined).length > 0 || namesServer({ env, config });
}

/** If the check fails, assumes yes, unless the backend has no ESC or there is no project. */
export async function importsEnvironment(target: Target): Promise<boolean> {
  const { ok, stdout, stderr } = await runPulumi(["config", "env", "ls", "--json"], target);
  return ok ? !/^(\[\s*\]|null)$/m.test(stdout) : !/does not support environments|no Pulumi\.yaml/.test(stderr);
}

/** The current `charter:*` keys. Empty outside the project's folder, and without the key to its secrets. */
export async function readConfig(target: Target): Promise<Environment> {
  const { ok, stdout } = await runPulumi(["config", "--json", "--show-secrets"], target);
  return configOf(ok ? valuesIn(stdout) : []);
}

/** The current `charter:*` keys, or why they cannot be read. It needs the stack's key only if one of them is a secret. */
export async function requireConfig(target: Target): Promise<Environment> {
  const decrypted = await runPulumi(["config", "--json", "--show-secrets"], target);
  const { ok, stdout } = decrypted.ok ? decrypted : await runPulumi(["config", "--json"], target);
  const values = valuesIn(ok ? stdout : "{}");
  if (ok && values.every(([key, value]) => value !== undefined || !isOurKey(key))) return configOf(values);
  throw new CharterError(`cannot read the config of ${printable(nameOf(target))}: ${complaintIn(decrypted.stderr)}`);
}

/** A secret that was not decrypted has no value. */
function valuesIn(json: string): [string, unknown][] {
  const entries = Object.entries(propsIn(JSON.parse(json))).map(([key, entry]) => [key, propsIn(entry)] as const);
  knownSecrets().add(entries.map(([, { secret, value, objectValue }]) => secret && [value, objectValue]));
  return entries.map(([key, { value }]) => [key, value]);
}

function nameOf({ stack }: Target): string {
  return stack === undefined ? "the selected stack" : `the stack ${stack}`;
}

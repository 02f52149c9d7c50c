import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { type ScanOptions, scanDrift, type ScanRuntime } from "../../gitops/drift/scan";
import { FORMATS, type Report } from "../../gitops/report";
import { parseStack } from "../../gitops/stacks";
import type { Sandbox, SandboxOptions } from "../../sandbox";
import { clockOf, openSandbox } from "../support/sandbox";
import { type Program, Stack } from "../support/stack";

export const VARIABLES = "/orgs/acme/actions/variables";
export const SECRETS = "/orgs/acme/actions/secrets";

const SECRET_MARK = { "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270" };
export const ciphertext = () => ({ ...SECRET_MARK, ciphertext: "v1:c2VhbGVk" });
export const plaintext = (value: unknown) => ({ ...SECRET_MARK, plaintext: JSON.stringify(value) });

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "charter-drift-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A stack that has been up for a while, with an empty request log. */
export async function deployed(program: Program, options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  const stack = new Stack(sandbox);
  await stack.up(program);
  sandbox.clock.advance(120_000);
  sandbox.clearLog();
  return { sandbox, stack };
}

/** Scans exported states. `env` is added to the sandbox's settings. */
export async function scanStates(sandbox: Sandbox, states: unknown[], flags: ScanOptions = {}, more: ScanRuntime = {}) {
  const stacks = await Promise.all(states.map((state) => parseStack(JSON.stringify(state), "state.json")));
  const env = { ...sandbox.env, ...more.env };
  return scanDrift(stacks, flags, { clock: clockOf(sandbox), announce: () => {}, ...more, env });
}

export function scan(stack: Stack, flags?: ScanOptions, more?: ScanRuntime) {
  return scanStates(stack.sandbox, [stack.export()], flags, more);
}

/** Each finding as `rule name field...`, sorted. */
export function gist({ findings }: Report) {
  return findings
    .map(({ rule, subject, changes = [] }) =>
      [rule.id, subject.name ?? subject.label, ...changes.map(({ field }) => field).sort()].join(" "),
    )
    .sort();
}

export function inEveryFormat(report: Report) {
  return Object.values(FORMATS)
    .map((render) => render(report))
    .join("\n");
}

export function quotaUsed(sandbox: Sandbox) {
  return sandbox.requests.reduce((sum, { cost }) => sum + cost, 0);
}

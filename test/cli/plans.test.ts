import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { configure as audit } from "../../cli/commands/audit";
import { configure as doctor } from "../../cli/commands/doctor";
import { configure as drift } from "../../cli/commands/drift";
import { configure as exporter } from "../../cli/commands/export";
import { configure as sandboxCommand } from "../../cli/commands/sandbox";
import type { Sandbox } from "../../sandbox";
import { identityProvider } from "../../sandbox/routes/plans";
import { filesIn, runCommand, temporaryFolder } from "../support/command";
import { declaredIn, programOf } from "../support/exported";
import { addEveryKind, addVariable } from "../support/organization";
import { openSandbox, outside, takeWrites } from "../support/sandbox";
import { type Setup, SETUP_NAMES, SETUPS } from "../support/setups";
import { Stack } from "../support/stack";

/** Beside the public `web` and the private `api` and `docs`, it has a repository in every other state. */
async function organizationOn(setup: Setup) {
  const sandbox = await openSandbox(SETUPS[setup]);
  sandbox.addRepository("attic", { archived: true });
  sandbox.addRepository("museum", { archived: true, visibility: "public" });
  sandbox.addRepository("blank", { empty: true });
  sandbox.addRepository("copy", { forkOf: "web" });
  sandbox.addRepository("idle");
  await outside(sandbox, "PUT", "/repos/acme/idle/actions/permissions", { enabled: false });
  if (sandbox.world.settings.plan === "enterprise") sandbox.addRepository("inner", { visibility: "internal" });
  return sandbox;
}

type Command = Parameters<typeof runCommand>[0];

function run(sandbox: Sandbox, command: Command, ...args: string[]) {
  return runCommand(command, args, sandbox.env);
}

async function succeeds(sandbox: Sandbox, command: Command, ...args: string[]) {
  const outcome = await run(sandbox, command, ...args);
  expect(outcome.code, outcome.stdout + outcome.stderr).toBe(0);
  return outcome;
}

/** Exports twice, adopts the program, and scans. Returns what the program declares. */
async function roundTrip(sandbox: Sandbox) {
  sandbox.clearLog();
  const out = temporaryFolder();
  await succeeds(sandbox, exporter, "--out", out, "--all", "--repos");
  const files = filesIn(out);
  await succeeds(sandbox, exporter, "--out", out, "--all", "--repos", "--force");
  expect(filesIn(out)).toEqual(files);

  const declared = declaredIn(out);
  const stack = new Stack(sandbox);
  await stack.up(programOf(declared));
  expect(stack.resources.size).toBe(declared.length);
  expect(await stack.refresh()).toEqual({});
  const state = join(temporaryFolder(), "state.json");
  writeFileSync(state, JSON.stringify(stack.export()));
  await succeeds(sandbox, drift, "--state", state, "--org", "acme", "--unmanaged", "--all", "--repos", "--no-cache");
  expect(takeWrites(sandbox)).toEqual([]);
  return declared;
}

async function expectEveryCommandClean(sandbox: Sandbox) {
  await roundTrip(sandbox);
  await succeeds(sandbox, doctor, "--org", "acme");
  await succeeds(sandbox, doctor, "--org", "acme", "--all", "--repos");
  const file = join(temporaryFolder(), "copy.json");
  await succeeds(sandbox, sandboxCommand, "--clone", "acme", "--repos", "--save", file, "--no-serve");
  const report = JSON.parse((await run(sandbox, audit, "--all", "--repos", "--format", "json")).stdout);
  expect(report.notChecked).toEqual([]);
  expect(report.checked).toBeGreaterThan(0);
  expect(takeWrites(sandbox)).toEqual([]);
}

describe.each(SETUP_NAMES)("on %s, with repositories in every state", (setup) => {
  test("an untouched organization is clean for every command", async () => {
    await expectEveryCommandClean(await organizationOn(setup));
  });

  test("a full organization is exported, and adopted without a write", async () => {
    const sandbox = await organizationOn(setup);
    sandbox.repository("attic").archived = false;
    const repositories = ["attic", "blank", "copy", "idle"];
    for (const name of repositories) await addVariable(sandbox, "TIER", name, `/repos/acme/${name}/actions`);
    sandbox.repository("attic").archived = true;
    await addEveryKind(sandbox, setup);
    const tiers = (await roundTrip(sandbox)).filter(({ inputs }) => inputs.name === "TIER");
    expect(tiers.map(({ inputs }) => inputs.value)).toEqual(expect.arrayContaining(["blank", "copy", "idle"]));
  });
});

test("an enterprise without an identity provider is clean for every command", async () => {
  const sandbox = await organizationOn("enterprise");
  sandbox.state(identityProvider).managesUsers = false;
  await expectEveryCommandClean(sandbox);
});

test("a token with the permissions that doctor names for reading can export environments", async () => {
  const sandbox = await openSandbox();
  await outside(sandbox, "PUT", "/repos/acme/api/environments/prod");
  await addVariable(sandbox, "TIER", "back", "/repos/acme/api/environments/prod");
  const scope = ["--org", "acme", "--kinds", "EnvironmentVariable", "--repos"];
  const { stdout } = await succeeds(sandbox, doctor, ...scope);
  const named = [...stdout.matchAll(/^ +(\w+) +read /gm)].map(([, name]) => [name, "read"]);
  sandbox.addToken({ token: "least", sort: "fine-grained", permissions: Object.fromEntries(named) });
  const out = temporaryFolder();
  const exported = await runCommand(exporter, ["--out", out, ...scope], { ...sandbox.env, CHARTER_TOKEN: "least" });
  expect(exported.code, stdout + exported.stdout).toBe(0);
  expect(declaredIn(out).map(({ inputs }) => inputs.value)).toEqual(["back"]);
});

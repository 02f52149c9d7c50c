import { PassThrough } from "node:stream";
import { Command } from "commander";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import * as get from "../../cli/commands/get";
import * as run from "../../cli/commands/run";
import type { Sandbox } from "../../sandbox";
import { findToken } from "../../sandbox/kit";
import { addGlobalAdvisory } from "../../sandbox/routes/advisories/advisory-store";
import { OAUTH_TOKEN } from "../../sandbox/routes/tokens/authorizations";
import { deliveries } from "../../sandbox/routes/webhooks/deliveries";
import { migrations } from "../../sandbox/routes/migrations/migrations";
import { withDelivery } from "../areas/webhooks/examples";
import { asClient } from "../support/calls";
import { openSandbox } from "../support/sandbox";
import { runCommand } from "../support/command";

interface Surroundings {
  env?: Record<string, string>;
  input?: string | Buffer;
  isTTY?: boolean;
}

function charter(sandbox: Sandbox, line: string, { env, input = "", isTTY = false }: Surroundings = {}) {
  const [name, ...args] = line.split(" ");
  const stdin = vi
    .spyOn(process, "stdin", "get")
    .mockReturnValue(Object.assign(new PassThrough().end(input), { isTTY }) as any);
  onTestFinished(() => stdin.mockRestore());
  return runCommand((name === "get" ? get : run).configure, args, { ...asClient(sandbox), ...sandbox.env, ...env });
}

describe("flags", () => {
  test.each([
    ["listGlobalAdvisories --ecosystem npm --limit 1", ["CVE-2099-0005"]],
    [
      "list-global-advisories --affects sample-unzip,sample-serve --affects sample-merge@9.0.0",
      ["CVE-2099-0002", "CVE-2099-0001"],
    ],
    [
      "listGlobalAdvisories --cwes 79,CWE-1321 --is-withdrawn false --direction asc",
      ["CVE-2099-0003", "CVE-2099-0005"],
    ],
    ["listGlobalAdvisories --is-withdrawn", []],
    ["listGlobalAdvisories --epss-percentage 0.03", ["CVE-2099-0003"]],
  ])("get %s", async (line, expected) => {
    const { stdout, stderr } = await charter(await openSandbox(), `get ${line}`);
    expect(stderr).toBe("");
    expect(JSON.parse(stdout).map(({ cveId }: any) => cveId)).toEqual(expected);
  });

  test("keep every digit of an id", async () => {
    const sandbox = await openSandbox();
    const { hookId, deliveryId } = await withDelivery(sandbox);
    const outcome = await charter(sandbox, `run redeliverWebhook --hook-id ${hookId} --delivery-id ${deliveryId}`);
    expect(outcome).toEqual({ code: 0, stdout: "", stderr: "redeliverWebhook: done.\n" });
    expect(sandbox.state(deliveries)).toHaveLength(2);
  });

  test("are checked before any request", async () => {
    const sandbox = await openSandbox();
    const outcome = await charter(sandbox, "get listGlobalAdvisories --limit many");
    expect(outcome).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("limit: ") });
    expect(sandbox.requests).toEqual([]);
  });
});

test("the server's text cannot steer the terminal, and stays valid JSON", async () => {
  const sandbox = await openSandbox();
  const summary = "red \u009b31m and \u202ereversed";
  const { ghsa_id } = addGlobalAdvisory(sandbox.world, { summary });
  const { stdout } = await charter(sandbox, `get getGlobalAdvisory --ghsa-id ${ghsa_id}`);
  expect(stdout).not.toMatch(/[\u009b\u202e]/);
  expect(JSON.parse(stdout).summary).toBe(summary);
});

describe("a token", () => {
  test.each<[string, Surroundings]>([
    ["the environment", { env: { CHARTER_ACCESS_TOKEN: OAUTH_TOKEN } }],
    ["standard input", { input: `${OAUTH_TOKEN}\r\n` }],
    ["standard input in UTF-16", { input: Buffer.from(`\ufeff${OAUTH_TOKEN}\r\n`, "utf16le") }],
  ])("comes from %s, and is not printed", async (_, surroundings) => {
    const { stdout, stderr } = await charter(await openSandbox(), "get check-oauth-token", surroundings);
    expect(JSON.parse(stdout).user.login).toBe("sandbox-admin");
    expect(stdout + stderr).not.toContain(OAUTH_TOKEN);
  });

  test.each<[string, Surroundings, RegExp]>([
    [` --access-token ${OAUTH_TOKEN}`, {}, /never taken from a flag/],
    [` --token=${OAUTH_TOKEN}`, {}, /never taken from a flag/],
    ["", {}, /CHARTER_ACCESS_TOKEN or standard input/],
    ["", { input: "x".repeat(100_000) }, /larger than the limit of 64 KB/],
  ])("is refused without an echo, case %#", async (flags, surroundings, message) => {
    const sandbox = await openSandbox();
    const { code, stderr } = await charter(sandbox, `run revokeOAuthToken --yes${flags}`, surroundings);
    expect([code, sandbox.requests]).toEqual([1, []]);
    expect(stderr).toMatch(message);
    expect(stderr).not.toContain(OAUTH_TOKEN);
  });
});

test("a token after a mistyped flag is not echoed", () => {
  let shown = "";
  const command = new Command().exitOverride().configureOutput({ writeErr: (text) => void (shown += text) });
  run.configure(command);
  expect(() => command.parse(["resetOAuthToken", `--acess-token=${OAUTH_TOKEN}`], { from: "user" })).toThrow();
  expect(shown).toBe("error: unknown option '--acess-token'\n");
});

describe("a destructive operation", () => {
  test.each<[string, Surroundings, boolean]>([
    ["", {}, false],
    ["", { input: "y\n" }, false],
    [" --yes", {}, true],
    ["", { isTTY: true, input: "y\n" }, true],
    ["", { isTTY: true, input: "\n" }, false],
    ["", { isTTY: true }, false],
  ])("with the flags '%s' and %j runs: %s", async (flags, surroundings, runs) => {
    const sandbox = await openSandbox();
    const env = { CHARTER_ACCESS_TOKEN: OAUTH_TOKEN };
    const { code, stderr } = await charter(sandbox, `run revokeOAuthToken${flags}`, { env, ...surroundings });
    expect(code).toBe(runs ? 0 : 1);
    expect(findToken(sandbox.world, OAUTH_TOKEN) === undefined).toBe(runs);
    expect(stderr).not.toContain(OAUTH_TOKEN);
  });

  test("may be one only with some arguments", async () => {
    const sandbox = await openSandbox();
    const locking = await charter(sandbox, "run startMigration --repositories web --lock-repositories");
    expect(locking.stderr).toMatch(/"org":"acme".*--yes/);
    const { stdout } = await charter(sandbox, "run startMigration --repositories web,api");
    expect(sandbox.state(migrations).started).toMatchObject([{ id: JSON.parse(stdout).id, lockedIds: [] }]);
  });
});

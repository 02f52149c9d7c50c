import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { Environment } from "../../api/settings";
import { configure } from "../../cli/commands/doctor";
import type { Sandbox, SandboxOptions } from "../../sandbox";
import { credentials, type Permissions } from "../../sandbox/model/tokens";
import { firstCases } from "../support/cases";
import { runCommand, temporaryFolder } from "../support/command";
import { inputsFor } from "../support/lifecycle";
import { DIALECTS, openSandbox, takeWrites } from "../support/sandbox";
import { type Program, Stack } from "../support/stack";

const PROGRAM: Program = {
  secret: ["OrgSecret", { name: "KEY", value: "the-value", visibility: "selected", repositories: ["web"] }],
  hook: ["OrgWebhook", { url: "https://ci.example.test/" }],
};

function doctorOn(sandbox: Sandbox, stack?: Stack) {
  const state = join(temporaryFolder(), "state.json");
  if (stack) writeFileSync(state, JSON.stringify(stack.export()));
  sandbox.clearLog();
  return (env: Environment = {}, ...args: string[]) =>
    runCommand(configure, [...(stack ? ["--state", state] : ["--repos"]), ...args], { ...sandbox.env, ...env });
}

async function deployed(options?: SandboxOptions, program = PROGRAM, env?: Environment) {
  const sandbox = await openSandbox(options);
  const stack = new Stack(sandbox, env);
  await stack.up(program);
  return { sandbox, stack, doctor: doctorOn(sandbox, stack) };
}

function tokenWith(sandbox: Sandbox, grant: { permissions: Permissions } | { scopes: string[] }) {
  const sort = "scopes" in grant ? "classic" : "fine-grained";
  return { CHARTER_TOKEN: sandbox.addToken({ token: "a-narrow-token", sort, ...grant }) };
}

function appWith(sandbox: Sandbox, permissions: Permissions) {
  sandbox.state(credentials).installations[0]!.permissions = permissions;
  const { id, privateKey } = sandbox.app;
  return {
    CHARTER_TOKEN: undefined,
    CHARTER_APP_ID: String(id),
    CHARTER_APP_PRIVATE_KEY: privateKey,
    CHARTER_CLOCK_SCALE: "1",
  };
}

/** One column of the table of least permissions. */
function tableIn(stdout: string, column: "read" | "apply"): Permissions {
  const rows = [...stdout.matchAll(/^ {2}(\w+) +(read|write|-) +(read|write) /gm)];
  const entries = rows.map(([, name, read, apply]) => [name, column === "read" ? read : apply]);
  return Object.fromEntries(entries.filter(([, level]) => level !== "-"));
}

describe.each(DIALECTS)("in the %s dialect", (dialect) => {
  test("a sound setup passes, in a few reads", async () => {
    const { sandbox, doctor } = await deployed({ dialect });
    const { code, stdout } = await doctor();
    expect(code, stdout).toBe(0);
    expect(stdout).toMatch(new RegExp(`ok +URL +${sandbox.url}\n.*cloud edition, in the ${dialect} dialect`));
    expect(stdout).toMatch(/classic token[^]*of 5,000 requests left[^]*to apply: admin:org, admin:org_hook\n/);
    expect(stdout).not.toMatch(/sandbox-token|the-value/);
    expect(tableIn(stdout, "apply")).toEqual({
      organization_secrets: "write",
      organization_hooks: "write",
      metadata: "read",
    });
    expect(sandbox.requests).toHaveLength(6);
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("an App's lacks are named, for reading and for applying", async () => {
    const { sandbox, doctor } = await deployed({ dialect });
    const { code, stdout } = await doctor(appWith(sandbox, { organization_secrets: "read" }));
    expect(code).toBe(2);
    expect(stdout).toContain("For reading, this credential lacks:\n  organization_hooks: read (OrgWebhook)\n\n");
    expect(stdout).toContain("organization_hooks: write (OrgWebhook)\n  organization_secrets: write (OrgSecret)");
    const reader = appWith(sandbox, { organization_secrets: "read", organization_hooks: "read" });
    expect([(await doctor(reader)).code, (await doctor(reader, "--read-only")).code]).toEqual([2, 0]);
  });
});

test.each(firstCases)("the permissions that it prints are enough for $kind", async (each) => {
  const sandbox = await openSandbox();
  const inputs = await inputsFor(each, sandbox);
  const stack = new Stack(sandbox);
  await stack.up({ it: [each.kind, inputs] });
  const { code, stdout } = await doctorOn(sandbox, stack)();
  expect(code, stdout).toBe(0);
  const scopes = /to apply: (.*)/.exec(stdout)?.[1]?.split(", ") ?? [];
  const least = (column: "read" | "apply") =>
    tokenWith(sandbox, stdout.includes("Only a classic") ? { scopes } : { permissions: tableIn(stdout, column) });
  expect(await stack.refresh({ env: tokenWith(sandbox, { scopes: [...scopes, "repo"] }) })).toEqual({});
  expect(await stack.refresh({ env: least("read") })).toEqual({});
  await stack.up({ it: [each.kind, { ...inputs, ...each.update?.inputs }] }, { env: least("apply") });
  await stack.destroy({ env: least("apply") });
});

test("a classic token's missing scope is named", async () => {
  const { sandbox, doctor } = await deployed();
  const { code, stdout } = await doctor(tokenWith(sandbox, { scopes: ["admin:org", "repo"] }));
  expect(code).toBe(2);
  expect(stdout).toContain("lacks:\n  the scope admin:org_hook (OrgWebhook)");
});

test("a fine-grained token is tried for reading, and its right to write is never taken for granted", async () => {
  const { sandbox, doctor } = await deployed();
  const blind = await doctor(tokenWith(sandbox, { permissions: { organization_hooks: "read" } }));
  expect(blind).toMatchObject({ code: 2, stdout: expect.stringContaining("organization_secrets: read (OrgSecret)") });
  const reader = tokenWith(sandbox, { permissions: { organization_hooks: "read", organization_secrets: "read" } });
  expect(await doctor(reader)).toMatchObject({ code: 1, stdout: expect.stringContaining("Not all that applying") });
  expect((await doctor(reader, "--read-only")).code).toBe(0);
  expect(takeWrites(sandbox)).toEqual([]);
});

test("a read that is refused in spite of the scope is no pass", async () => {
  const { sandbox, doctor } = await deployed();
  sandbox.faults.add({ kind: "status", status: 403, path: "/orgs/acme/hooks", body: { message: "Must be an owner" } });
  const { code, stdout } = await doctor();
  expect([code, stdout.includes("has all")]).toEqual([1, false]);
  expect(stdout).toMatch(/Could not be checked:\n.*Must be an owner/);
});

test("without a stack it covers every kind, and names those whose reads take a write permission", async () => {
  const sandbox = await openSandbox({ edition: "server", prefix: "/api/v3" });
  const { code, stdout } = await doctorOn(sandbox)();
  expect(code, stdout).toBe(0);
  expect(stdout).toMatch(/GitHub Enterprise Server 3\.19[^]*sets no limit/);
  expect(stdout).toMatch(/Reading takes a write permission for: .*ExternalGroupLink/);
  expect(stdout).toMatch(/only on GitHub.com and GHE.com\. \(.*OrgSecret\/agents/);
  expect(tableIn(stdout, "read")).toMatchObject({ members: "write", secrets: "read" });
  expect(takeWrites(sandbox)).toEqual([]);
});

test("--kinds gives the needs of a kind that no stack has yet", async () => {
  const { stdout } = await doctorOn(await openSandbox())({}, "--kinds", "RepoFile");
  expect(tableIn(stdout, "apply")).toEqual({ contents: "write", metadata: "read" });
});

test("each connection of a stack is checked with its own credential", async () => {
  const second = await openSandbox();
  const env = { CHARTER_TWO_BASE_URL: second.url, CHARTER_TWO_TOKEN: second.token };
  const program: Program = { ...PROGRAM, far: ["OrgVariable", { name: "A", value: "v", connection: "two" }] };
  const { doctor } = await deployed({}, program, env);
  const { code, stdout } = await doctor({ ...env, CHARTER_TWO_TOKEN: "wrong" });
  expect(code).toBe(1);
  expect(stdout).toMatch(/has all that applying[^]*connection two\n +failed +Credential .*CHARTER_TWO_TOKEN/);
});

test("settings that point away from the state's server get no request", async () => {
  const [{ doctor }, other] = [await deployed(), await openSandbox()];
  expect(await doctor(other.env)).toMatchObject({ code: 1, stdout: expect.stringContaining("belongs to the server") });
  expect(other.requests).toEqual([]);
});

test.each<[string, (sandbox: Sandbox) => Environment | Promise<Environment>, RegExp]>([
  ["no token", () => ({ CHARTER_TOKEN: undefined }), /failed +Credential +No credentials/],
  ["a wrong token", () => ({ CHARTER_TOKEN: "wrong" }), /failed +Credential .*Bad credentials/],
  ["a URL without its prefix", ({ manageUrl }) => ({ CHARTER_BASE_URL: manageUrl }), /failed +URL .*\/api\/v3/],
  ["a server that is down", (sandbox) => sandbox.close().then(() => ({})), /failed +URL .*ECONNREFUSED/],
  ["an unknown organization", () => ({ CHARTER_ORG: "nobody" }), /failed +Organization .*nobody/],
])("%s fails its check", async (_, arrange, message) => {
  const sandbox = await openSandbox({ prefix: "/api/v3" });
  const outcome = await doctorOn(sandbox)(await arrange(sandbox));
  expect(outcome).toMatchObject({ code: 1, stdout: expect.stringMatching(message) });
});

test("a spent quota is reported, not waited for", async () => {
  const sandbox = await openSandbox({ quota: 3 });
  const doctor = doctorOn(sandbox);
  for (let used = 0; used < 3; used++)
    await fetch(`${sandbox.url}/orgs/acme`, { headers: { authorization: `Bearer ${sandbox.token}` } });
  sandbox.clearLog();
  expect(await doctor()).toMatchObject({ code: 1, stdout: expect.stringMatching(/failed +Quota +0 of 3/) });
  expect(sandbox.requests).toHaveLength(1);
});

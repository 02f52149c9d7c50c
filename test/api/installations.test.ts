import { describe, expect, test } from "vitest";
import { z } from "zod";
import { configure as doctor } from "../../cli/commands/doctor";
import { configure as drift } from "../../cli/commands/drift";
import { configure as exporter } from "../../cli/commands/export";
import type { Fault, Sandbox, SandboxOptions } from "../../sandbox";
import { credentials } from "../../sandbox/model/tokens";
import { runCommand, temporaryFolder } from "../support/command";
import { DIALECTS, openSandbox, outside, served, sessionOn } from "../support/sandbox";
import { type Program, Stack } from "../support/stack";
import { appSettings, stateFile } from "./support";

const VARIABLE = "/repos/mona/site/actions/variables/REGION";
const programFor = (repository: string): Program => ({
  variable: ["RepoVariable", { repository, name: "REGION", value: "eu" }],
  secret: ["RepoSecret", { repository, name: "KEY", value: "the-value" }],
});

async function withPersonalRepository(options?: SandboxOptions, installApp = true) {
  const sandbox = await openSandbox(options);
  sandbox.addUser("mona", { installApp });
  sandbox.addRepository("site", { org: "mona" });
  return sandbox;
}

const installations = (sandbox: Sandbox) => sandbox.state(credentials).installations;

describe.each(DIALECTS)("an App on a personal account, in the %s dialect", (dialect) => {
  test.each([
    ["mona/site", "acme"],
    ["mona/site", undefined],
    ["site", "mona"],
  ])("manages %s with the organization set to %s", async (repository, org) => {
    const sandbox = await withPersonalRepository({ dialect });
    const env = { ...appSettings(sandbox), CHARTER_ORG: org };
    const stack = new Stack(sandbox, env);
    await stack.up(programFor(repository));
    expect(sandbox.secretValue("/repos/mona/site/actions/secrets/KEY")).toBe("the-value");
    expect(sandbox.requests.filter(({ path }) => path === "/users/mona/installation")).toHaveLength(1);

    const examined = await runCommand(doctor, ["--state", stateFile(stack)], { ...sandbox.env, ...env });
    expect(examined.code, examined.stdout).toBe(0);
    expect(examined.stdout).toContain("mona, which is a personal account");

    await outside(sandbox, "PATCH", VARIABLE, { value: "us" });
    expect(await stack.refresh()).toEqual({ variable: ["value"] });
    await stack.destroy();
    expect(await served(sandbox, VARIABLE)).toBeUndefined();
  });
});

test("without a stack, doctor takes a personal account's repositories, and says that it has no more", async () => {
  const sandbox = await withPersonalRepository();
  const examine = (...args: string[]) => runCommand(doctor, args, { ...sandbox.env, ...appSettings(sandbox) });
  expect((await examine("--org", "mona", "--kinds", "RepoSecret", "--repos", "site")).code).toBe(0);
  const whole = await examine("--org", "mona");
  expect(whole.code).toBe(1);
  expect(whole.stdout).toContain("mona has no organization settings");
});

test("a missing installation is named as the cause", async () => {
  const sandbox = await withPersonalRepository({}, false);
  const env = appSettings(sandbox);
  const failure = await new Stack(sandbox, env).up(programFor("mona/site")).catch(String);
  expect(failure).toContain('is not installed on "mona"');
  expect(failure).not.toMatch(/unknown repository|may lack/);
  for (const [command, args] of [
    [doctor, []],
    [exporter, ["--out", temporaryFolder()]],
  ] as const) {
    const { code, stdout, stderr } = await runCommand(command, ["--org", "mona", ...args], { ...sandbox.env, ...env });
    expect([code, stdout + stderr]).toEqual([1, expect.stringContaining('is not installed on "mona"')]);
  }
  expect(sandbox.requests.filter(({ path }) => !path.endsWith("/installation"))).toEqual([]);
});

describe("a failure to get a token is never a missing object", () => {
  const PROGRAM: Program = {
    ...programFor("api"),
    shared: ["OrgVariable", { name: "SHARED", value: "v" }],
    hook: ["OrgWebhook", { url: "https://ci.example.test/" }],
  };
  const refusing = (status: number, message: string) => (sandbox: Sandbox) => {
    const fault: Fault = { kind: "status", status, body: { message }, path: /access_tokens$/, times: "always" };
    sandbox.faults.add(fault);
  };

  test.each<[string, (sandbox: Sandbox) => unknown, RegExp, Record<string, string>?]>([
    ["the App is uninstalled", (sandbox) => installations(sandbox).pop(), /not installed on "acme"/],
    ["the exchange answers 404", refusing(404, "Not Found"), /got no token.*access_tokens: Not Found/],
    ["it is suspended", refusing(403, "This installation has been suspended"), /got no token.*been suspended/],
    ["the id is wrong", () => {}, /check CHARTER_APP_INSTALLATION_ID/, { CHARTER_APP_INSTALLATION_ID: "7" }],
  ])("when %s", async (_, breakIt, cause, wrong) => {
    const sandbox = await openSandbox();
    const stack = new Stack(sandbox, appSettings(sandbox));
    await stack.up(PROGRAM);
    const env = { ...appSettings(sandbox), ...wrong };
    breakIt(sandbox);

    await expect(sessionOn(sandbox, { env }).client().find("/repos/acme/api", z.unknown())).rejects.toThrow(cause);
    for (const run of [() => stack.refresh({ env }), () => stack.destroy({ env })]) {
      const lines = String(await run().catch(String)).split("\n");
      expect(lines).toEqual(Object.keys(PROGRAM).map(() => expect.stringMatching(cause)));
      expect(lines.join()).not.toMatch(/unknown repository|may lack/);
      expect(stack.resources.size).toBe(4);
    }
    const args = ["--state", stateFile(stack), "--no-cache"];
    const { code, stdout, stderr } = await runCommand(drift, args, { ...sandbox.env, ...env });
    expect([code, stdout + stderr]).toEqual([1, expect.stringMatching(cause)]);
  });
});

test("an App that is installed anew during a run is found again", async () => {
  const sandbox = await openSandbox();
  const api = sessionOn(sandbox, { env: appSettings(sandbox) }).client();
  await api.request("GET", "/orgs/acme/hooks");
  installations(sandbox)[0]!.id += 500;
  sandbox.clock.advance(3_600_000);
  expect((await api.request("GET", "/orgs/acme/hooks")).status).toBe(200);
});

test("the server's dialect is learnt without an installation", async () => {
  const sandbox = await openSandbox();
  const env = appSettings(sandbox);
  installations(sandbox).pop();
  expect(await sessionOn(sandbox, { env }).client().dialect()).toBe("github");
});

test("doctor does not take an App's user token for a classic one without scopes", async () => {
  const sandbox = await openSandbox();
  const examine = (token: string) =>
    runCommand(doctor, ["--read-only", "--kinds", "OrgSecret"], { ...sandbox.env, CHARTER_TOKEN: token });
  const asUser = await examine(sandbox.addToken({ token: "ghu_abcdef", sort: "user-app" }));
  expect([asUser.code, asUser.stdout]).toEqual([0, expect.stringContaining("a token of an App")]);
  const bare = await examine(sandbox.addToken({ token: "ghp_abcdef", sort: "classic", scopes: [] }));
  expect(bare.stdout).toContain("a classic token with the scopes: none");
  expect(bare.code).not.toBe(0);
});

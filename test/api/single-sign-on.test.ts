import { describe, expect, test } from "vitest";
import { configure as doctor } from "../../cli/commands/doctor";
import { configure as drift } from "../../cli/commands/drift";
import { configure as exporter } from "../../cli/commands/export";
import type { Sandbox } from "../../sandbox";
import { filesIn, runCommand, temporaryFolder } from "../support/command";
import { DIALECTS, openSandbox, sessionOn } from "../support/sandbox";
import { type Program, Stack } from "../support/stack";
import { stateFile } from "./support";

const PROGRAM: Program = {
  secret: ["OrgSecret", { name: "KEY", value: "the-value", visibility: "selected", repositories: ["api"] }],
  variable: ["RepoVariable", { repository: "api", name: "REGION", value: "eu" }],
  hook: ["OrgWebhook", { url: "https://ci.example.test/" }],
};

const unauthorized = (sandbox: Sandbox) => ({
  CHARTER_TOKEN: sandbox.addToken({ token: "ghp_unauthorized", sort: "classic", unauthorizedFor: ["acme"] }),
});

function expectAdvice(sandbox: Sandbox, text: unknown) {
  expect(text).toContain("authorize the token in CHARTER_TOKEN");
  expect(text).toContain(`${sandbox.url}/orgs/acme/sso?authorization_request=`);
  expect(text).not.toMatch(/may lack|classic scope|needs the permission|unknown repository/);
}

describe.each(DIALECTS)("a token that is not authorized for single sign-on, in the %s dialect", (dialect) => {
  test("fails up, refresh and destroy with the address, and the state is kept", async () => {
    const sandbox = await openSandbox({ dialect });
    const env = unauthorized(sandbox);
    const stack = new Stack(sandbox);
    const expectAllRefused = async (run: Promise<unknown>) => {
      const lines = String(await run.catch(String)).split("\n");
      expect(lines).toHaveLength(3);
      for (const line of lines) expectAdvice(sandbox, line);
    };
    await expectAllRefused(stack.up(PROGRAM, { env }));
    expect(stack.resources.size).toBe(0);
    await stack.up(PROGRAM);
    await expectAllRefused(stack.refresh({ env }));
    await expectAllRefused(stack.destroy({ env }));
    expect(stack.resources.size).toBe(3);
  });

  test("fails drift, export and doctor with the address", async () => {
    const sandbox = await openSandbox({ dialect, plan: "free" });
    const stack = new Stack(sandbox);
    await stack.up(PROGRAM);
    const state = ["--state", stateFile(stack)];
    const out = temporaryFolder();
    const runs = [
      [drift, [...state, "--no-cache"]],
      [drift, [...state, "--no-cache", "--unmanaged"]],
      [exporter, ["--out", out]],
      [exporter, ["--out", out, "--repos"]],
      [doctor, state],
      [doctor, []],
    ] as const;
    for (const [command, args] of runs) {
      const { code, stdout, stderr } = await runCommand(command, [...args], {
        ...sandbox.env,
        ...unauthorized(sandbox),
      });
      expect(code, stdout + stderr).toBe(1);
      expectAdvice(sandbox, stdout + stderr);
      expect(filesIn(out)).toEqual({});
    }
  });

  test("is warned once that a search leaves the organization out", async () => {
    const sandbox = await openSandbox({ dialect });
    const announced: string[] = [];
    const announce = (message: string) => void announced.push(message);
    const search = (session: ReturnType<typeof sessionOn>) =>
      session.client().request("GET", "/search/code", undefined, { query: { q: "sample" } });
    await search(sessionOn(sandbox, { announce }));
    expect(announced).toEqual([]);
    const session = sessionOn(sandbox, { env: unauthorized(sandbox), announce });
    await Promise.all([search(session), search(session)]);
    expect(announced).toEqual([expect.stringContaining(`single sign-on (by id: ${sandbox.repository("api").orgId})`)]);
  });
});

test.each([
  ["required", "in the token's settings"],
  ["required; url=javascript:alert(1)", "in the token's settings"],
  ["required; url=https://sso.example.test/a\u009b2J and run this", "at https://sso.example.test/a"],
])("the header %j stays text", async (header, advice) => {
  const sandbox = await openSandbox();
  sandbox.faults.add({ kind: "status", status: 403, headers: { "x-github-sso": header } });
  const message = await sessionOn(sandbox).client().request("GET", "/orgs/acme/hooks").catch(String);
  expect(message).toContain(advice);
  expect(message).not.toMatch(/\p{Cc}|javascript|run this/u);
});

import { describe, expect, test } from "vitest";
import { configure as audit } from "../../cli/commands/audit";
import { configure as drift } from "../../cli/commands/drift";
import { configure as exporting } from "../../cli/commands/export";
import { stateFile } from "../api/support";
import { runCommand, temporaryFolder } from "../support/command";
import { openSandbox, outside } from "../support/sandbox";
import { Stack } from "../support/stack";

const HIDDEN = "The credential sees only 1 of the 3 private repositories of acme.";

/** Runs a command with a token that reaches only the repository `web`. */
async function narrowed() {
  const sandbox = await openSandbox();
  for (const name of ["web", "api", "docs"]) await outside(sandbox, "PATCH", `/repos/acme/${name}`, { private: true });
  sandbox.addToken({ token: "narrow", sort: "classic", repositories: ["web"] });
  const stack = new Stack(sandbox);
  await stack.up({ region: ["OrgVariable", { name: "REGION", value: "eu" }] });
  const state = stateFile(stack);
  const commands = {
    export: { configure: exporting, args: () => ["--out", temporaryFolder(), "--kinds", "RepoVariable"] },
    drift: { configure: drift, args: () => ["--state", state, "--unmanaged", "--kinds", "OrgVariable,RepoVariable"] },
    audit: { configure: audit, args: () => ["--rules", "secret-too-old", "--kinds", "RepoSecret"] },
  };
  const run = (name: string, flags: string[], CHARTER_TOKEN = "narrow") => {
    const { configure, args } = commands[name as keyof typeof commands];
    return runCommand(configure, [...args(), ...flags], { ...sandbox.env, CHARTER_TOKEN });
  };
  await outside(sandbox, "POST", "/repos/acme/web/actions/variables", { name: "TIER", value: "1" });
  return { sandbox, run };
}

describe.each(["export", "drift", "audit"])("%s, with a credential that sees only some repositories,", (name) => {
  const usual = name === "drift" ? ["--ignore", "TIER"] : [];

  test("is incomplete in the full scope, unless the repositories are named", async () => {
    const { sandbox, run } = await narrowed();
    const { code, stdout } = await run(name, [...usual, "--all", "--repos"]);
    expect([code, stdout]).toEqual([1, expect.stringContaining(HIDDEN)]);
    expect(stdout).not.toContain("Next, to take them over");
    expect(await run(name, [...usual, "--all", "--repos", "web"])).toMatchObject({ code: 0 });
    expect(await run(name, [...usual, "--all", "--repos"], sandbox.env.CHARTER_TOKEN)).toMatchObject({ code: 0 });
  });

  test("warns in the default scope", async () => {
    const { run } = await narrowed();
    const outcome = await run(name, [...usual, "--repos"]);
    expect(outcome).toMatchObject({ code: 0, stderr: expect.stringContaining(HIDDEN) });
    expect(outcome.stdout).not.toMatch(/not watched/i);
  });
});

test("a rule about repositories counts the hidden ones as not checked", async () => {
  const { sandbox } = await narrowed();
  const args = ["--repos", "--rules", "default-branch-unprotected", "--format", "json"];
  const { stdout } = await runCommand(audit, args, { ...sandbox.env, CHARTER_TOKEN: "narrow" });
  expect(JSON.parse(stdout).notChecked).toMatchObject([{ fields: ["default-branch-unprotected"], reason: HIDDEN }]);
});

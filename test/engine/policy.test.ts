import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/files";
import { run } from "../../scripts/process";
import { furnish, LEAKED } from "../policy/support";
import { createProject } from "../support/pulumi";
import { openSandbox, served } from "../support/sandbox";

const HEAD = 'const pulumi = require("@pulumi/pulumi"), charter = require("pulumi-charter");';

test("after an up of the strict baseline no rule about its settings fires, and a plan that weakens it fails", async () => {
  const sandbox = await openSandbox({ edition: "server" });
  await furnish(sandbox, "careless");
  const project = await createProject({
    env: sandbox.env,
    program: `${HEAD} new charter.OrgBaseline("acme", { preset: "strict" });`,
  });
  const first = await project.charter(["plan", "--policy"]);
  expect(first).toMatchObject({ code: 0, stdout: expect.stringContaining("Objects that the rules judged: 7.") });
  const { output } = await project.up();
  expect(output).toContain("Left out, as it is not available: codeSecurity.secretScanningGenericSecrets");
  const defaults = await served(sandbox, "/orgs/acme/code-security/configurations/defaults");
  expect(defaults).toMatchObject([{ default_for_new_repos: "all", configuration: { name: "Baseline" } }]);

  const { findings, notChecked } = JSON.parse((await project.charter(["audit", "--format", "json"])).stdout);
  const uncovered = /^(OrgSecret|OrgVariable|OrgWebhook|RunnerGroup|License)/;
  expect(findings.filter(({ label }: any) => !uncovered.test(label))).toEqual([]);
  expect(notChecked).toEqual([]);

  // The file is found in the project, and read before the program can change it.
  project.write(readFileSync("examples/baseline/charter.policy.ts", "utf8"), "charter.policy.ts");
  project.write(`${HEAD}
    require("fs").writeFileSync("charter.policy.ts", "export default { version: 1 }");
    new charter.OrgBaseline("acme", {
      preset: "strict", exceptRepositories: ["docs", "api"], workflowToken: { defaultWorkflowPermissions: "write" } });
    const hook = new charter.OrgWebhook("hook", { url: "https://other.example.test/", secret: "hush-hook" });
    new charter.OrgVariable("leak", { name: "LEAK", value: pulumi.secret("${LEAKED}") });
    const ledger = new charter.Repository("ledger", { name: "ledger" });
    new charter.BranchProtection("main", { repository: ledger.name, pattern: "main", allowForcePushes: true,
      requiredPullRequestReviews: { dismissStaleReviews: true } });
    new charter.OrgVariable("later", { name: "LATER", value: hook.id });`);
  sandbox.clearLog();
  const plan = await project.charter(["plan", "--policy", "--format", "json"]);
  const report = JSON.parse(plan.stdout);
  expect(plan.code).toBe(2);
  expect(report.findings.filter(({ fails }: any) => fails).map(({ rule, label }: any) => `${rule} ${label}`)).toEqual([
    'variable-holds-credential OrgVariable "LEAK"',
    "workflow-token-writable OrgWorkflowPermissions",
    'webhook-leaves-acme OrgWebhook "https://other.example.test"',
    'force-pushes-allowed DefaultBranch "main" in ledger',
    'repository-without-configuration Repository "api"',
  ]);
  expect(report.notChecked).toMatchObject([{ name: "later", fields: ["variable-holds-credential"] }]);
  expect(plan.output).not.toMatch(/hush-hook|ghp_/);
  expect(sandbox.writes()).toEqual([]);
});

test("the example has no error against the published types", async () => {
  const tsc = [require.resolve("typescript/bin/tsc"), "--noEmit", "--project", "examples/baseline"];
  expect(await run(process.execPath, tsc, { cwd: ROOT })).toMatchObject({ code: 0, output: "" });
});

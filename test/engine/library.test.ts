import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../../scripts/process";
import { codeBlocks } from "../support/docs";
import { createProject } from "../support/pulumi";
import { openSandbox, outside } from "../support/sandbox";

const PROGRAM = `
const pulumi = require("@pulumi/pulumi");
const charter = require("pulumi-charter");
new charter.OrgVariable("dsn", { name: "DSN", value: pulumi.secret("hush-declared-dsn") });
new charter.OrgSecret("key", { name: "KEY", value: "hush-declared-key", visibility: "all" });
`;

test("the manual's script reports drift, a plan and an audit, and shows no secret", async () => {
  const sandbox = await openSandbox();
  const project = await (await createProject({ program: PROGRAM, env: sandbox.env })).addStack("prod");
  await project.up();
  await outside(sandbox, "PATCH", "/orgs/acme/actions/variables/DSN", { value: "hush-edited-dsn" });
  sandbox.clearLog();

  project.write(codeBlocks("docs/library.md", "ts")[0]!, "check.mts");
  const options = { cwd: project.dir, env: project.env };
  const { code, stdout, stderr } = await run(process.execPath, [require.resolve("tsx/cli"), "check.mts"], options);
  expect({ code, stderr }).toEqual({ code: 2, stderr: "" });
  expect(stdout).toMatch(/^drift: findings\n {2}changed: OrgVariable "DSN"\n/);
  expect(stdout).toContain('plan: clean\n  update: OrgVariable "DSN"\n');
  expect(stdout).toContain('audit: findings\n  secret-visible-to-all: OrgSecret "KEY"\n');
  const summary = readFileSync(join(project.dir, "summary.md"), "utf8");
  expect(summary).toMatch(/Drift of.*Plan of.*Audit of/s);
  expect(stdout + summary).not.toContain("hush-");
  expect(sandbox.writes()).toEqual([]);
});

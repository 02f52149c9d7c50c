import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createProject } from "../support/pulumi";
import { openSandbox, outside } from "../support/sandbox";

const program = (tier: string, grants: string[]) => `const c = require("pulumi-charter");
  new c.RepoVariable("tier", { repository: "repo-0500", name: "TIER", value: "${tier}" });
  new c.RepoVariable("aside", { repository: "repo-0600", name: "TIER", value: "1" });
  new c.OrgSecret("key", { name: "KEY", value: "hush-key", visibility: "selected", repositories: ${JSON.stringify(grants)} });
  require("node:fs").appendFileSync("runs.txt", "x");`;

test("--refresh changed runs the program once, and reads a few of 1,000 repositories", async () => {
  const sandbox = await openSandbox({ repositories: 1000 });
  const project = await createProject({ env: sandbox.env, program: program("1", ["repo-0001"]) });
  await project.up();
  for (const name of ["repo-0500", "repo-0600"])
    await outside(sandbox, "PATCH", `/repos/acme/${name}/actions/variables/TIER`, { value: "theirs" });
  project.write(program("2", ["repo-0001", "repo-0002"]));
  const runs = () => readFileSync(join(project.dir, "runs.txt"), "utf8").length;
  const before = runs();
  sandbox.clearLog();

  const plan = await project.charter(["plan", "--refresh", "changed", "--format=json"]);
  expect([plan.code, plan.stderr, runs() - before]).toEqual([0, "", 1]);
  const { findings, notes } = JSON.parse(plan.stdout);
  expect(findings).toMatchObject([
    { name: "key", changes: [{ field: "repositories", added: ["repo-0002"] }] },
    { name: "tier", changes: [{ field: "value", before: "theirs", after: "2", reverts: true }] },
  ]);
  expect(notes.join()).toContain("1 of 3 were not");
  expect(plan.output).not.toContain("hush-");
  expect(sandbox.requests.length).toBeLessThanOrEqual(25);
  expect(sandbox.requests.filter(({ path, query }) => path.endsWith("/repos") && query.per_page !== "1")).toEqual([]);

  for (const flags of [
    ["--refresh", "some"],
    ["--refresh", "changed", "--rehearse"],
  ]) {
    expect(await project.charter(["plan", ...flags])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("changed"),
    });
  }
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { succeeded } from "../../scripts/process";
import { writeOrg } from "../datafiles/support";
import { createProject } from "../support/pulumi";
import { openSandbox, outside, takeWrites } from "../support/sandbox";

const PROGRAM = `new (require("pulumi-charter").Organization)("acme", { from: "org" });`;

test("sync keeps a rename, a new value and a delete, and `up` then writes nothing", async () => {
  const sandbox = await openSandbox();
  const project = await createProject({ env: sandbox.env, program: PROGRAM });
  writeOrg({ "repos/books.yaml": "# Ours\nvariables:\n  REGION: eu # near\n  TIER: gold\n" }, project.dir);
  await project.up();
  sandbox.clock.advance(120_000);
  await outside(sandbox, "PATCH", "/repos/acme/books/actions/variables/REGION", { value: "us" });
  await outside(sandbox, "DELETE", "/repos/acme/books/actions/variables/TIER");
  await outside(sandbox, "PATCH", "/repos/acme/books", { name: "ledger" });
  sandbox.clearLog();

  succeeded("charter sync", await project.charter(["sync", "--yes"]));
  expect(readFileSync(join(project.dir, "org", "repos", "ledger.yaml"), "utf8")).toBe(
    "# Ours\nvariables:\n  REGION: us # near\nformerNames: [books]\n",
  );
  const { stdout } = succeeded("pulumi up", await project.pulumi(["up", "--yes", "--refresh"]));
  expect(stdout).not.toMatch(/\b(create|replace)d?\b/);
  expect(takeWrites(sandbox)).toEqual([]);
});

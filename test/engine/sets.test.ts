import { expect, test } from "vitest";
import { createProject } from "../support/pulumi";
import { openSandbox, outside, served, takeWrites } from "../support/sandbox";

const LABELS = "/repos/acme/api/labels";
const declaring = (labels: string) => `
  const pulumi = require("@pulumi/pulumi");
  const { RepoLabels } = require("pulumi-charter");
  new RepoLabels("api", { repository: "api", labels: ${labels}, exclusive: true, maxRemovals: 8 });`;

test("a plan lists the entries that come and go, and `up` does just that", async () => {
  const sandbox = await openSandbox();
  const program = declaring(`{ bug: { color: pulumi.output("FF0000") }, "v1.x": {} }`);
  const project = await createProject({ env: sandbox.env, program });
  await project.up();
  await outside(sandbox, "POST", LABELS, { name: "stray" });
  sandbox.clearLog();

  project.write(declaring(`{ defect: { formerNames: ["bug"] }, fresh: {} }`));
  const plan = await project.charter(["plan", "--max-removals", "1"]);
  expect(plan.stdout).toContain("takes 2 of 3 items");
  for (const line of [/\+ "?fresh/, /- "?stray/, /- "?v1\.x/, /bug.*defect/]) expect(plan.stdout).toMatch(line);
  // Only the stray label comes from an outside edit.
  expect(plan.stdout.match(/reverts an outside edit.*\n.*/g)).toEqual([expect.stringMatching(/- "?stray/)]);
  expect(takeWrites(sandbox)).toEqual([]);

  await project.up(["--refresh"]);
  expect(await served(sandbox, LABELS)).toMatchObject([{ name: "defect", color: "ff0000" }, { name: "fresh" }]);
});

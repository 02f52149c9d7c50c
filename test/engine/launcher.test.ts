import { expect, test } from "vitest";
import { createProject } from "../support/pulumi";

test("a program that throws or exits fails the run, and the cause is shown", async () => {
  // No stack: Node 20 takes up to a minute to colour one that has the SDK's frame node_modules/@pulumi/resource.ts.
  const project = await createProject({ program: `Error.stackTraceLimit = 0; throw new Error("out of ink");` });
  const thrown = await project.pulumi(["preview"]);
  expect(thrown.code).not.toBe(0);
  expect(thrown.output).toContain("out of ink");
  expect(thrown.output).not.toContain("non-zero exit code");

  project.write("process.exit(3);");
  await expect(project.up()).rejects.toThrow("non-zero exit code: 3");
});

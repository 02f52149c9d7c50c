import { expect, test } from "vitest";
import { createProject } from "../support/pulumi";

const REQUIRE = `const pulumi = require("@pulumi/pulumi");`;
const IMPORT = `import * as pulumi from "@pulumi/pulumi";`;

const outputsOf = (state, type) => state.deployment.resources.find((resource) => resource.type === type)?.outputs;

test("a dynamic resource is previewed, created from secret config, and destroyed", async () => {
  const project = await createProject({
    program: `${REQUIRE}
      console.log("dry run: " + pulumi.runtime.isDryRun());
      const provider = { create: async (inputs) => ({ id: "1", outs: { ...inputs, size: inputs.word.length } }) };
      new pulumi.dynamic.Resource(provider, "thing", { word: new pulumi.Config().requireSecret("word") });`,
  });
  await project.pulumi(["config", "set", "--secret", "word"], { input: "swordfish" });

  expect((await project.preview()).output).toContain("dry run: true");
  expect((await project.up()).output).toContain("dry run: false");
  expect(outputsOf(await project.state(), "pulumi-nodejs:dynamic:Resource").size).toBe(9);
  expect(JSON.stringify(await project.state({ showSecrets: true }))).toContain("swordfish");
  expect(project.transcript).not.toContain("swordfish");

  await project.destroy();
  expect((await project.state()).deployment.resources).toEqual([]);
});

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

test("a TypeScript program runs", async () => {
  const project = await createProject({
    typescript: true,
    program: `${IMPORT} export const name: string = pulumi.getProject();`,
  });
  await project.up();
  expect(outputsOf(await project.state(), "pulumi:pulumi:Stack")).toEqual({ name: "test" });
});

test("an ES module runs, on a second stack that leaves the first alone", async () => {
  const dev = await createProject({ esm: true, program: `${IMPORT} export const stack = pulumi.getStack();` });
  const prod = await dev.addStack("prod");
  await prod.up();
  expect(outputsOf(await prod.state(), "pulumi:pulumi:Stack")).toEqual({ stack: "prod" });
  expect((await dev.state()).deployment.resources).toEqual([]);
});

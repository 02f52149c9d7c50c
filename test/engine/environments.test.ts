import { expect, test } from "vitest";
import { createProject } from "../support/pulumi";
import { openSandbox, served } from "../support/sandbox";

const declaring = (waitTimer: number) => `
  const c = require("pulumi-charter");
  const live = new c.RepoEnvironment("live", { repository: "api", name: "live", waitTimer: ${waitTimer}, tags: ["v*"] });
  new c.EnvironmentSecret("key", { repository: "api", environment: "LIVE", name: "KEY", value: "hush-key" });
  new c.EnvironmentVariable("tier", { repository: "api", environment: live.name, name: "TIER", value: "gold" });`;

test("what names an environment, literally or by its output, comes after it, outlasts a change and goes first", async () => {
  const sandbox = await openSandbox();
  const project = await createProject({ env: sandbox.env, program: declaring(1) });
  await project.up();
  expect(sandbox.secretValue("/repos/acme/api/environments/live/secrets/KEY")).toBe("hush-key");
  const { resources } = (await project.state()).deployment;
  expect(resources.find(({ urn }) => urn.endsWith("::key"))).toMatchObject({
    dependencies: [expect.stringMatching(/::live$/)],
  });

  project.write(declaring(2));
  const { stdout } = await project.preview();
  expect(stdout).toContain("1 to update");
  expect(stdout).not.toContain("replace");

  await project.destroy();
  expect(await served(sandbox, "/repos/acme/api/environments/live")).toBeUndefined();
});

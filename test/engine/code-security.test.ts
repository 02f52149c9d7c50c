import { expect, test } from "vitest";
import { attachedTo } from "../areas/code-security/support";
import { createProject } from "../support/pulumi";
import { openSandbox } from "../support/sandbox";

const program = (secretScanning: string) => `
  const { CodeSecurityAttachment, CodeSecurityConfiguration } = require("pulumi-charter");
  const { configurationId } = new CodeSecurityConfiguration("baseline", { name: "baseline", secretScanning: "${secretScanning}" });
  new CodeSecurityAttachment("everywhere", { configurationId, scope: "all", exceptRepositories: ["docs"] });`;

test("editing a configuration leaves its attachment unchanged in the preview", async () => {
  const sandbox = await openSandbox();
  const project = await createProject({ env: sandbox.env, program: program("disabled") });
  await project.up();
  const { outputs } = (await project.state()).deployment.resources.at(-1)!;
  expect(attachedTo(sandbox, outputs.configurationId)).toEqual(["api", "web"]);

  project.write(program("enabled"));
  const { steps } = JSON.parse((await project.preview(["--json", "--show-sames"])).stdout);
  const planned = Object.fromEntries(steps.map(({ urn, op }: any) => [urn.split("::").at(-1), op]));
  expect(planned).toMatchObject({ baseline: "update", everywhere: "same" });
});

test("a private key fails at preview, and the engine does not echo it", async () => {
  const sandbox = await openSandbox();
  const key = JSON.stringify("-----BEGIN OPENSSH PRIVATE KEY-----\nhush-body\n-----END OPENSSH PRIVATE KEY-----\n");
  const program = `new (require("pulumi-charter").ManageSshKey)("admin", { key: ${key} });`;
  const { code, output } = await (await createProject({ env: sandbox.env, program })).pulumi(["preview", "--diff"]);
  expect(code).not.toBe(0);
  expect(output).toContain("key: is a private key");
  expect(output).not.toContain("hush-body");
});

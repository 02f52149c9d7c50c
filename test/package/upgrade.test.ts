import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createProject } from "../support/pulumi";
import { openSandbox, outside } from "../support/sandbox";

const SECRET = "/orgs/acme/actions/secrets/KEY";

test("the packed tarball deploys, and a stored state runs whichever version is installed", async () => {
  const sandbox = await openSandbox();
  const program = 'new (require("pulumi-charter").OrgSecret)("key", { name: "KEY", value: "sealed" });';
  const project = await createProject({ program, env: sandbox.env, install: "tarball" });

  // A release whose read and delete are broken.
  const host = join(project.dir, "node_modules/pulumi-charter/dist/resources/host.js");
  const sound = readFileSync(host, "utf8");
  const broken = '() => Promise.reject(new Error("the old release"))';
  writeFileSync(
    host,
    `${sound}\nexports.providerFor = (...args) => ({ ...providerFor(...args), read: ${broken}, delete: ${broken} });`,
  );
  await project.up();
  expect(sandbox.secretValue(SECRET)).toBe("sealed");
  expect((await project.pulumi(["refresh", "--yes", "--skip-preview"])).output).toContain("the old release");
  expect((await project.state()).deployment.resources.at(-1)!.outputs.__provider).not.toMatch(/node_modules|\d\.\d/);

  writeFileSync(host, sound);
  await outside(sandbox, "DELETE", SECRET);
  await project.up(["--refresh"]);
  expect(sandbox.secretValue(SECRET)).toBe("sealed");
  await project.destroy();
  expect(sandbox.secretValue(SECRET)).toBeUndefined();
});

import { expect, test } from "vitest";
import type { Sandbox } from "../../sandbox";
import { createProject } from "../support/pulumi";
import { openSandbox, served } from "../support/sandbox";

const HEAD = 'const { OrgSecret, OrgVariable, OrgWebhook } = require("pulumi-charter");';

const three = (prefix: string, inputs = "", options = "") => `${HEAD}
  const made = [
    new OrgSecret("${prefix}-key", { name: "KEY", value: "kept", ${inputs} }, { ${options} }),
    new OrgVariable("${prefix}-region", { name: "REGION", value: "eu", ${inputs} }, { ${options} }),
    new OrgWebhook("${prefix}-hook", { url: "https://ci.example.test/", ${inputs} }, { ${options} }),
  ];`;

async function expectAllKept(sandbox: Sandbox) {
  expect(sandbox.requests.filter(({ method }) => method === "DELETE")).toEqual([]);
  expect(sandbox.secretValue("/orgs/acme/actions/secrets/KEY")).toBe("kept");
  expect(await served(sandbox, "/orgs/acme/actions/variables/REGION")).toMatchObject({ value: "eu" });
  expect(await served(sandbox, "/orgs/acme/hooks")).toHaveLength(1);
}

async function namesIn(project: Awaited<ReturnType<typeof createProject>>) {
  const { resources } = (await project.state()).deployment;
  return resources.flatMap(({ type, urn }) => (type.includes("charter:") ? urn.split("::").at(-1)! : [])).sort();
}

test("objects survive new names for their resources, also when a second run finishes the first", async () => {
  const sandbox = await openSandbox();
  const project = await createProject({ program: three("a"), env: sandbox.env });
  await project.up();

  project.write(three("b", "adopt: true"));
  expect((await project.up()).output).toContain("kept on the server, as the program still declares it");
  await expectAllKept(sandbox);

  const failing = 'new OrgVariable("late", { name: "LATE", value: "x" }, { dependsOn: made });';
  project.write(three("c", "adopt: true") + failing);
  sandbox.faults.add({ kind: "status", status: 422, method: "POST" });
  expect((await project.pulumi(["up", "--yes", "--skip-preview"])).code).not.toBe(0);
  expect(await namesIn(project)).toEqual(["b-hook", "b-key", "b-region", "c-hook", "c-key", "c-region"]);
  await project.up(["--refresh"]);
  expect(await namesIn(project)).toEqual(["c-hook", "c-key", "c-region", "late"]);
  await expectAllKept(sandbox);
});

test("objects survive a move to another stack, and a run with the wrong organization", async () => {
  const sandbox = await openSandbox();
  sandbox.addOrg("larkspur");
  const first = await createProject({ program: three("a", "", "retainOnDelete: true"), env: sandbox.env });
  await first.up();
  const second = await first.addStack("second");
  first.write(three("a", "adopt: true"));
  await second.up();
  first.write("");
  await first.up();
  await expectAllKept(sandbox);

  const urns = (await second.state()).deployment.resources
    .filter(({ type }) => type.includes("charter:"))
    .map(({ urn }) => urn);
  const moved = await second.pulumi(["state", "move", "--yes", "--source", "second", "--dest", "dev", ...urns]);
  expect(moved.code, moved.output).toBe(0);
  await second.up();
  first.write(three("a"));
  await first.preview(["--refresh", "--expect-no-changes"]);

  sandbox.clearLog();
  for (const command of ["up", "refresh", "destroy"]) {
    const { code, output } = await first.pulumi([command, "--yes", "--skip-preview"], {
      env: { CHARTER_ORG: "larkspur" },
    });
    expect(code).not.toBe(0);
    expect(output).toContain("it belongs to the organization acme, but the settings now give larkspur");
  }
  // Only the server can tell that this is no new name of the same organization.
  expect(new Set(sandbox.requests.map(({ method, path }) => `${method} ${path}`))).toEqual(
    new Set(["GET /orgs/larkspur"]),
  );
  expect(await namesIn(first)).toEqual(["a-hook", "a-key", "a-region"]);
  await expectAllKept(sandbox);
});

test("a partially completed create is recorded, and can be destroyed", async () => {
  const sandbox = await openSandbox();
  const program = `${HEAD} new OrgSecret("key", { name: "KEY", value: "hush-half" });`;
  const project = await createProject({ program, env: { ...sandbox.env, CHARTER_CLOCK_SCALE: "50" } });
  sandbox.faults.add({ kind: "status", status: 502, when: "after", method: "PUT", times: "always" });
  expect((await project.pulumi(["up", "--yes", "--skip-preview"])).code).not.toBe(0);
  expect(await namesIn(project)).toEqual(["key"]);
  sandbox.faults.clear();
  await project.destroy();
  expect(sandbox.secretValue("/orgs/acme/actions/secrets/KEY")).toBeUndefined();
  expect(project.transcript).not.toContain("hush-half");
});

import { cpSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/files";
import { linkPackage } from "../../scripts/link";
import { succeeded } from "../../scripts/process";
import { createProject, type Project, type State } from "../support/pulumi";
import { openSandbox, takeWrites } from "../support/sandbox";

const DESTROY = ["destroy", "--yes", "--skip-preview", "--continue-on-error"];

const program = (first: string) => `
  const charter = require("pulumi-charter");
  for (const name of "ABCDE")
    new charter.OrgVariable(name, { name, value: name === "A" ? "${first}" : "1", visibility: "all" });`;

const variablesIn = ({ deployment }: State) =>
  deployment.resources.filter(({ type }) => type.endsWith(":OrgVariable")).sort((a, b) => a.urn.localeCompare(b.urn));

function releasedStub(): string {
  const state = JSON.parse(readFileSync(join(ROOT, "test", "fixtures", "state-1", "state.json"), "utf8"));
  return variablesIn(state)[0]!.outputs.__provider;
}

async function expectAllToFail(project: Project, cause: string) {
  const { code, output } = await project.pulumi(DESTROY);
  expect(code).not.toBe(0);
  expect(output.match(/\*\*deleting failed\*\*/g)?.length).toBeGreaterThanOrEqual(5);
  expect(output).toContain(`cannot load pulumi-charter. Run \`npm install\`. Error: Cannot find module '${cause}`);
  expect(variablesIn(await project.state())).toHaveLength(5);
}

test("a destroy that cannot load the package deletes nothing, and forgets nothing", async () => {
  const sandbox = await openSandbox();
  const project = await createProject({ program: program("1"), env: sandbox.env });
  const installed = join(project.dir, "node_modules", "pulumi-charter");
  await project.up();
  takeWrites(sandbox);
  const state = await project.state();
  const stub: string = variablesIn(state)[0]!.outputs.__provider;
  expect(stub.length).toBeLessThan(1050);

  rmSync(installed);
  await expectAllToFail(project, "pulumi-charter/host");

  // The first release's stub cannot be changed. A refresh stops the run before any delete.
  for (const { inputs, outputs } of variablesIn(state)) inputs.__provider = outputs.__provider = releasedStub();
  succeeded("pulumi stack import", await project.pulumi(["stack", "import"], { input: JSON.stringify(state) }));
  expect((await project.pulumi(["destroy", "--yes", "--skip-preview", "--refresh"])).code).not.toBe(0);
  expect(variablesIn(await project.state())).toHaveLength(5);

  // It is safe where the package is there and its dependencies are not.
  mkdirSync(installed);
  for (const name of ["package.json", "dist"]) cpSync(join(ROOT, name), join(installed, name), { recursive: true });
  await expectAllToFail(project, "");
  expect(takeWrites(sandbox)).toEqual([]);

  // A delete runs the stub in the outputs, which only a write of that resource renews.
  rmSync(join(project.dir, "node_modules"), { recursive: true });
  linkPackage(project.dir);
  project.write(program("2"));
  await project.up(["--refresh"]);
  const stored = variablesIn(await project.state());
  expect(stored.map(({ inputs }) => inputs.__provider === stub)).toEqual([true, true, true, true, true]);
  expect(stored.map(({ outputs }) => outputs.__provider === stub)).toEqual([true, false, false, false, false]);
  expect(takeWrites(sandbox)).toEqual(["PATCH /orgs/acme/actions/variables/A"]);
});

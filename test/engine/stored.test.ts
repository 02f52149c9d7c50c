import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { STATE_FORMAT } from "../../provider/state";
import { kinds } from "../../resources";
import { ROOT } from "../../scripts/files";
import { succeeded } from "../../scripts/process";
import { firstCases } from "../support/cases";
import { inputsFor } from "../support/lifecycle";
import { createProject } from "../support/pulumi";
import { openSandbox, takeWrites } from "../support/sandbox";

const FIXTURES = join(ROOT, "test", "fixtures");
/** Stands for the sandbox, whose port differs from run to run. */
const ORIGIN = "http://sandbox.invalid";

/** Deploys every kind, and keeps the program, its state and the server's. */
async function writeFixture(folder: string) {
  const sandbox = await openSandbox();
  const lines = ['const charter = require("pulumi-charter");'];
  for (const each of firstCases) {
    lines.push(`new charter.${each.kind}("it", ${JSON.stringify(await inputsFor(each, sandbox))});`);
  }
  expect(firstCases.map(({ kind }) => kind).sort()).toEqual(kinds.map(({ name }) => name).sort());
  const program = `${lines.join("\n")}\n`;
  const project = await createProject({ program, env: sandbox.env });
  await project.up(["--parallel", "1"]);
  // The engine's notes of where each resource was declared hold local paths.
  const portable = (key: string, value: unknown) =>
    ["sourcePosition", "stackTrace"].includes(key) ? undefined : value;
  const files = {
    "program.js": program,
    "state.json": JSON.stringify(await project.state(), portable, 1),
    "sandbox.json": JSON.stringify(sandbox.snapshot()),
  };
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files))
    writeFileSync(join(folder, name), text.replaceAll(sandbox.url, ORIGIN));
}

const current = join(FIXTURES, `state-${STATE_FORMAT}`);

test.runIf(!existsSync(current))("a new format of the state gets its fixture", async () => {
  await writeFixture(current);
  expect.fail(`${current} was missing, and has been written. Commit it.`);
});

const stored = existsSync(FIXTURES) ? readdirSync(FIXTURES).filter((name) => name.startsWith("state-")) : [];

test.each(stored)("%s previews clean, refreshes and is destroyed", async (name) => {
  const read = (file: string) => readFileSync(join(FIXTURES, name, file), "utf8");
  const sandbox = await openSandbox({ snapshot: JSON.parse(read("sandbox.json")) });
  const project = await createProject({ program: read("program.js"), env: sandbox.env });
  const input = read("state.json").replaceAll(ORIGIN, sandbox.url);
  succeeded("pulumi stack import", await project.pulumi(["stack", "import"], { input }));

  await project.preview(["--expect-no-changes"]);
  await project.refresh(["--expect-no-changes"]);
  succeeded("charter drift", await project.charter(["drift", "--no-cache"]));
  expect(takeWrites(sandbox)).toEqual([]);

  await project.destroy();
  expect((await project.state()).deployment.resources).toEqual([]);
  expect(takeWrites(sandbox)).toContainEqual(expect.stringMatching(/^DELETE \/orgs\/acme\/actions\/secrets\//));
});

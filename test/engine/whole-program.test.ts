import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import type { Sandbox } from "../../sandbox";
import { filesUnder } from "../../scripts/files";
import { run, succeeded } from "../../scripts/process";
import { createProject } from "../support/pulumi";
import { openSandbox, served, takeWrites } from "../support/sandbox";

const OLD = "/orgs/acme/actions/secrets/OLD";
const HEAD = `const pulumi = require("@pulumi/pulumi");
  const { OrgSecret, OrgVariable, OrgWebhook } = require("pulumi-charter");`;
const adopted = (name: string, options = "") =>
  `new OrgSecret("${name}", { name: "OLD", adopt: true }, { ${options} });`;
const urn = (kind: string, name: string) => `urn:pulumi:dev::test::pulumi-nodejs:dynamic/charter:${kind}::${name}`;
const UP = ["up", "--yes", "--skip-preview"];

async function withIrreplaceable() {
  const sandbox = await openSandbox();
  await sandbox.setSecret(OLD, "irreplaceable", { visibility: "private" });
  const temporary = mkdtempSync(join(inject("scratch"), "tmp-"));
  const project = await createProject({ program: HEAD + adopted("a"), env: { ...sandbox.env, TMPDIR: temporary } });
  return { sandbox, project, temporary };
}

function expectKept(sandbox: Sandbox, output: string) {
  expect(output).toContain("kept on the server, as the program still declares it");
  expect(sandbox.secretValue(OLD)).toBe("irreplaceable");
}

test("a declared secret survives a delete that comes first, and a dependency that fails", async () => {
  const { sandbox, project } = await withIrreplaceable();
  await project.up();

  const renamed = 'const a = new OrgSecret("a", { name: "NEW", value: "v" }, { deleteBeforeReplace: true });';
  project.write(HEAD + renamed + adopted("b", "dependsOn: [a]"));
  expectKept(sandbox, (await project.up()).output);

  project.write(
    `${HEAD} const failing = new OrgVariable("failing", { name: "F", value: "v" });` +
      adopted("c", "dependsOn: [failing]"),
  );
  sandbox.faults.add({ kind: "status", status: 422, method: "POST" });
  expectKept(sandbox, (await project.pulumi([...UP, "--continue-on-error"])).output);
  expect(sandbox.secretValue("/orgs/acme/actions/secrets/NEW")).toBeUndefined();
});

test("a declared secret survives --exclude and --target, and destroy still destroys", async () => {
  const { sandbox, project } = await withIrreplaceable();
  const hook = 'new OrgWebhook("hook", { url: "https://hooks.example.test/" });';
  for (const flags of [
    ["--exclude", urn("OrgSecret", "b")],
    ["--target", urn("OrgSecret", "a")],
  ]) {
    project.write(HEAD + hook + adopted("a"));
    await project.up();
    project.write(HEAD + hook + adopted("b"));
    expectKept(sandbox, (await project.up(flags)).output);
  }
  await project.up();
  await project.destroy(["--run-program"]);
  expect(sandbox.secretValue(OLD)).toBeUndefined();
  expect(await served(sandbox, "/orgs/acme/hooks")).toEqual([]);
});

test("where a secret name hides what is declared, the delete is refused, and the name is written nowhere", async () => {
  const { sandbox, project, temporary } = await withIrreplaceable();
  await project.up();
  project.write(`${HEAD} new OrgSecret("b", { name: pulumi.secret("HUSH_NAME"), value: "hush-value" });`);
  const { code, output } = await project.pulumi([...UP, "--exclude", urn("OrgSecret", "b")]);
  expect(code).not.toBe(0);
  expect(output).toContain('the resource "b" may manage the same object');
  expect(takeWrites(sandbox)).toEqual([]);

  await project.up();
  expect(sandbox.secretValue(OLD)).toBeUndefined();
  const folder = join(
    temporary,
    readdirSync(temporary).find((name) => name.startsWith("pulumi-charter-"))!,
  );
  const noted = filesUnder(folder)
    .map((file) => readFileSync(join(folder, file), "utf8"))
    .join();
  expect(noted).toContain('"name":"b"');
  expect(noted).not.toMatch(/hush/i);
});

test("an inline program is known to a delete too, run after run in one process", async () => {
  const { sandbox, project } = await withIrreplaceable();
  const script = `${HEAD}
    const { LocalWorkspace } = require("@pulumi/pulumi/automation");
    (async () => {
      const args = { projectName: "test", stackName: "dev", program: async () => { ${adopted("a")} } };
      const stack = await LocalWorkspace.selectStack(args, { workDir: __dirname });
      await stack.up();
      const program = async () => { ${adopted("b")} };
      console.log((await stack.up({ program, exclude: ["${urn("OrgSecret", "b")}"] })).stdout);
    })().catch((error) => { console.error(error.message); process.exit(1); });`;
  project.write(script, "inline.js");
  const result = await run(process.execPath, ["inline.js"], { cwd: project.dir, env: project.env });
  expectKept(sandbox, succeeded("the script", result).output);
});

import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { isolatedEnvironment } from "../../scripts/environment";
import { ROOT } from "../../scripts/files";
import { linkPackage } from "../../scripts/link";
import { run, succeeded } from "../../scripts/process";
import { filesIn } from "../support/command";
import { addVariable, addWebhook, enumerable, fillOrganization } from "../support/organization";
import { Project } from "../support/pulumi";
import { openSandbox, outside, served, takeWrites } from "../support/sandbox";

/** A project that `charter` is yet to write, and the command of this checkout to write it with. */
function unwritten(settings: Record<string, string>) {
  const folder = mkdtempSync(join(inject("scratch"), "adoption-"));
  const env = { ...isolatedEnvironment(inject("engine"), folder), NO_COLOR: "1", ...settings };
  const project = new Project(join(folder, "project"), env, "prod", "index.ts");
  const charter = async (...args: string[]) =>
    succeeded("charter", await run(process.execPath, [join(ROOT, "dist", "cli", "main.js"), ...args], { env }));
  return { project, charter };
}

/** The compiler is run on its own, once. */
const UNCHECKED = { PULUMI_NODEJS_TRANSPILE_ONLY: "true" };

async function typeCheck({ dir }: Project) {
  const tsc = join(ROOT, "node_modules", "typescript", "bin", "tsc");
  succeeded("tsc", await run(process.execPath, [tsc, "--noEmit"], { cwd: dir }));
}

test("an exported organization compiles, is adopted without a write, and is then clean", async () => {
  const sandbox = await openSandbox();
  await fillOrganization(sandbox);
  await addVariable(sandbox, "DB_PASSWORD", "-hunter2 `x` $(y)\r\n\n");
  await addVariable(sandbox, "API_TOKEN", "hunter2");
  await addWebhook(sandbox, { url: "https://chat.example.test/post?token=opensesame" });
  const { project, charter } = unwritten({ ...sandbox.env, ...UNCHECKED });
  const exporting = ["export", "--org", "acme", "--out", project.dir];

  const { output } = await charter(...exporting, "--all", "--repos");
  // The variables go to secret config. The URL is left to the server.
  await charter(...exporting, "--kinds", "OrgVariable", "--stack", "prod", "--config-only");
  const files = filesIn(project.dir);
  expect(files["Pulumi.prod.yaml"]).toMatch(/DbPassword-value:\s+secure:/);
  linkPackage(project.dir);
  await typeCheck(project);
  await project.up();

  const state = await project.state();
  const types = state.deployment.resources.flatMap(({ type }) => /charter:(\w+)$/.exec(type)?.[1] ?? []);
  expect(new Set(types)).toEqual(new Set(enumerable));
  const scan = ["drift", "--unmanaged", "--all", "--repos", "--no-cache"];
  succeeded("charter drift", await project.charter(scan));
  expect(takeWrites(sandbox)).toEqual([]);
  expect([output, project.transcript, ...Object.values(files)].join()).not.toMatch(/hunter2|opensesame|signing-key/);

  await addVariable(sandbox, "STRAY", "v");
  const prune = ["prune", "--kinds", "OrgVariable,OrgWebhook"];
  expect((await project.charter(prune)).code).toBe(2);
  succeeded("charter prune", await project.charter([...prune, "--yes"]));
  expect(takeWrites(sandbox)).toEqual(["DELETE /orgs/acme/actions/variables/STRAY"]);
});

/** The test links the packages and has a sandbox already. Every other step runs as it is printed. */
const STAND_INS = `npm() { :; }
npx() { shift; [ "$1" = sandbox ] || node node_modules/pulumi-charter/dist/cli/main.js "$@"; }`;

test.for(["typescript", "yaml"])("the steps that charter init prints deploy its %s project", async (format) => {
  const sandbox = await openSandbox();
  const { project, charter } = unwritten(UNCHECKED);
  const { stdout } = await charter("init", project.dir, "--format", format);
  // The sandbox of a test takes any port that is free.
  const settings = readFileSync(join(project.dir, "Pulumi.yaml"), "utf8");
  project.write(settings.replace("http://127.0.0.1:4010", sandbox.url), "Pulumi.yaml");
  linkPackage(project.dir);
  if (format === "typescript") await typeCheck(project);

  const { PULUMI_BACKEND_URL: _backend, PULUMI_CONFIG_PASSPHRASE: _passphrase, ...loggedOut } = project.env;
  const env = { ...loggedOut, CHARTER_ONLY_URLS: sandbox.url, XDG_CACHE_HOME: join(project.dir, "..", "cache") };
  const steps = stdout.match(/^ {2}.+/gm)!;
  // What the user types: the passphrase, the secret, and a yes to the preview.
  const typed = { input: "the passphrase\nthe-deploy-key\n", env: { ...env, PULUMI_SKIP_CONFIRMATIONS: "true" } };
  const script = [STAND_INS, ...steps].join("\n");
  const { output } = succeeded("the steps", await run("bash", ["-ec", script], { cwd: inject("scratch"), ...typed }));
  expect(output).toContain("No drift");
  expect(output).not.toContain("the-deploy-key");
  expect(await served(sandbox, "/orgs/acme/actions/variables/REGION")).toMatchObject({ value: "eu-west-1" });
  expect(sandbox.secretValue("/orgs/acme/actions/secrets/DEPLOY_KEY")).toBe("the-deploy-key");

  const later = new Project(project.dir, { ...env, PULUMI_CONFIG_PASSPHRASE: "the passphrase" }, "dev", "index.ts");
  if (format === "yaml") {
    expect(await served(sandbox, "/repos/acme/ledger/teams")).toMatchObject([{ slug: "accounting" }]);
  } else {
    expect(succeeded("charter doctor", await later.charter(["doctor"])).stdout).toContain("The stack project/dev");
    await outside(sandbox, "PATCH", "/orgs/acme/actions/variables/REGION", { value: "by-hand" });
    expect((await later.charter(["drift", "--no-cache"])).code).toBe(2);
  }
});

test("an export refuses a stack whose resources it would not declare", async () => {
  const sandbox = await openSandbox();
  await addVariable(sandbox, "REGION", "eu");
  await addWebhook(sandbox, { url: "https://chat.example.test/post" });
  const { project, charter } = unwritten({ ...sandbox.env, ...UNCHECKED });
  const second = join(project.dir, "..", "second");
  const exporting = (kinds: string, out: string, ...more: string[]) =>
    charter("export", "--kinds", kinds, "--out", out, "--stack", "prod", ...more);
  expect((await exporting("OrgVariable", project.dir)).stdout).toContain("pulumi up --stack prod");
  linkPackage(project.dir);
  await project.up();
  const program = readFileSync(join(project.dir, "index.ts"), "utf8");

  const refusal =
    /the stack charter-acme\/prod holds 1 resource that this export does not declare.*\n +OrgVariable region/;
  await expect(exporting("OrgWebhook", second)).rejects.toThrow(refusal);
  expect(existsSync(second)).toBe(false);
  await expect(exporting("OrgWebhook", project.dir, "--force")).rejects.toThrow(refusal);
  expect(readFileSync(join(project.dir, "index.ts"), "utf8")).toBe(program);
  await exporting("OrgWebhook", project.dir, "--config-only");
  await exporting("OrgVariable,OrgWebhook", second);

  // Another variable gets the same name in the program, so `up` would replace the one that was adopted.
  await outside(sandbox, "PATCH", "/orgs/acme/actions/variables/REGION", { name: "_REGION" });
  await expect(exporting("OrgVariable", second, "--force")).rejects.toThrow(refusal);
});

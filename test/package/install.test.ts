import { cpSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, inject, test } from "vitest";
import { condaPackage } from "../../scripts/conda";
import { isolatedEnvironment } from "../../scripts/environment";
import { ROOT } from "../../scripts/files";
import { run, succeeded } from "../../scripts/process";
import { packedTarball } from "../support/package";
import { Project } from "../support/pulumi";
import { openSandbox, outside, served } from "../support/sandbox";

const PROGRAM = `
import { getRateLimitOutput, OrgSecret, OrgVariable } from "pulumi-charter";

new OrgSecret("key", { name: "KEY", value: "sealed" });
new OrgVariable("region", { name: "REGION", value: "eu" });
export const quota = getRateLimitOutput().apply(({ resources }) => resources.core.limit);
`;
const SCRIPT = `
import { drift, formatReport, type Report } from "pulumi-charter/gitops";

void drift({ cache: false }).then((report: Report) => console.log(formatReport(report, "markdown")));
`;
const VARIABLE = "/orgs/acme/actions/variables/REGION";
const PNPM = join(ROOT, "node_modules/pnpm/bin/pnpm.cjs");

/** A repository with what the checkout has now, committed or not. */
async function gitUrl() {
  const cwd = mkdtempSync(join(inject("scratch"), "repository-"));
  const git = async (args: string[], at = cwd) => succeeded("git", await run("git", args, { cwd: at })).stdout;
  for (const file of (await git(["ls-files", "-z"], ROOT)).split("\0").filter(Boolean))
    cpSync(join(ROOT, file), join(cwd, file));
  await git(["init"]);
  await git(["add", "."]);
  await git(["-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--no-gpg-sign", "-m", "Release"]);
  return `git+${pathToFileURL(cwd).href}`;
}

// Each sort of project meets each manager and each Node. Git comes once, as it builds the package that the tarball holds.
test.each([
  { source: "tarball", type: "commonjs", manager: "npm", node: 24 },
  { source: "tarball", type: "module", manager: "pnpm", node: 24 },
  { source: "tarball", type: "commonjs", manager: "pnpm", node: 20 },
  { source: "git", type: "module", manager: "npm", node: 20 },
])("from $source, in a $type project, with $manager, on Node $node", async ({ source, type, manager, node }) => {
  const sandbox = await openSandbox();
  const folder = mkdtempSync(join(inject("scratch"), "install-"));
  const root = join(folder, "project");
  const dir = manager === "pnpm" ? join(root, "packages", "infra") : root;
  mkdirSync(dir, { recursive: true });

  const env = { ...isolatedEnvironment(inject("engine"), folder), ...sandbox.env } as Record<string, string>;
  if (!process.version.startsWith(`v${node}.`)) {
    env.PATH = [join(await condaPackage(`nodejs=${node}`), "bin"), env.PATH].join(delimiter);
  }
  const shell = async (program: string, ...args: string[]) =>
    succeeded(program, await run(program, args, { cwd: dir, env: { ...env, ...inject("proxies") } })).stdout;
  expect(await shell("node", "--version")).toMatch(`v${node}.`);

  const project = new Project(dir, env, "dev", "index.ts");
  const dependencies = {
    "pulumi-charter": source === "git" ? await gitUrl() : `file:${await packedTarball()}`,
    "@pulumi/pulumi": node === 20 ? "3.248.0" : "latest",
    "@types/node": `^${node}`,
    typescript: "5.9",
  };
  // Pulumi runs TypeScript as CommonJS, so an ES module is compiled first.
  const main = type === "module" ? "out/index.js" : "index.ts";
  project.write(PROGRAM);
  project.write(JSON.stringify({ name: "infra", private: true, type, main, dependencies }), "package.json");
  project.write(
    `name: infra\nruntime:\n  name: nodejs\n  options:\n    typescript: ${type !== "module"}\n`,
    "Pulumi.yaml",
  );
  const tsconfig = JSON.parse(readFileSync(join(ROOT, "examples/tour/tsconfig.json"), "utf8"));
  project.write(JSON.stringify({ ...tsconfig, files: ["index.ts", "scan.ts"] }), "tsconfig.json");
  project.write(SCRIPT, "scan.ts");
  if (manager === "pnpm") {
    writeFileSync(join(root, "package.json"), '{ "private": true }');
    writeFileSync(join(root, "pnpm-workspace.yaml"), "packages: [packages/*]\nhoist: false\n");
    await shell("node", PNPM, "install", "--store-dir", join(inject("scratch"), "pnpm-store"));
  } else {
    await shell("npm", "install", "--prefer-offline", "--no-audit", "--no-fund", "--allow-git=all");
  }
  await shell("node", "node_modules/typescript/bin/tsc", "--outDir", "out");

  succeeded("pulumi stack init", await project.pulumi(["stack", "init", "dev"]));
  expect((await project.up()).stdout).toMatch(/quota: 5000/);
  expect(sandbox.secretValue("/orgs/acme/actions/secrets/KEY")).toBe("sealed");
  const { resources } = (await project.state({ showSecrets: true })).deployment;
  expect(JSON.stringify(resources.at(-1)!.outputs.__provider)).not.toMatch(/node_modules|\d\.\d/);

  await outside(sandbox, "PATCH", VARIABLE, { value: "us" });
  await project.refresh();
  const drift = await run(join(dir, "node_modules/.bin/charter"), ["drift", "--no-cache"], { cwd: dir, env });
  expect(drift).toMatchObject({ code: 2, stdout: expect.stringContaining("REGION") });
  expect(succeeded("scan.js", await run("node", ["out/scan.js"], { cwd: dir, env })).stdout).toContain("REGION");

  await project.destroy();
  expect(await served(sandbox, VARIABLE)).toBeUndefined();
  expect(sandbox.secretValue("/orgs/acme/actions/secrets/KEY")).toBeUndefined();
});

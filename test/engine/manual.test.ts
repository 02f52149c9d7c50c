import { existsSync, mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import ts from "typescript";
import { describe, expect, inject, test } from "vitest";
import { ROOT } from "../../scripts/files";
import { linkPackage } from "../../scripts/link";
import { run, succeeded } from "../../scripts/process";
import { writeOrg } from "../datafiles/support";
import { codeBlocks, dataFilesIn, pages, pageText } from "../support/docs";
import { createProject } from "../support/pulumi";
import { openSandbox, outside } from "../support/sandbox";

/** A block is a file of the package if its first line names one, a program if it declares resources, or else a script. */
const blocks = pages().flatMap((page) =>
  codeBlocks(page, "ts").map((code, index) => {
    const source = /^\/\/ ((?:resources|sandbox)\/\S+\.ts)\n/.exec(code)?.[1];
    const sort = source ? "source" : /\bnew (charter\.)?[A-Z]\w+\(\s*"/.test(code) ? "program" : "script";
    const name = `${page.replace(/\W+/g, "-")}-${index + 1}`;
    // These import each other, and unit-tests.test.ts runs them.
    if (page === "docs/unit-tests.md") return { name, page, code, sort: "unit test", file: /\S+\.ts/.exec(code)![0] };
    return { name, page, code, sort, file: source ?? `${name}.${sort === "script" ? "mts" : "ts"}` };
  }),
);
const ofSort = (wanted: string) => blocks.filter(({ sort }) => sort === wanted);

/** Every block as a file, with the package at hand by its name, and its folders by relative paths. */
function writtenOut() {
  const dir = mkdtempSync(join(inject("scratch"), "manual-"));
  linkPackage(dir);
  symlinkSync(join(ROOT, "node_modules/zod"), join(dir, "node_modules/zod"));
  for (const { file, code } of blocks) {
    const origin = JSON.stringify(`${join(ROOT, "dist", dirname(file))}/../`).slice(0, -1);
    mkdirSync(dirname(join(dir, file)), { recursive: true });
    writeFileSync(join(dir, file), code.replaceAll('from "../', `from ${origin}`));
  }
  return dir;
}

/** What the manual's code takes for granted. */
async function scene() {
  const [sandbox, second] = [await openSandbox({ users: ["ana", "bo"] }), await openSandbox()];
  await outside(sandbox, "POST", "/orgs/acme/hooks", { name: "web", config: { url: "https://old.example.com" } });
  sandbox.addApp("release-bot");
  const env = { ...sandbox.env, CHARTER_GHES_BASE_URL: second.url, CHARTER_GHES_TOKEN: second.token };
  return { sandbox, env };
}

describe("the code in the manual", () => {
  test("compiles, and so does every example", async () => {
    const dir = writtenOut();
    const compilerOptions = { strict: true, noEmit: true, target: "ES2022", module: "Node16", skipLibCheck: true };
    const include = [".", join(ROOT, "examples"), join(ROOT, "bench/programs")];
    writeFileSync(join(dir, "tsconfig.json"), JSON.stringify({ compilerOptions, include }));
    const result = await run(process.execPath, [join(ROOT, "node_modules/typescript/bin/tsc")], { cwd: dir });
    expect(result).toMatchObject({ code: 0, stdout: "" });
  });

  // The library's script needs a stack, and has a test of its own.
  test.each(ofSort("script").filter(({ code }) => !code.includes("pulumi-charter/gitops")))(
    "$name runs",
    async ({ file }) => {
      const { env } = await scene();
      const result = await run(process.execPath, [require.resolve("tsx/cli"), file], { cwd: writtenOut(), env });
      expect(result).toMatchObject({ code: 0, stderr: expect.not.stringContaining("Error") });
    },
  );

  test.each(ofSort("program"))("$name deploys", async ({ code, page }) => {
    const { sandbox, env } = await scene();
    if (code.includes("adopt: true")) {
      await sandbox.setSecret("/orgs/acme/actions/secrets/DEPLOY_KEY", "theirs", { visibility: "all" });
    }
    const program = ts.transpile(code, { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 });
    const project = await createProject({ program, env });
    const data = code.includes('from: "org"') ? dataFilesIn(page) : {};
    writeOrg(data, project.dir);
    for (const [, key] of [code, ...Object.values(data)].join().matchAll(/(?:requireSecret\("|fromConfig: )(\w+)/g)) {
      succeeded("pulumi config", await project.pulumi(["config", "set", "--secret", key!, "a secret value"]));
    }
    expect((await project.up()).stdout).toMatch(/charter:\w+ \S+ created/);
  });

  test("the guide's kind is the one in the package", () => {
    const [example] = codeBlocks("docs/adding-a-kind.md", "ts");
    const file = "resources/repositories/deploy-key.ts";
    expect(example).toBe(`// ${file}\n${pageText(file)}`);
  });

  test("the guide's new routes load", async () => {
    const { labelRoutes } = await import(join(writtenOut(), "sandbox/routes/labels.ts"));
    expect(labelRoutes).toHaveLength(2);
  });
});

test("every link in the manual leads to a file, and to a heading there", () => {
  const slug = (heading: string) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .trim()
      .replaceAll(" ", "-");
  const broken = pages().flatMap((page) =>
    [...pageText(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      if (!existsSync(join(ROOT, target))) return `${page}: ${link}`;
      return anchor &&
        !pageText(target)
          .match(/(?<=^#+ ).*/gm)!
          .map(slug)
          .includes(anchor)
        ? `${page}: ${link}`
        : [];
    }),
  );
  expect(broken).toEqual([]);
});

test("npm start takes the tour, and leaves the server that the environment names alone", async () => {
  const bystander = await openSandbox();
  const env = {
    ...process.env,
    ...bystander.env,
    GITHUB_API_URL: bystander.url,
    GITHUB_TOKEN: bystander.token,
    NO_COLOR: "1",
  };
  const { stdout } = succeeded("npm start", await run("npm", ["start"], { cwd: ROOT, env }));
  const created = new Set(stdout.match(/(?<=charter:)\w+(?= \S+ created)/g));
  expect(created.size).toBe(14);
  expect(stdout).toMatch(/Invited.*new-hire.*Gains access.*write on ledger.*new-hire accepts/s);
  expect(stdout).toMatch(/advisories: \[.*license +: "\d+ of \d+ seats".*rateLimit +: "5000/s);
  expect(stdout).toContain(codeBlocks("README.md", "text")[0]!.replace(/^.*\n/, ""));
  expect(bystander.requests).toEqual([]);
});

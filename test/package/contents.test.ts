import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/files";
import { run, succeeded } from "../../scripts/process";
import { linkedFiles, pages } from "../support/docs";
import { packedTarball } from "../support/package";
import { createProject } from "../support/pulumi";

const tool = async (name: string, ...args: string[]) =>
  run(join(ROOT, "node_modules/.bin", name), [await packedTarball(), ...args]);

test("publint is clean", async () => {
  expect(await tool("publint", "--strict")).toMatchObject({ code: 0, stdout: expect.stringContaining("All good") });
});

test("the types are right in every mode of resolution", async () => {
  expect(await tool("attw")).toMatchObject({ code: 0, stdout: expect.stringContaining("No problems found") });
});

async function packedFiles() {
  const { stdout } = succeeded("tar", await run("tar", ["-tzf", await packedTarball()]));
  return stdout.trim().split("\n");
}

test("the manual is shipped, with all that it and the README link to", async () => {
  const files = await packedFiles();
  const shipped = (path: string) => files.some((file) => `${file}/`.startsWith(`package/${path}/`));
  expect([...pages(), ...pages().flatMap((page) => linkedFiles(page))].filter((path) => !shipped(path))).toEqual([]);
});

test("no test or tooling is shipped", async () => {
  const files = (await packedFiles()).filter((file) => !/^package\/(docs\/.*\.md$|examples\/)/.test(file));
  const built =
    /^package\/dist\/(index|(api|provider|resources|policy|gitops|cli|datafiles|sandbox|sdk)\/.*)\.(js|d\.ts)$/;
  expect(files.filter((file) => !built.test(file)).sort()).toEqual([
    "package/LICENSE",
    "package/README.md",
    "package/package.json",
  ]);
});

test("an editor shows an input's description and default, and marks a wrong input", async () => {
  const program = `import { OrgSecret } from "pulumi-charter";
    new OrgSecret("a", { name: "A", visibility: "all" });
    new OrgSecret("b", { name: "B", visibility: "everyone" });
    new OrgSecret("c", { name: "C", valeu: "x" });`;
  const { dir } = await createProject({ program, typescript: true, install: "tarball" });
  const file = join(dir, "index.ts");
  const editor = ts.createLanguageService({
    ...ts.sys,
    useCaseSensitiveFileNames: () => true,
    getCurrentDirectory: () => dir,
    getCompilationSettings: () => ({ strict: true, module: ts.ModuleKind.Node16, target: ts.ScriptTarget.ES2022 }),
    getDefaultLibFileName: ts.getDefaultLibFilePath,
    getScriptFileNames: () => [file],
    getScriptVersion: () => "1",
    getScriptSnapshot: (name) => ts.ScriptSnapshot.fromString(ts.sys.readFile(name) ?? ""),
  });

  const hover = editor.getQuickInfoAtPosition(file, program.indexOf("visibility"))!;
  expect(ts.displayPartsToString(hover.documentation)).toMatch(/repositories/);
  expect(hover.tags).toMatchObject([{ name: "default", text: [{ text: '"private"' }] }]);
  const marked = editor
    .getSemanticDiagnostics(file)
    .map(({ start = 0, length = 0 }) => program.slice(start, start + length));
  expect(marked).toEqual(["visibility", "valeu"]);
  // Pulumi checks the types on every run, and those of zod would add half a second.
  expect(
    editor
      .getProgram()!
      .getSourceFiles()
      .filter(({ fileName }) => fileName.includes("/zod/")),
  ).toEqual([]);
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ESLint } from "eslint";
import { expect, test } from "vitest";
import { filesUnder, ROOT } from "../scripts/files";

const LAYERS = ["cli", "gitops", "policy", "sdk", "datafiles", "resources", "provider", "api"];
const GUARDS = /charter\/|no-console|no-restricted-/;

// These rules need no types, and loading those would take most of a minute.
const eslint = new ESLint({
  cwd: ROOT,
  ruleFilter: ({ ruleId }) => GUARDS.test(ruleId),
  overrideConfig: { languageOptions: { parserOptions: { projectService: false } } },
});

async function problemsIn(folder: string, code: string) {
  const [result] = await eslint.lintText(code, { filePath: join(ROOT, folder, "sample.ts") });
  expect(result!.fatalErrorCount).toBe(0);
  return result!.messages.map(({ message }) => message);
}

test.each([...LAYERS, "sandbox"])("%s imports none of the folders above it", async (layer) => {
  for (const above of layer === "sandbox" ? LAYERS : LAYERS.slice(0, LAYERS.indexOf(layer)).concat("test")) {
    const code = `import type { A } from "../${above}/a"; type B = import("../${above}/b").B; import("../${above}/c.js");`;
    expect(await problemsIn(layer, code)).toEqual(Array(3).fill(`${layer}/ may not import ${above}.`));
  }
  expect(await problemsIn(layer, `import { a } from "${layer === "sandbox" ? "." : "../api"}/a";`)).toEqual([]);
});

test.each([
  'import type { Command } from "commander";',
  'import { createInterface } from "node:readline";',
  'import { stdout } from "node:process";',
  'import colors from "picocolors";',
  'console.log("done");',
  'process.stderr.write("done");',
  "process.exitCode = 2;",
])("%s is for cli, and not for gitops", async (code) => {
  expect(await problemsIn("gitops", code)).toHaveLength(1);
  expect(await problemsIn("cli", code)).toEqual([]);
});

test("no file switches these rules off", () => {
  const files = [...LAYERS, "sandbox"].flatMap((layer) =>
    filesUnder(join(ROOT, layer)).map((file) => join(layer, file)),
  );
  const switchedOff = new RegExp(`(//|/\\*) *eslint(-disable[\\w-]* *(\\*/|--|$)|.*(${GUARDS.source}))`, "m");
  expect(files.filter((file) => switchedOff.test(readFileSync(join(ROOT, file), "utf8")))).toEqual([]);
});

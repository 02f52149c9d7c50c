// Writes the files that are derived from the areas. With --check, fails if one is out of date instead.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join, sep } from "node:path";
import { filesUnder, replaceFile, ROOT } from "../files";
import { runScript } from "../process";
import { formatted } from "./format";

interface Stage {
  /** These hold nothing but the stage's files. */
  folders: string[];
  /** Text by path. */
  files(): Promise<Record<string, string>>;
}

/** Each stage imports what the earlier ones write, so its code is loaded only when their files are current. */
const STAGES: Stage[] = [
  {
    folders: ["resources/registry"],
    files: async () => (await import("./registry/index.js")).registryFiles(),
  },
  {
    folders: ["sdk/resources", "sdk/functions"],
    files: async () => ({
      ...(await import("./classes.js")).classFiles(),
      ...(await import("./functions.js")).functionFiles(),
      ...(await import("./rule-objects.js")).ruleObjectFiles(),
    }),
  },
  {
    folders: ["docs/reference"],
    files: async () => (await import("./reference/index.js")).referenceFiles(),
  },
];

const NOTICE = "Written by `npm run generate` from the schemas. Change those, not this file.";
const REGISTRY_NOTICE = "Written by `npm run generate` from what the areas' files export. Do not edit it.";

function withNotice(path: string, text: string): string {
  const notice = /^(resources|sandbox)\//.test(path) ? REGISTRY_NOTICE : NOTICE;
  const header = path.endsWith(".md") ? `<!-- ${notice} -->\n\n` : `// ${notice}\n`;
  return header + text;
}

/** Returns the paths that were out of date. */
async function update(stage: Stage, write: boolean): Promise<string[]> {
  const files = await stage.files();
  const present = stage.folders.flatMap((folder) =>
    filesUnder(join(ROOT, folder)).map((file) => `${folder}/${file.replaceAll(sep, "/")}`),
  );
  const stale = present.filter((path) => !(path in files));
  if (write) for (const path of stale) rmSync(join(ROOT, path));
  for (const [path, draft] of Object.entries(files)) {
    const [file, text] = [join(ROOT, path), await formatted(path, withNotice(path, draft))];
    if (existsSync(file) && readFileSync(file, "utf8") === text) continue;
    stale.push(path);
    if (write) replaceFile(file, text);
  }
  return stale;
}

runScript(async () => {
  const check = process.argv.includes("--check");
  for (const stage of STAGES) {
    const stale = await update(stage, !check);
    if (check && stale.length > 0) throw new Error(`Out of date: ${stale.join(", ")}. Run \`npm run generate\`.`);
  }
});

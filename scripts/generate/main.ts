// Writes the files that are derived from the schemas. With --check, fails if one is stale instead.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { format, resolveConfig } from "prettier";
import { filesUnder, replaceFile, ROOT } from "../files";
import { runScript } from "../process";
import { classFiles } from "./classes";
import { functionFiles } from "./functions";
import { referenceFiles } from "./reference";

/** These hold nothing else. */
const FOLDERS = ["sdk/resources", "sdk/functions", "docs/reference"];
const NOTICE = "Written by `npm run generate` from the schemas. Change those, not this file.";

async function finished(path: string, text: string): Promise<string> {
  const filepath = join(ROOT, path);
  const notice = path.endsWith(".md") ? `<!-- ${NOTICE} -->\n\n` : `// ${NOTICE}\n`;
  return format(notice + text, { ...(await resolveConfig(filepath)), filepath });
}

runScript(async () => {
  const check = process.argv.includes("--check");
  const files = { ...classFiles(), ...functionFiles(), ...(await referenceFiles()) };
  const present = FOLDERS.flatMap((folder) => filesUnder(join(ROOT, folder)).map((file) => `${folder}/${file}`));
  const stale = present.filter((path) => !(path in files));
  if (!check) for (const path of stale) rmSync(join(ROOT, path));
  for (const [path, draft] of Object.entries(files)) {
    const [file, text] = [join(ROOT, path), await finished(path, draft)];
    if (existsSync(file) && readFileSync(file, "utf8") === text) continue;
    stale.push(path);
    if (!check) replaceFile(file, text);
  }
  if (check && stale.length > 0) throw new Error(`Out of date: ${stale.join(", ")}. Run \`npm run generate\`.`);
});

import { join } from "node:path";
import { condaPackage } from "./conda";
import { filesUnder, ROOT } from "./files";
import { run, runScript, succeeded } from "./process";

const WORKFLOWS = join(ROOT, "examples", "gitops", ".github", "workflows");

async function tool(name: string): Promise<string> {
  return join(await condaPackage(name), "bin", name);
}

runScript(async () => {
  const files = filesUnder(WORKFLOWS);
  const args = ["-shellcheck", await tool("shellcheck"), ...files];
  succeeded("actionlint", await run(await tool("actionlint"), args, { cwd: WORKFLOWS }));
  console.log(`actionlint accepts ${files.join(", ")}.`);
});

// Gets the package and the engine ready to run. With --print, writes the engine's folder to standard output.
import { ensureDist } from "./dist";
import { ensureEngine } from "./engine";
import { runScript } from "./process";

runScript(async () => {
  await ensureDist();
  const engine = await ensureEngine();
  if (process.argv.includes("--print")) console.log(engine);
});

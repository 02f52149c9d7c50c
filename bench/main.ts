import { cpus } from "node:os";
import { Argument, Command, Option } from "commander";
import { ensureDist } from "../scripts/dist";
import { ensureEngine } from "../scripts/engine";
import { runScript } from "../scripts/process";
import { Arena } from "./arena";
import { Results } from "./results";
import { scenarios } from "./scenarios";

const command = new Command("npm run bench --")
  .addArgument(new Argument("[scenarios...]", "default: all").choices(Object.keys(scenarios)))
  .addOption(new Option("--runs <number>", "runs of each figure").choices(["1", "3", "5", "9"]).default("3"))
  .parse();

runScript(async () => {
  await ensureDist();
  const engine = await ensureEngine();
  const results = new Results(Number(command.opts<{ runs: string }>().runs));
  for (const [name, scenario] of Object.entries(scenarios)) {
    if (command.args.length > 0 && !command.args.includes(name)) continue;
    const arena = new Arena(engine);
    await scenario(arena, results).finally(() => arena.close());
  }
  console.log(`Node ${process.version}, ${cpus().length} cores\n\n${results.toString()}`);
});

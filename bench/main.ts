import { cpus } from "node:os";
import { Argument, Command, Option } from "commander";
import { messageOf } from "../api/errors";
import { ensureDist } from "../scripts/dist";
import { ensureEngine } from "../scripts/engine";
import { runScript } from "../scripts/process";
import { Arena } from "./arena";
import { WHOLE } from "./organization/model";
import { Results } from "./results";
import { scenarios } from "./scenarios";

const command = new Command("npm run bench --")
  .addArgument(new Argument("[scenarios...]", "default: all").choices(Object.keys(scenarios)))
  .addOption(new Option("--runs <number>", "runs of each figure").choices(["1", "3", "5", "9"]).default("3"))
  .addOption(
    new Option("--repositories <number>", "the size of the organization in the org- parts")
      .choices(["20", "100", "1000", "2000"])
      .default(String(WHOLE)),
  )
  .parse();

runScript(async () => {
  await ensureDist();
  const engine = await ensureEngine();
  const { runs, repositories } = command.opts<{ runs: string; repositories: string }>();
  const results = new Results(Number(runs));
  for (const [name, scenario] of Object.entries(scenarios)) {
    if (command.args.length > 0 && !command.args.includes(name)) continue;
    const arena = new Arena(engine, Number(repositories));
    try {
      await scenario(arena, results);
    } catch (error) {
      // The other parts' figures are still worth having.
      console.error(`${name} failed: ${messageOf(error)}`);
      process.exitCode = 1;
    } finally {
      await arena.close();
    }
  }
  console.log(`Node ${process.version}, ${cpus().length} cores\n\n${results.toString()}`);
});

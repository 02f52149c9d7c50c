import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import colors from "picocolors";
import type { Environment } from "../environment";
import { ROOT } from "../files";
import { run, succeeded } from "../process";

/** Runs commands in the checkout for an audience: each is shown as a user would type it. */
export class Stage {
  private chapters = 0;

  constructor(
    private readonly engine: string,
    private readonly env: Environment,
  ) {}

  chapter(title: string): void {
    console.log(colors.bold(`\n${++this.chapters}. ${title}`));
  }

  note(text: string): void {
    console.log(`   ${text}`);
  }

  pulumi(args: string[]): Promise<void> {
    return this.show(["pulumi", ...args], join(this.engine, "pulumi"), [...args, "--non-interactive"], 0);
  }

  charter(args: string[], expected = 0): Promise<void> {
    return this.show(["charter", ...args], process.execPath, [join(ROOT, "dist/cli/main.js"), ...args], expected);
  }

  /** A `pulumi` command that only prepares the scene. */
  async quietly(args: string[], input?: string): Promise<void> {
    const result = await run(join(this.engine, "pulumi"), args, { cwd: ROOT, env: this.env, input });
    succeeded(`pulumi ${args.join(" ")}`, result);
  }

  private async show(typed: string[], program: string, args: string[], expected: number): Promise<void> {
    console.log(colors.cyan(`\n$ ${typed.join(" ")}`));
    const child = spawn(program, args, { cwd: ROOT, env: this.env, stdio: ["ignore", "inherit", "inherit"] });
    const [code] = (await once(child, "close")) as [number | null];
    if (code !== expected) throw new Error(`${typed.join(" ")} exited with ${code ?? "a signal"}, not ${expected}.`);
  }
}

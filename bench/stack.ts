import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Sandbox, SandboxOptions } from "../sandbox";
import { type Environment, isolatedEnvironment } from "../scripts/environment";
import { ROOT } from "../scripts/files";
import { linkPackage } from "../scripts/link";
import type { Arena } from "./arena";
import { charter, type Command, execute, measure, type Sample } from "./measure";
import type { Mix } from "./mixes";
import type { Declaration } from "./organization/model";

/** The settings that docs/performance.md gives for speed. */
export const FAST = {
  args: ["--skip-preview", "--parallel", "64"],
  env: { PULUMI_SKIP_CHECKPOINTS: "true", PULUMI_NODEJS_TRANSPILE_ONLY: "true" },
};

/** A TypeScript project with one stack, and a sandbox of its own. */
export class Stack {
  private constructor(
    readonly sandbox: Sandbox,
    private readonly engine: string,
    private readonly cwd: string,
    private readonly env: Environment,
  ) {}

  static async create(arena: Arena, program: "charter" | "floor", mix: Mix, options?: SandboxOptions): Promise<Stack> {
    return Stack.on(arena, await arena.sandbox({ repositories: mix.repositories, ...options }), program, mix);
  }

  static async declaring(arena: Arena, sandbox: Sandbox, declarations: Declaration[]): Promise<Stack> {
    const stack = await Stack.on(arena, sandbox, "declared", {});
    stack.declare(declarations);
    return stack;
  }

  private static async on(arena: Arena, sandbox: Sandbox, program: string, mix: Mix): Promise<Stack> {
    const folder = arena.folder();
    const cwd = join(folder, "program");
    mkdirSync(cwd);
    linkPackage(cwd);
    copyFileSync(join(__dirname, "programs", `${program}.ts`), join(cwd, "index.ts"));
    copyFileSync(join(ROOT, "examples/tour/tsconfig.json"), join(cwd, "tsconfig.json"));
    writeFileSync(join(cwd, "package.json"), "{}");
    writeFileSync(join(cwd, "Pulumi.yaml"), "name: bench\nruntime: nodejs\n");
    const env = { ...isolatedEnvironment(arena.engine, folder), ...sandbox.env, BENCH_MIX: JSON.stringify(mix) };
    const stack = new Stack(sandbox, arena.engine, cwd, env);
    await execute(stack.command(["stack", "init", "bench"]));
    return stack;
  }

  declare(declarations: Declaration[]): void {
    writeFileSync(join(this.cwd, "declarations.json"), JSON.stringify(declarations));
  }

  charter(args: string[], env?: Environment): Promise<Sample> {
    return measure(this.sandbox, charter(args, this.cwd, { ...this.env, ...env }));
  }

  pulumi(args: string[], env?: Environment): Promise<Sample> {
    return measure(this.sandbox, this.command(args, env));
  }

  upFast(env?: Environment): Promise<Sample> {
    return this.pulumi(["up", "--yes", ...FAST.args], { ...FAST.env, ...env });
  }

  /** Deploys the program, and saves its state for `drift`. */
  async deployed(): Promise<this> {
    await this.upFast();
    await execute(this.command(["stack", "export", "--file", "state.json"]));
    return this;
  }

  drift(args: string[]): Promise<Sample> {
    return this.charter(["drift", "--state", "state.json", ...args]);
  }

  private command(args: string[], env?: Environment): Command {
    const program = join(this.engine, "pulumi");
    return { program, args: [...args, "--non-interactive"], cwd: this.cwd, env: { ...this.env, ...env } };
  }
}

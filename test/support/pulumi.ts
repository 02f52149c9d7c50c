import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";
import { type Environment, isolatedEnvironment } from "../../scripts/environment";
import { linkPackage } from "../../scripts/link";
import { run, type RunResult, succeeded } from "../../scripts/process";
import { installTarball } from "./package";

export type { RunResult };

export interface ProjectOptions {
  /** The text of index.js, or of index.ts. */
  program?: string;
  /** Added to the isolated environment of every command. */
  env?: Environment;
  /** Pulumi then checks the program's types, which adds seconds to each run. */
  typescript?: boolean;
  /** Makes the project an ES module. */
  esm?: boolean;
  install?: "link" | "tarball";
}

export interface CommandOptions {
  /** For this command alone; `undefined` removes a variable. */
  env?: Record<string, string | undefined>;
  input?: string;
}

export interface StateResource {
  urn: string;
  type: string;
  id?: string;
  inputs?: any;
  outputs?: any;
  [field: string]: any;
}

export interface State {
  version: number;
  deployment: { resources: StateResource[]; [field: string]: any };
}

const TSCONFIG = {
  compilerOptions: { strict: true, target: "ES2022", module: "Node16", moduleResolution: "Node16", skipLibCheck: true },
  files: ["index.ts"],
};

/** One stack of a project in a temporary folder. */
export class Project {
  constructor(
    readonly dir: string,
    readonly env: Environment,
    readonly stack: string,
    private readonly entry: string,
    private readonly outputs: string[] = [],
  ) {}

  /** All that the commands have printed so far, on every stack of the project. */
  get transcript() {
    return this.outputs.join("\n");
  }

  /** Replaces the program, or writes another file of the project. */
  write(text: string, file = this.entry) {
    writeFileSync(join(this.dir, file), text);
  }

  pulumi(args: string[], options?: CommandOptions) {
    return this.run(join(inject("engine"), "pulumi"), ["--non-interactive", "--color=never", ...args], options);
  }

  charter(args: string[], options?: CommandOptions) {
    const main = join(this.dir, "node_modules", "pulumi-charter", "dist", "cli", "main.js");
    const env = { XDG_CACHE_HOME: join(this.dir, "..", "cache"), ...options?.env };
    return this.run(process.execPath, [main, ...args], { ...options, env });
  }

  /** Skips the preview, which would start the program and the provider twice. */
  up(extraArgs: string[] = [], options?: CommandOptions) {
    return this.succeed(["up", "--yes", "--skip-preview", ...extraArgs], options);
  }

  preview(extraArgs: string[] = [], options?: CommandOptions) {
    return this.succeed(["preview", ...extraArgs], options);
  }

  refresh(extraArgs: string[] = [], options?: CommandOptions) {
    return this.succeed(["refresh", "--yes", "--skip-preview", ...extraArgs], options);
  }

  destroy(extraArgs: string[] = [], options?: CommandOptions) {
    return this.succeed(["destroy", "--yes", "--skip-preview", ...extraArgs], options);
  }

  /** The parsed `stack export`. With `showSecrets` it stays out of the transcript, as it reveals them on request. */
  async state({ showSecrets = false } = {}): Promise<State> {
    const args = ["stack", "export", ...(showSecrets ? ["--show-secrets"] : [])];
    const project = showSecrets ? new Project(this.dir, this.env, this.stack, this.entry) : this;
    const state = JSON.parse((await project.succeed(args)).stdout);
    state.deployment.resources ??= [];
    return state;
  }

  /** Adds a stack that shares this one's folder, program, backend and transcript. */
  async addStack(name: string) {
    await this.succeed(["stack", "init", name, "--no-select"]);
    return new Project(this.dir, { ...this.env, PULUMI_STACK: name }, name, this.entry, this.outputs);
  }

  private async succeed(args: string[], options?: CommandOptions) {
    return succeeded(`pulumi ${args.join(" ")}`, await this.pulumi(args, options));
  }

  private async run(program: string, args: string[], { env, input }: CommandOptions = {}) {
    const result = await run(program, args, { cwd: this.dir, env: { ...this.env, ...env }, input });
    this.outputs.push(result.output);
    return result;
  }
}

/** Makes the project `test`, with its stack `dev` selected, outside the checkout. */
export async function createProject(options: ProjectOptions = {}): Promise<Project> {
  const { program = "", typescript = false, esm = false, install = "link" } = options;
  const folder = mkdtempSync(join(inject("scratch"), "project-"));
  const dir = join(folder, "test");
  mkdirSync(dir);
  const env = { ...isolatedEnvironment(inject("engine"), folder), NO_COLOR: "1", ...options.env };
  const project = new Project(dir, env, "dev", typescript ? "index.ts" : "index.js");

  project.write(program);
  // Left on, `typescript` loads the compiler for a JavaScript program too.
  project.write(`name: test\nruntime:\n  name: nodejs\n  options:\n    typescript: ${typescript}\n`, "Pulumi.yaml");
  project.write(JSON.stringify({ name: "test", private: true, type: esm ? "module" : "commonjs" }), "package.json");
  if (typescript) project.write(JSON.stringify(TSCONFIG), "tsconfig.json");

  if (install === "tarball") await installTarball(dir, typescript);
  else linkPackage(dir);
  succeeded("pulumi stack init", await project.pulumi(["stack", "init", project.stack]));
  return project;
}

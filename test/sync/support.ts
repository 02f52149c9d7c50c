import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect } from "vitest";
import { filledIn, FromConfig, placeholdersIn, readOrganization } from "../../datafiles";
import { sync, type Report, type SyncOptions } from "../../gitops";
import type { Sandbox } from "../../sandbox";
import { writeOrg, type Files } from "../datafiles/support";
import { takeWrites } from "../support/sandbox";
import { Stack, type Program, type Props } from "../support/stack";

export const configValue = (key: string) => `hush-${key.replace(/\W/g, "-")}-hush`;

/** A project with one `Organization` called acme, deployed in process. */
export class DataProject {
  readonly dir: string;
  readonly stack: Stack;

  constructor(
    readonly sandbox: Sandbox,
    files: Files,
    private readonly inCode: Program = {},
  ) {
    this.dir = writeOrg(files);
    this.stack = new Stack(sandbox);
  }

  static async deployed(sandbox: Sandbox, files: Files, inCode?: Program) {
    const project = new DataProject(sandbox, files, inCode);
    await project.up();
    sandbox.clock.advance(120_000);
    return project;
  }

  /** Returns the writes. */
  async up({ refresh = true } = {}) {
    const data = readOrganization("org", { cwd: this.dir });
    const { resources } = this.stack;
    const program: Program = { ...this.inCode };
    const renamed = new Map<string, string>();
    for (const resource of data.resources) {
      const { kind, name, inputs, aliases, dependsOn, options } = resource;
      const former = aliases.map((alias) => `acme/${alias}`).find((alias) => resources.has(alias));
      if (former) renamed.set(former, `acme/${name}`);
      const masked = kind.fields
        .filter(
          (field) => !field.secret && placeholdersIn(inputs[field.name]).some((each) => each instanceof FromConfig),
        )
        .map((field) => field.name);
      program[`acme/${name}`] = [
        kind.name,
        (outputs) =>
          filledIn(inputs, (each) => {
            if (each instanceof FromConfig) return configValue(each.key);
            const { id } = outputs[`acme/${data.targetOf(each, resource)!.name}`]!;
            return Number(id) || id;
          }) as Props,
        {
          dependsOn: dependsOn.map((other) => `acme/${other.name}`),
          ignoreChanges: options.ignoreChanges,
          masked: masked.length > 0 ? masked : undefined,
        },
      ];
    }
    for (const [former, name] of renamed) resources.set(name, resources.get(former)!).delete(former);
    this.sandbox.clearLog();
    await this.stack.up(program, { refresh });
    return takeWrites(this.sandbox);
  }

  /** Writes the state as the engine would export it, and returns its path. */
  stateFile() {
    const state = this.stack.export();
    for (const resource of state.deployment.resources) {
      if (resource.urn.includes("::acme/"))
        resource.urn = resource.urn.replace("::test::", "$&charter:index:Organization$$");
    }
    writeFileSync(join(this.dir, "state.json"), JSON.stringify(state));
    return join(this.dir, "state.json");
  }

  async sync(options: SyncOptions = {}) {
    this.sandbox.clearLog();
    const env = { ...this.sandbox.env, CHARTER_CLOCK_SCALE: "200" };
    const report = await sync({ cwd: this.dir, stateFiles: [this.stateFile()], env, ...options });
    expect(takeWrites(this.sandbox)).toEqual([]);
    return report;
  }

  /** Syncs, and holds that a second sync and an `up` have nothing left to do. */
  async keep(options: SyncOptions = {}) {
    const report = await this.sync({ yes: true, ...options });
    expect([report.status, report.notChecked], JSON.stringify(report.findings)).toEqual(["clean", []]);
    const files = this.files();
    expect(await this.sync({ yes: true, ...options })).toMatchObject({ findings: [], notChecked: [] });
    expect(this.files()).toEqual(files);
    expect(await this.up()).toEqual([]);
    expect(await this.stack.refresh()).toEqual({});
    return report;
  }

  write(files: Files) {
    writeOrg(files, this.dir);
  }

  files(encoding: BufferEncoding = "utf8"): Record<string, string> {
    const org = join(this.dir, "org");
    const paths = readdirSync(org, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name));
    return Object.fromEntries(paths.map((path) => [relative(org, path), readFileSync(path, encoding)]));
  }
}

/** Each finding as `rule name field...`, sorted. */
export function gist({ findings }: Report) {
  return findings
    .map(({ rule, name, label, changes }) =>
      [rule, name?.replace(/^acme\//, "") ?? label, ...changes.map(({ field }) => field)].join(" "),
    )
    .sort();
}

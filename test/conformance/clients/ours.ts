import { join } from "node:path";
import { expect } from "vitest";
import type { Sandbox } from "../../../sandbox";
import { linkPackage } from "../../../scripts/link";
import { succeeded } from "../../../scripts/process";
import { createProject, Project } from "../../support/pulumi";
import { takeWrites } from "../../support/sandbox";
import type { Props } from "../../support/stack";

export interface OurResource {
  kind: string;
  /** What we declare, and so what an export of the other client's work must hold. */
  inputs: Props;
  /** Inputs that an export cannot read, or leaves out as they are the default. */
  unexported?: Props;
}

const WHOLE_SCOPE = ["--all", "--repos"];

/** Creates the resources with the real engine, one after the other. */
export async function deploy(sandbox: Sandbox, resources: OurResource[]) {
  const program = `
    const charter = require("pulumi-charter");
    let dependsOn = [];
    for (const [index, { kind, inputs, unexported }] of ${JSON.stringify(resources)}.entries()) {
      dependsOn = [new charter[kind](kind + index, { ...inputs, ...unexported }, { dependsOn })];
    }`;
  await (await createProject({ program, env: sandbox.env })).up();
}

/** Exports the whole organization and deploys that, which must take no write and leave nothing unmanaged. */
export async function expectAdopted(sandbox: Sandbox, expected: OurResource[]) {
  const host = await createProject({ env: { ...sandbox.env, PULUMI_NODEJS_TRANSPILE_ONLY: "true" } });
  const project = new Project(join(host.dir, "..", "exported"), host.env, "prod", "index.ts");
  sandbox.clearLog();
  succeeded("charter export", await host.charter(["export", "--org", "acme", "--out", project.dir, ...WHOLE_SCOPE]));
  linkPackage(project.dir);
  succeeded("pulumi stack init", await project.pulumi(["stack", "init", "prod"]));
  await project.up();
  succeeded("charter drift", await project.charter(["drift", "--unmanaged", "--no-cache", ...WHOLE_SCOPE]));
  expect(takeWrites(sandbox)).toEqual([]);

  const { resources } = (await project.state()).deployment;
  for (const { kind, inputs } of expected) {
    const adopted = resources.filter(({ type }) => type.endsWith(`:${kind}`)).map((each) => each.inputs);
    const hint = `${kind} ${JSON.stringify(inputs)} among ${JSON.stringify(adopted, withoutProvider)}`;
    expect.soft(adopted, hint).toContainEqual(expect.objectContaining(inputs));
  }
}

const withoutProvider = (key: string, value: unknown) => (key.startsWith("__") ? undefined : value);

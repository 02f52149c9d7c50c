import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { configure as drift } from "../../../cli/commands/drift";
import { configure as exportCommand } from "../../../cli/commands/export";
import type { Sandbox } from "../../../sandbox";
import { runCommand, temporaryFolder } from "../../support/command";
import { declaredIn, programOf } from "../../support/exported";
import { takeWrites } from "../../support/sandbox";
import { type Props, Stack } from "../../support/stack";

export interface OurResource {
  kind: string;
  /** What we declare, and so what an export of the other client's work must hold. */
  inputs: Props;
  /** Inputs that an export cannot read, or leaves out as they are the default. */
  unexported?: Props;
  /** `export` leaves this kind alone, so it is adopted by its declaration. */
  byDeclaration?: boolean;
}

const WHOLE_SCOPE = ["--all", "--repos"];
/** The inputs that tell the resources of one kind apart. */
const NAMES = ["repository", "environment", "name", "pattern", "team", "role", "url"];

/** Creates the resources, one after the other. */
export async function deploy(sandbox: Sandbox, resources: OurResource[]) {
  const program = resources.map(({ kind, inputs, unexported }, index) => [
    `${index}`,
    [kind, { ...inputs, ...unexported }, { dependsOn: index > 0 ? [`${index - 1}`] : [] }],
  ]);
  await new Stack(sandbox).up(Object.fromEntries(program));
}

/** Exports the whole organization and deploys that, which must take no write and leave nothing unmanaged. */
export async function expectAdopted(sandbox: Sandbox, expected: OurResource[]) {
  const [out, state] = [temporaryFolder(), join(temporaryFolder(), "state.json")];
  sandbox.clearLog();
  const exported = await runCommand(exportCommand, ["--org", "acme", "--out", out, ...WHOLE_SCOPE], sandbox.env);
  expect(exported.code, exported.stdout + exported.stderr).toBe(0);

  const stack = new Stack(sandbox);
  const declared = expected
    .filter(({ byDeclaration }) => byDeclaration)
    .map(({ kind, inputs }, index) => ({ kind, name: `${index}`, inputs: { ...inputs, adopt: true }, protect: false }));
  await stack.up(programOf([...declaredIn(out), ...declared]));
  writeFileSync(state, JSON.stringify(stack.export()));
  const drifted = await runCommand(drift, ["--state", state, "--unmanaged", "--no-cache", ...WHOLE_SCOPE], sandbox.env);
  expect.soft(drifted.code, drifted.stdout + drifted.stderr).toBe(0);
  expect.soft(takeWrites(sandbox)).toEqual([]);

  for (const { kind, inputs } of expected) {
    const ofKind = [...stack.resources.values()].flatMap((each) => (each.kind === kind ? each.inputs : []));
    const adopted = ofKind.find((each) => NAMES.every((name) => (inputs[name] ?? each[name]) === each[name]));
    expect.soft(adopted, `${kind} ${JSON.stringify(adopted ?? ofKind)}`).toMatchObject(inputs);
  }
}

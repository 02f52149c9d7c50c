import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { TYPE_PREFIX } from "../../provider/kind";
import { Lifecycle } from "../../provider/lifecycle";
import { stubFor } from "../../provider/program/stub";
import { Session } from "../../provider/session";
import { kindNamed } from "../../resources";
import type { Sandbox } from "../../sandbox";
import { type Environment, isolatedEnvironment } from "../../scripts/environment";
import type { Arena } from "../arena";
import { charter, measure, type Sample } from "../measure";
import type { Declaration } from "./model";

export type Scanner = (args: string[], env?: Environment) => Promise<Sample>;

/** The provider's source text, which the engine stores twice for each resource. */
async function storedStub(kind: string): Promise<string> {
  const { runtime } = await import("@pulumi/pulumi");
  const stub = stubFor(kind);
  return (await runtime.serializeFunction(() => stub)).text;
}

/** Deploys through the provider's lifecycle alone. The engine would take a minute to write the same state. */
async function deploy(sandbox: Sandbox, declarations: Declaration[]): Promise<object> {
  const lifecycle = new Lifecycle(new Session({ env: { ...sandbox.env, CHARTER_ADOPT: "true" } }));
  const __provider = await storedStub("Repository");
  const resources = declarations.map(async ({ kind, name, inputs: given }) => {
    const { inputs, failures } = await lifecycle.check(kindNamed(kind), {}, { ...given, __provider });
    if (failures.length > 0) throw new Error(`${name}: ${JSON.stringify(failures)}`);
    const { id, outs } = await lifecycle.create(kindNamed(kind), inputs);
    const type = TYPE_PREFIX + kind;
    return {
      urn: `urn:pulumi:bench::bench::${type}::${name}`,
      custom: true,
      id,
      type,
      inputs,
      outputs: { ...outs, __provider },
    };
  });
  return { version: 3, deployment: { resources: await Promise.all(resources) } };
}

/** Runs `charter drift` on a state of the declarations. It fails unless all is checked and nothing has drifted. */
export async function scannerOf(arena: Arena, sandbox: Sandbox, declarations: Declaration[]): Promise<Scanner> {
  const cwd = arena.folder();
  writeFileSync(join(cwd, "state.json"), JSON.stringify(await deploy(sandbox, declarations), null, 4));
  const usual = { ...isolatedEnvironment(arena.engine, cwd), ...sandbox.env };
  return (args, env) =>
    measure(sandbox, charter(["drift", "--state", "state.json", ...args], cwd, { ...usual, ...env }));
}

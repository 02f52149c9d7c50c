import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { CharterError } from "../../api/errors";
import { isRecord } from "../../provider/compare";
import { kindNamed } from "../../resources";
import { relayed } from "../relayed";
import { runPulumi, type Target } from "../stacks/pulumi";
import { isOurs, kindNameOf, propsIn } from "../stacks/resource";
import { SERVER_KEY } from "./connections";
import type { Copies } from "./copies";

const configSchema = z.record(
  z.string(),
  z.object({ value: z.string().default(""), objectValue: z.unknown().optional(), secret: z.boolean().default(false) }),
);
const resourceSchema = z.looseObject({
  urn: z.string(),
  type: z.string(),
  custom: z.boolean().optional(),
  inputs: z.record(z.string(), z.unknown()).optional(),
  outputs: z.record(z.string(), z.unknown()).optional(),
});
const stateSchema = z.looseObject({ deployment: z.looseObject({ resources: z.array(resourceSchema).nullish() }) });

/** A stack with its secrets in plain text. It is never written to disk. */
export interface DecryptedStack {
  config: z.output<typeof configSchema>;
  state: z.output<typeof stateSchema>;
}

/** The throwaway copy of the stack, in a backend of its own. */
export interface ScratchStack extends Target {
  folder: string;
  project: string;
  stack: string;
}

async function pulumi(args: string[], target: Target, input?: string): Promise<string> {
  const { ok, stdout, stderr } = await runPulumi(args, target, input);
  if (!ok) throw new CharterError(`cannot copy the stack for the rehearsal: ${relayed(stderr)}`);
  return stdout;
}

export async function readWithSecrets(target: Target): Promise<DecryptedStack> {
  const [config, state] = await Promise.all([
    pulumi(["config", "--json", "--show-secrets"], target),
    pulumi(["stack", "export", "--show-secrets"], target),
  ]);
  return { config: configSchema.parse(JSON.parse(config)), state: stateSchema.parse(JSON.parse(state)) };
}

/** Returns the path of the copy's config file. In the project's folder, `stack init` would rewrite the user's own. */
export async function copyStack(
  { config, state }: DecryptedStack,
  scratch: ScratchStack,
  copies: Copies,
): Promise<string> {
  const { folder, project, stack, env } = scratch;
  const target = { cwd: folder, stack, env };
  const file = join(folder, `Pulumi.${stack}.yaml`);
  // JSON is valid YAML.
  await writeFile(join(folder, "Pulumi.yaml"), JSON.stringify({ name: project, runtime: "nodejs" }));
  await pulumi(["stack", "init"], target);
  const setting = async (name: string): Promise<string | undefined> =>
    new RegExp(`^ *${name}: *(\\S+)`, "m").exec(await readFile(file, "utf8"))?.[1];
  const encrypt = async (text: string): Promise<unknown> => {
    // Other users can see arguments, so the text goes to standard input, from which Pulumi strips one newline.
    await pulumi(["config", "set", "--secret", "text"], target, `${text}\n`);
    return { secure: await setting("secure") };
  };
  const copied: Record<string, unknown> = {};
  for (const [key, { value, objectValue = value, secret }] of Object.entries(config)) {
    if (!SERVER_KEY.test(key)) copied[key] = secret ? await encrypted(objectValue, encrypt) : objectValue;
  }
  const salt = await setting("encryptionsalt");
  await writeFile(file, `encryptionsalt: ${salt}\nconfig: ${JSON.stringify(copied)}\n`);

  const resources = state.deployment.resources?.map((resource) => redirected(resource, copies));
  if (!resources?.length) return file;
  const deployment = { ...state.deployment, resources, secrets_providers: { type: "passphrase", state: { salt } } };
  await pulumi(["stack", "import"], target, JSON.stringify({ ...state, deployment }));
  return file;
}

/** Pulumi encrypts only strings, so a secret list or object keeps its shape. They go one at a time through one file. */
async function encrypted(value: unknown, encrypt: (text: string) => Promise<unknown>): Promise<unknown> {
  if (typeof value === "string") return encrypt(value);
  if (!Array.isArray(value) && !isRecord(value)) return value;
  const entries: [string, unknown][] = [];
  for (const [key, item] of Object.entries(value)) entries.push([key, await encrypted(item, encrypt)]);
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

/** Points a resource at its server's sandbox, and removes servers and credentials from the provider's saved config. */
function redirected(resource: z.output<typeof resourceSchema>, copies: Copies): z.output<typeof resourceSchema> {
  const { inputs, outputs } = resource;
  if (resource.type.startsWith("pulumi:providers:")) {
    const cleaned = (props = {}): Record<string, unknown> =>
      Object.fromEntries(Object.entries(props).filter(([key]) => !SERVER_KEY.test(key)));
    return { ...resource, inputs: cleaned(inputs), outputs: cleaned(outputs) };
  }
  if (!isOurs(resource)) return resource;
  const records = propsIn(outputs?.__charter);
  const sandboxes = kindNamed(kindNameOf(resource)).scope === "instance" ? copies.managementApis : copies.servers;
  const server = sandboxes.get(String(records.server))?.url ?? records.server;
  // In the copy, an organization may have another id.
  return { ...resource, outputs: { ...outputs, __charter: { ...records, server, ownerId: undefined } } };
}

import { CharterError, messageOf } from "../../api/errors";
import { knownSecrets } from "../../api/masking";
import type { Environment } from "../../api/settings";
import { printable } from "../../api/text";
import { isRecord } from "../../provider/compare";
import { loadKind } from "../../resources/load";
import { dataFoldersIn, type DataFolder } from "./data-folders";
import { decodeResource, isOurs, kindNameOf, nameOf, propsIn, stackNameIn } from "./resource";
import type { RawResource, StackResource } from "./resource";
import { markedIn, reveal } from "./secrets";

const PROVIDER_TYPE = "pulumi:providers:pulumi-nodejs";
const NEWEST_VERSION = 4;
const HOW_TO_EXPORT = "Write one with `pulumi stack export --file FILE`.";

/** One of our resources whose state cannot be understood. */
export interface UnreadableResource {
  kind: string;
  name: string;
  urn: string;
  reason: string;
}

export interface Stack {
  /** As `project/stack`. */
  name: string;
  /** Where it was read from, for messages: `the stack dev` or a file's path. */
  source: string;
  /** The `charter:*` keys, as a session's `config`. */
  config: Environment;
  /** The keys that `config` lacks, as they are ciphertext. */
  undecryptedConfig: string[];
  resources: StackResource[];
  unreadable: UnreadableResource[];
  /** True when an update was running or interrupted, so that the state may lack objects that it made. */
  interrupted: boolean;
  /** The resources of other providers. */
  foreign: Pick<RawResource, "type" | "urn">[];
  dataFolders?: DataFolder[];
  /** Whether it imports an ESC environment. Absent where that was not asked. */
  importsEnvironment?: boolean;
}

/** Reads the output of `pulumi stack export`. No message quotes the text, which may hold secrets. */
export async function parseStack(text: string, source: string): Promise<Stack> {
  const deployment = deploymentIn(parseJson(text, source), source);
  const all = deployment.resources ?? [];
  if (!Array.isArray(all) || !all.every(isResource)) throw notAState(source, "its resources lack a URN or a type");
  knownSecrets().add(markedIn(all));

  const provider = reveal(propsIn(all.findLast(({ type }) => type === PROVIDER_TYPE)?.inputs));
  const stack: Stack = {
    name: stackNameIn(all[0]?.urn) ?? source,
    source,
    config: configOf(Object.entries(provider.values)),
    undecryptedConfig: provider.undecrypted.filter(isOurKey),
    resources: [],
    unreadable: [],
    foreign: all.filter(isForeign).map(({ type, urn }) => ({ type, urn })),
    dataFolders: dataFoldersIn(all),
    interrupted: Array.isArray(deployment.pending_operations) && deployment.pending_operations.length > 0,
  };
  for (const raw of all.filter(isOurs)) {
    try {
      stack.resources.push(decodeResource(await loadKind(kindNameOf(raw)), raw));
    } catch (error) {
      const reason = error instanceof CharterError ? messageOf(error) : "its state is damaged.";
      stack.unreadable.push({ kind: kindNameOf(raw), name: nameOf(raw.urn), urn: raw.urn, reason });
    }
  }
  return stack;
}

export function configOf(entries: [string, unknown][]): Environment {
  return Object.fromEntries(
    entries
      .filter(([key, value]) => isOurKey(key) && value !== undefined)
      .map(([key, value]) => [key, typeof value === "string" ? value : JSON.stringify(value)]),
  );
}

export function isOurKey(key: string): boolean {
  return key.startsWith("charter:");
}

function parseJson(text: string, source: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const length = text.trimEnd().length;
    if (length === 0) throw notAState(source, "it is empty");
    if (!/^\s*\{/.test(text)) throw notAState(source, "it is not JSON");
    const position = /end of JSON/.test(messageOf(error))
      ? length
      : Number(/position (\d+)/.exec(messageOf(error))?.[1]);
    if (position >= length) throw new CharterError(`${printable(source)} is cut short. ${HOW_TO_EXPORT}`);
    const line = Number.isNaN(position) ? "" : ` at line ${text.slice(0, position).split("\n").length}`;
    throw notAState(source, `its JSON is damaged${line}`);
  }
}

function deploymentIn(json: unknown, source: string): Record<string, unknown> {
  const { version, deployment, checkpoint } = propsIn(json);
  // The file backend keeps the same thing under other keys.
  const found = deployment ?? propsIn(checkpoint).latest;
  if (typeof version !== "number" || !isRecord(found)) throw notAState(source, "it has no version or no deployment");
  if (version <= NEWEST_VERSION) return found;
  throw new CharterError(`${printable(source)} has the state version ${version}. Upgrade pulumi-charter to read it.`);
}

function isResource(value: unknown): value is RawResource {
  return isRecord(value) && typeof value.urn === "string" && typeof value.type === "string";
}

/** Components and the engine's own resources manage no live object. */
function isForeign(raw: RawResource): boolean {
  return raw.custom === true && !isOurs(raw) && !raw.type.startsWith("pulumi:");
}

function notAState(source: string, why: string): CharterError {
  return new CharterError(`${printable(source)} is not a Pulumi state: ${why}. ${HOW_TO_EXPORT}`);
}

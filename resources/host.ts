import type * as pulumi from "@pulumi/pulumi";
import type { Environment } from "../api/settings";
import { declarationsAt } from "../provider/declarations";
import type { Props } from "../provider/fields";
import type { Kind } from "../provider/kind";
import { Lifecycle } from "../provider/lifecycle";
import { Session } from "../provider/session";
import { sparesReads } from "../provider/sparing";
import { loadKind } from "./load";

/** Pulumi starts one host process for a run, and all kinds share its reads and its ledger. */
let shared: Lifecycle | undefined;

/** The engine starts the host with its own address as the last argument. */
const declarations = declarationsAt(process.argv.at(-1) ?? "", () => shared?.hasChecked ?? false);

/** What the stub in every stored state calls. */
export function providerFor(name: string, config: pulumi.dynamic.Config): pulumi.dynamic.ResourceProvider {
  const byKey: Environment = new Proxy({}, { get: (_, key: string) => config.get(key) });
  const isSparing = sparesReads(process.env);
  shared ??= new Lifecycle(new Session({ config: byKey, readsAhead: !isSparing, isSparing }), declarations);
  const lifecycle = shared;
  return {
    check: (olds: Props, news: Props) => step(name, (kind) => lifecycle.check(kind, olds, news)),
    diff: (_id, olds: Props, news: Props) => step(name, (kind) => lifecycle.diff(kind, olds, news)),
    create: (news: Props) => step(name, (kind) => lifecycle.create(kind, news)),
    read: (id, props: Props) => step(name, (kind) => lifecycle.read(kind, id, props)),
    update: (id, olds: Props, news: Props) => step(name, (kind) => lifecycle.update(kind, id, olds, news)),
    delete: (id, props: Props) => step(name, (kind) => lifecycle.delete(kind, id, props)),
  };
}

async function step<T>(name: string, work: (kind: Kind) => Promise<T>): Promise<T> {
  try {
    return await work(await loadKind(name));
  } catch (error) {
    // The host prints `${error}: ${error.stack}`, and then the engine shows the message under its resource.
    throw Object.assign(error as Error, { toString: () => "pulumi-charter", stack: "a step failed" });
  }
}

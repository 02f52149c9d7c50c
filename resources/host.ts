import type * as pulumi from "@pulumi/pulumi";
import type { Environment } from "../api/settings";
import type { Props } from "../provider/fields";
import { Lifecycle } from "../provider/lifecycle";
import { Session } from "../provider/session";
import { kindNamed } from "./index";

/** Pulumi starts one host process for a run, and all kinds share its reads and its ledger. */
let shared: Lifecycle | undefined;

/** What the stub in every stored state calls. */
export function providerFor(name: string, config: pulumi.dynamic.Config): pulumi.dynamic.ResourceProvider {
  const byKey: Environment = new Proxy({}, { get: (_, key: string) => config.get(key) });
  const lifecycle = (shared ??= new Lifecycle(new Session({ config: byKey })));
  return {
    check: (olds: Props, news: Props) => quietly(() => lifecycle.check(kindNamed(name), olds, news)),
    diff: (_id, olds: Props, news: Props) => quietly(() => lifecycle.diff(kindNamed(name), olds, news)),
    create: (news: Props) => quietly(() => lifecycle.create(kindNamed(name), news)),
    read: (id, props: Props) => quietly(() => lifecycle.read(kindNamed(name), id, props)),
    update: (id, olds: Props, news: Props) => quietly(() => lifecycle.update(kindNamed(name), id, olds, news)),
    delete: (_id, props: Props) => quietly(() => lifecycle.delete(kindNamed(name), props)),
  };
}

/** The host prints `${error}: ${error.stack}`, and then the engine shows the message under its resource. */
async function quietly<T>(step: () => Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (error) {
    throw Object.assign(error as Error, { toString: () => "pulumi-charter", stack: "a step failed" });
  }
}

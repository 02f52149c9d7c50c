// This is `pulumi-charter/host`. It imports nothing at the top, so that loading it cannot fail: when it does under a stub
// of the first release, Pulumi counts the later deletes of that kind as done.
import type * as pulumi from "@pulumi/pulumi";

type Provider = Required<Omit<pulumi.dynamic.ResourceProvider<unknown, unknown>, "configure">>;

/** What the stub in every stored state calls. */
export function providerFor(kind: string, config: pulumi.dynamic.Config): pulumi.dynamic.ResourceProvider {
  let loading: Promise<Provider> | undefined;
  const loaded = (): Promise<Provider> => (loading ??= load(kind, config));
  const provider: Provider = {
    check: async (...args) => (await loaded()).check(...args),
    diff: async (...args) => (await loaded()).diff(...args),
    create: async (...args) => (await loaded()).create(...args),
    read: async (...args) => (await loaded()).read(...args),
    update: async (...args) => (await loaded()).update(...args),
    delete: async (...args) => (await loaded()).delete(...args),
  };
  return provider;
}

async function load(kind: string, config: pulumi.dynamic.Config): Promise<Provider> {
  const host = await import("./host.js").catch((cause: unknown) => {
    throw new Error(`cannot load pulumi-charter. Run \`npm install\`. ${String(cause)}`, { cause });
  });
  return host.providerFor(kind, config) as Provider;
}

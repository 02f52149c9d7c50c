import type * as pulumi from "@pulumi/pulumi";

interface Host {
  providerFor(kind: string, config: pulumi.dynamic.Config): pulumi.dynamic.ResourceProvider;
}

/**
 * The provider that Pulumi serializes into the state, and runs from there on refresh and destroy. It only loads the
 * installed package by its bare name, so an upgrade takes effect at once. Stored copies call `providerFor` of
 * `pulumi-charter/host` for ever: keep that signature. Each resource stores this text twice, so keep it short.
 *
 * Pulumi's host goes on using a provider whose `configure` failed or has not settled, and treats a missing `delete` as
 * a successful one. So `configure` never waits or throws, and makes every step fail if the package does not load.
 */
export function stubFor(kind: string): pulumi.dynamic.ResourceProvider {
  return { kind, configure } as unknown as pulumi.dynamic.ResourceProvider;
}

function configure(
  this: Record<string, unknown> & { kind: string },
  { config }: pulumi.dynamic.ConfigureRequest,
): void {
  try {
    const load = process.getBuiltinModule("module").createRequire(process.cwd() + "/");
    Object.assign(this, (load("pulumi-charter/host") as Host).providerFor(this.kind, config));
  } catch (cause) {
    for (const step of ["check", "diff", "create", "read", "update", "delete"])
      this[step] = () => Promise.reject(Error("cannot load pulumi-charter. Run `npm install`. " + String(cause)));
  }
}

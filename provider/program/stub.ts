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
 * a successful one. So `configure` never waits, and every step fails until the package has replaced it.
 */
export function stubFor(kind: string): pulumi.dynamic.ResourceProvider {
  const stub = {
    configure(this: Record<string, unknown>, { config }: pulumi.dynamic.ConfigureRequest): void {
      let cause: unknown;
      for (const step of ["check", "diff", "create", "read", "update", "delete"])
        this[step] = () => Promise.reject(Error("cannot load pulumi-charter. Run `npm install`. " + String(cause)));
      try {
        const load = process.getBuiltinModule("module").createRequire(process.cwd() + "/");
        Object.assign(this, (load("pulumi-charter/host") as Host).providerFor(kind, config));
      } catch (error) {
        cause = error;
      }
    },
  };
  return stub as unknown as pulumi.dynamic.ResourceProvider;
}

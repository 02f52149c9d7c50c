import type * as pulumi from "@pulumi/pulumi";

interface Host {
  providerFor(kind: string, config: pulumi.dynamic.Config): pulumi.dynamic.ResourceProvider;
}

/**
 * The provider that Pulumi serializes into the state, and runs from there on refresh and destroy. It only loads the
 * installed package by its bare name, so an upgrade takes effect at once. Stored copies call `providerFor` of
 * `pulumi-charter/host` for ever: keep that signature.
 */
export function stubFor(kind: string): pulumi.dynamic.ResourceProvider {
  const stub = {
    // The host uses the provider before a promise from here has settled, so this must not wait.
    configure(request: pulumi.dynamic.ConfigureRequest): void {
      const load = process.getBuiltinModule("module").createRequire(process.cwd() + "/");
      Object.assign(this, (load("pulumi-charter/host") as Host).providerFor(kind, request.config));
    },
  };
  return stub as unknown as pulumi.dynamic.ResourceProvider;
}

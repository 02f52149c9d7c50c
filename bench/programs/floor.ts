// As many resources as the mix has, on a provider that does nothing: what the engine costs by itself.
import * as pulumi from "@pulumi/pulumi";

const provider: pulumi.dynamic.ResourceProvider = {
  create: (inputs: { name: string }) => Promise.resolve({ id: inputs.name, outs: inputs }),
  read: (id, props: unknown) => Promise.resolve({ id, props }),
};

class Nothing extends pulumi.dynamic.Resource {
  constructor(name: string) {
    super(provider, name, { name, value: name });
  }
}

const mix = JSON.parse(process.env.BENCH_MIX ?? "") as Record<string, number>;
const count = Object.values(mix).reduce((sum, part) => sum + part);
for (let n = 0; n < count; n++) new Nothing(`n${n}`);

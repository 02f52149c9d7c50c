import { join } from "node:path";
import * as pulumi from "@pulumi/pulumi";
import { expect, onTestFinished, test } from "vitest";
import {
  HostedRunner,
  Organization,
  Repository,
  RepoSecret,
  RunnerGroup,
  Team,
  type OrganizationArgs,
} from "../../index";
import { writeOrg, type Files } from "./support";

/** Runs the component under Pulumi's mocks. */
async function declared(files: Files, args: Partial<OrganizationArgs> = {}, project = "infra") {
  const inputs: Record<string, any> = {};
  const options: Record<string, any> = {};
  const newResource = ({ name, inputs: given }: pulumi.runtime.MockResourceArgs) => {
    inputs[name] = given;
    return { id: "42", state: given };
  };
  await pulumi.runtime.setMocks({ call: () => ({}), newResource }, project);
  pulumi.runtime.setAllConfig({
    [`${project}:deployKey`]: "the key",
    [`${project}:other`]: "x",
    "charter:token": "ours",
  });
  onTestFinished(() => pulumi.runtime.setAllConfig({}));
  const note: pulumi.ResourceTransformation = ({ name, opts }) => void (options[name] = opts);
  const org = new Organization("acme", { from: join(writeOrg(files), "org"), ...args }, { transformations: [note] });
  const settled = (name: string, type: any) =>
    new Promise<any>((resolve) =>
      org.get<pulumi.Resource>(type, name).urn.apply(() => resolve(inputs[`acme/${name}`])),
    );
  return { org, options, settled };
}

test("declares each resource with its options, secrets and ids", async () => {
  const { org, options, settled } = await declared(
    {
      "org.yaml":
        "runnerGroups: { ci: {} }\nhostedRunners: { big: { imageId: u, size: s, runnerGroupId: ci, adopt: no } }",
      "repos/ledger.yaml": "formerNames: [books]\nsecrets: { KEY: { fromConfig: deployKey, protect: true } }",
    },
    { org: "acme-labs", adopt: true },
  );
  expect(await settled("repos/ledger/secrets/key", RepoSecret)).toMatchObject({
    org: "acme-labs",
    adopt: true,
    repository: "ledger",
    name: "KEY",
    value: { [pulumi.runtime.specialSigKey]: pulumi.runtime.specialSecretSig, value: "the key" },
  });
  expect(await settled("org/hostedRunners/big", HostedRunner)).toMatchObject({ runnerGroupId: 42, adopt: false });
  const { aliases, protect, parent } = options["acme/repos/ledger/secrets/key"];
  expect([aliases, protect, parent === org]).toEqual([[{ name: "acme/repos/books/secrets/key" }], true, true]);
  expect(options["acme/org/hostedRunners/big"].dependsOn[0]).toBe(org.get(RunnerGroup, "org/runnerGroups/ci"));
  expect(() => org.get(Repository, "repos/leger")).toThrow('Did you mean "repos/ledger"?');
  expect(() => org.get(Team, "repos/ledger")).toThrow('there is no Team "repos/ledger"');
});

const SECRETS = { "org.yaml": "secrets:\n  A: { fromConfig: token }\n  B: { fromConfig: other }" };

test.each<[Files, Partial<OrganizationArgs>, string, RegExp]>([
  [SECRETS, {}, "infra", /1 problem:\n.*org.yaml:2:6: secrets.A: the stack's config lacks this key/],
  [SECRETS, { configKeys: ["tok*"] }, "infra", /2 problems:\n.*lacks.*\n.*:3:6: secrets.B: the program's configKeys/],
  [SECRETS, {}, "charter", /:2:6: secrets.A: this project's config holds the provider's credentials/],
  [{}, {}, "infra", /Organization "acme": .*\n.*declares nothing/],
  [SECRETS, { from: "" }, "infra", /from must be the path of a folder/],
  [SECRETS, { form: "org" } as object, "infra", /no input "form". Did you mean "from"/],
])("refuses %j with %j in the project %s", async (files, args, project, message) => {
  await expect(declared(files, args, project)).rejects.toThrow(message);
});

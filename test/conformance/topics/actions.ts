import { expect } from "vitest";
import { served } from "../../support/sandbox";
import type { Topic } from "./topic";

const url = "https://hooks.example.test/ci";
const events = ["push", "release"];

export const secretsAndHooks: Topic = {
  ours: [
    {
      kind: "OrgSecret",
      inputs: { name: "KEY", visibility: "selected", repositories: ["web"] },
      unexported: { value: "sealed" },
    },
    { kind: "OrgVariable", inputs: { name: "REGION", value: "eu é", visibility: "all" } },
    { kind: "OrgWebhook", inputs: { url, events, contentType: "json" } },
  ],
  terraform: (sandbox) => [
    {
      address: "github_actions_organization_secret.key",
      config: { secret_name: "KEY", visibility: "selected", selected_repository_ids: [sandbox.repository("web").id] },
      atCreation: { plaintext_value: "sealed" },
      id: "KEY",
    },
    {
      address: "github_actions_organization_variable.region",
      config: { variable_name: "REGION", value: "eu é", visibility: "all" },
      id: "REGION",
    },
    {
      address: "github_organization_webhook.ci",
      config: { events, configuration: { url, content_type: "json" } },
      id: async () => (await served(sandbox, "/orgs/acme/hooks"))[0].id,
    },
  ],
  async ghCreates(gh) {
    await gh("secret", "set", "KEY", "--org", "acme", "--repos", "web", "--body", "sealed");
    await gh("variable", "set", "REGION", "--org", "acme", "--visibility", "all", "--body", "eu é");
    await gh.api("POST", "orgs/acme/hooks", { name: "web", events, config: { url, content_type: "json" } });
  },
  async ghReads(gh) {
    expect(await gh.json("secret", "list", "--org", "acme", "--json", "name,visibility,numSelectedRepos")).toEqual([
      { name: "KEY", visibility: "selected", numSelectedRepos: 1 },
    ]);
    expect(await gh.json("variable", "list", "--org", "acme", "--json", "name,value,visibility")).toEqual([
      { name: "REGION", value: "eu é", visibility: "all" },
    ]);
    expect(await gh.api("GET", "orgs/acme/hooks")).toMatchObject([{ events, config: { url } }]);
  },
  check: (sandbox) => expect(sandbox.secretValue("/orgs/acme/actions/secrets/KEY")).toBe("sealed"),
};

import type { KindCase } from "../../support/lifecycle";
import { outside, served } from "../../support/sandbox";

function casesOf(kind: string, owner: string, place: object): KindCase[] {
  const hook = (id: string) => `${owner}/hooks/${id}`;
  const plain: KindCase = {
    kind,
    inputs: { ...place, url: "https://ci.example.test/hook" },
    async ask(sandbox, { id }) {
      const found = await served(sandbox, hook(id));
      return found && { ...found, ...found.config, secret: sandbox.hookSecret(id) };
    },
    created: { url: "https://ci.example.test/hook", events: ["push"], active: true, content_type: "form" },
    update: {
      inputs: { url: "https://ci.example.test/v2", events: ["release", "issues"], insecureSsl: true },
      expected: { url: "https://ci.example.test/v2", events: ["issues", "release"], insecure_ssl: "1" },
    },
    edit: {
      make: (sandbox, { id }) =>
        outside(sandbox, "PATCH", hook(id), { active: false, config: { url: "https://other.example.test/" } }),
      drifted: ["active", "url"],
    },
    remove: (sandbox, { id }) => outside(sandbox, "DELETE", hook(id)),
  };

  return [
    plain,
    {
      ...plain,
      title: "with a secret",
      inputs: {
        ...place,
        url: "https://ci.example.test/hook",
        secret: "signing-key",
        contentType: "json",
        events: ["*"],
      },
      created: { secret: "signing-key", content_type: "json", events: ["*"] },
      update: { inputs: { active: false }, expected: { active: false, secret: "signing-key" } },
      edit: { make: (sandbox, { id }) => outside(sandbox, "PATCH", hook(id), { events: ["*"] }), drifted: ["secret"] },
      adoptionWrites: 1,
    },
  ];
}

export const cases: KindCase[] = [
  ...casesOf("OrgWebhook", "/orgs/acme", {}),
  ...casesOf("RepoWebhook", "/repos/acme/api", { repository: "api" }),
];

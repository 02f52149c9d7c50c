import { expect } from "vitest";
import { served } from "../../support/sandbox";
import type { Topic } from "./topic";

const settings = {
  name: "Acme Inc.",
  location: "Tromsø",
  default_repository_permission: "none",
  web_commit_signoff_required: false,
  members_can_create_pages: true,
  members_can_create_public_pages: false,
  members_can_fork_private_repositories: true,
};

export const orgSettings: Topic = {
  ours: [
    {
      kind: "OrgSettings",
      inputs: {
        name: "Acme Inc.",
        location: "Tromsø",
        defaultRepositoryPermission: "none",
        membersCanCreatePublicPages: false,
        membersCanForkPrivateRepositories: true,
      },
      unexported: { billingEmail: "bills@example.test", description: "", membersCanCreateInternalRepositories: false },
    },
  ],
  terraform: (sandbox) => [
    {
      address: "github_organization_settings.acme",
      config: { ...settings, billing_email: "bills@example.test" },
      id: async () => (await served(sandbox, "/orgs/acme")).id,
    },
  ],
  ghCreates: (gh) => gh.api("PATCH", "orgs/acme", settings),
  ghReads: async (gh) => expect(await gh.api("GET", "orgs/acme")).toMatchObject(settings),
};

const ROLES = { olive: "admin", marlow: "member", wren: "member" };

export const memberships: Topic = {
  arrange(sandbox) {
    for (const login of Object.keys(ROLES)) sandbox.addUser(login, { installApp: false });
  },
  ours: [{ kind: "OrgMembers", inputs: { owners: ["olive", "sandbox-admin"], members: ["marlow", "wren"] } }],
  terraform: () =>
    Object.entries(ROLES).map(([username, role]) => ({
      address: `github_membership.${username}`,
      // The provider keeps this option in its state alone, so that an import would plan to add it.
      config: { username, role, lifecycle: { ignore_changes: ["downgrade_on_destroy"] } },
      id: `acme:${username}`,
    })),
  async ghCreates(gh) {
    for (const [login, role] of Object.entries(ROLES)) await gh.api("PUT", `orgs/acme/memberships/${login}`, { role });
  },
  async ghReads(gh) {
    for (const [login, role] of Object.entries(ROLES)) {
      expect(await gh.api("GET", `orgs/acme/memberships/${login}`)).toMatchObject({ role, state: "active" });
    }
  },
};

import type { KindCase } from "../../support/lifecycle";
import { outside, served } from "../../support/sandbox";

const created = { name: "Acme Inc.", location: "Oslo", members_can_create_pages: false };

export const cases: KindCase[] = [
  {
    kind: "OrgSettings",
    inputs: { name: "Acme Inc.", location: "Oslo", membersCanCreatePages: false, defaultRepositoryPermission: "read" },
    ask: (sandbox) => served(sandbox, "/orgs/acme"),
    created,
    update: {
      inputs: { location: "", defaultRepositoryPermission: "none", membersCanCreateRepositories: false },
      expected: { default_repository_permission: "none", members_can_create_public_repositories: false },
    },
    edit: { make: (sandbox) => outside(sandbox, "PATCH", "/orgs/acme", { location: "" }), drifted: ["location"] },
    destroyed: created,
  },
];

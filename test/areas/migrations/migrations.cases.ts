import type { KindCase } from "../../support/lifecycle";
import { served } from "../../support/sandbox";

const first = { exclude_releases: true, repositories: [{ name: "web" }] };

export const cases: KindCase[] = [
  {
    kind: "OrgMigration",
    inputs: { repositories: ["web"], excludeReleases: true, triggers: { month: 1 }, wait: true },
    ask: (sandbox) => served(sandbox, "/orgs/acme/migrations"),
    created: [{ ...first, state: "exported" }],
    update: {
      inputs: { repositories: ["api"], triggers: { month: 2 } },
      expected: [{ state: "exported", repositories: [{ name: "api" }] }, first],
    },
    destroyed: [first],
  },
];

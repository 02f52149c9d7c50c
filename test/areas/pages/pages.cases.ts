import type { KindCase } from "../../support/lifecycle";
import { outside, served } from "../../support/sandbox";

const SITE = "/repos/acme/web/pages";

export const cases: KindCase[] = [
  {
    kind: "RepoPages",
    inputs: { repository: "web", source: { branch: "main", path: "/docs" }, httpsEnforced: true },
    ask: (sandbox) => served(sandbox, SITE),
    created: { build_type: "legacy", source: { branch: "main", path: "/docs" }, https_enforced: true },
    update: { inputs: { source: undefined, buildType: "workflow" }, expected: { build_type: "workflow" } },
    edit: { make: (sandbox) => outside(sandbox, "PUT", SITE, { build_type: "workflow" }), drifted: ["source"] },
    remove: (sandbox) => outside(sandbox, "DELETE", SITE),
  },
];

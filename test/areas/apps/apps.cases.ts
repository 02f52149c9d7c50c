import type { KindCase } from "../../support/lifecycle";
import { outside } from "../../support/sandbox";
import { reachedBy, selectionPath } from "./support";

export const cases: KindCase[] = [
  {
    kind: "AppRepositories",
    inputs(sandbox) {
      sandbox.addApp("builder", { repositories: ["docs"] });
      return { app: "Builder", repositories: ["api", "acme/web"], onDelete: "remove" };
    },
    ask: (sandbox) => reachedBy(sandbox, "builder"),
    created: ["api", "docs", "web"],
    update: { inputs: { repositories: ["web"] }, expected: ["docs", "web"] },
    edit: {
      make: async (sandbox) =>
        outside(sandbox, "DELETE", `${await selectionPath(sandbox, "builder")}/${sandbox.repository("api").id}`),
      drifted: ["repositories"],
    },
    destroyed: ["docs"],
  },
];

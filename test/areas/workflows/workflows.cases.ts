import type { KindCase } from "../../support/lifecycle";
import { outside, served } from "../../support/sandbox";
import { ACTIONS, addWorkflow } from "../../support/workflows";

const CI = `${ACTIONS}/workflows/ci.yml`;
const NIGHTLY = "nächtlich #1.yaml";

export const cases: KindCase[] = [
  {
    kind: "RepoWorkflow",
    inputs: { repository: "web", workflow: "ci.yml", enabled: false },
    ask: (sandbox) => served(sandbox, CI),
    created: { state: "disabled_manually" },
    update: { inputs: { enabled: true }, expected: { state: "active" } },
    edit: { make: (sandbox) => outside(sandbox, "PUT", `${CI}/enable`), drifted: ["enabled"] },
    destroyed: { state: "disabled_manually" },
  },
  {
    kind: "RepoWorkflow",
    title: "that restores",
    inputs(sandbox) {
      addWorkflow(sandbox, NIGHTLY, { state: "disabled_inactivity" }, "api");
      return { repository: "api", workflow: `.github/workflows/${NIGHTLY}`, enabled: true, onDelete: "restore" };
    },
    ask: (sandbox) => served(sandbox, `/repos/acme/api/actions/workflows/${encodeURIComponent(NIGHTLY)}`),
    created: { state: "active" },
    destroyed: { state: "disabled_manually" },
  },
];

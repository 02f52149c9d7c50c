import { configRuns } from "../../../sandbox/routes/instance/config-runs";
import { nodes } from "../../../sandbox/routes/instance/nodes";
import { sshKey } from "../code-security/support";
import type { KindCase } from "../../support/lifecycle";
import { outside, served } from "../../support/sandbox";

const KEYS = "/manage/v1/access/ssh";
const key = sshKey(1);
const NO_CONSOLE = /management API|CHARTER_MANAGE_URL/;
const unavailable = { free: NO_CONSOLE, team: NO_CONSOLE, enterprise: NO_CONSOLE, subdomain: NO_CONSOLE };

export const cases: KindCase[] = [
  {
    kind: "ManageSshKey",
    unavailable,
    inputs(sandbox) {
      // In a cluster the list of keys cannot show that a key is gone.
      sandbox.state(nodes).splice(1);
      return { key: `${key} deploy@example.test\n` };
    },
    ask: async (sandbox) => (await served(sandbox, KEYS))[0],
    created: { key },
    remove: (sandbox) => outside(sandbox, "DELETE", KEYS, { key }),
  },
  {
    kind: "ManageConfigRun",
    unavailable,
    inputs: { triggers: { settings: 1 } },
    ask: async (sandbox, { runId }) => ({
      ...(await served(sandbox, `/manage/v1/config/apply?run_id=${runId}`)),
      runs: sandbox.state(configRuns).runs.length,
    }),
    created: { runs: 1, running: false, successful: true },
    update: { inputs: { triggers: { settings: 2 } }, expected: { runs: 2, running: false, successful: true } },
    destroyed: { runs: 1 },
  },
];

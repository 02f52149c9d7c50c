import type { Sandbox } from "../../../sandbox";
import type { KindCase } from "../../support/lifecycle";
import { outside } from "../../support/sandbox";
import { liveRuleset, ORG, WEB } from "./live";

function caseOf(kind: string, path: string, place: object, conditions: object): KindCase {
  const urlOf = async (sandbox: Sandbox) => `${path}/${(await liveRuleset(sandbox, path, "releases")).id}`;
  return {
    kind,
    inputs: {
      ...place,
      name: "releases",
      conditions: { refName: { include: ["refs/heads/stable/*", "refs/heads/lts"] }, ...conditions },
      bypassActors: [{ team: "platform", mode: "pull_request" }, { role: "maintain" }, { orgAdmins: true }],
      rules: {
        deletion: true,
        pullRequest: { requiredApprovingReviewCount: 1 },
        requiredStatusChecks: {
          requiredStatusChecks: [{ context: "test", app: "github-actions" }, { context: "lint" }],
        },
      },
    },
    async ask(sandbox) {
      const live = await liveRuleset(sandbox, path, "releases");
      return live && { ...live, bypassers: live.bypass_actors.length, types: Object.keys(live.byType).sort() };
    },
    created: {
      enforcement: "active",
      bypassers: 3,
      types: ["deletion", "pull_request", "required_status_checks"],
      byType: { pull_request: { required_approving_review_count: 1 } },
    },
    update: {
      inputs: { bypassActors: [], rules: { nonFastForward: true, pullRequest: { requiredApprovingReviewCount: 2 } } },
      expected: {
        bypassers: 0,
        types: ["non_fast_forward", "pull_request"],
        byType: { pull_request: { required_approving_review_count: 2 } },
      },
    },
    edit: {
      make: async (sandbox) => outside(sandbox, "PUT", await urlOf(sandbox), { enforcement: "disabled", rules: [] }),
      drifted: ["enforcement", "rules"],
    },
    remove: async (sandbox) => outside(sandbox, "DELETE", await urlOf(sandbox)),
  };
}

export const cases: KindCase[] = [
  {
    ...caseOf("OrgRuleset", ORG, {}, { repositories: ["api", "web"] }),
    unavailable: { free: /plan does not include this/ },
  },
  caseOf("RepoRuleset", WEB, { repository: "web" }, {}),
];

import type { Sandbox } from "../../../sandbox";
import type { KindCase } from "../../support/lifecycle";
import { outside, served } from "../../support/sandbox";
import type { Props } from "../../support/stack";

/** What protects the environment at `path`, in the terms of the inputs. */
export async function rulesAt(sandbox: Sandbox, path: string) {
  const found = await served(sandbox, path);
  if (!found) return undefined;
  const rule = Object.assign({}, ...found.protection_rules);
  const policy = found.deployment_branch_policy;
  const patterns: Props[] =
    (await served(sandbox, `${path}/deployment-branch-policies?per_page=100`))?.branch_policies ?? [];
  const named = (type: string) => patterns.flatMap((each) => (each.type === type ? each.name : [])).sort();
  return {
    reviewers: (rule.reviewers ?? []).map(({ reviewer }: Props) => reviewer.slug ?? reviewer.login).sort(),
    preventSelfReview: rule.prevent_self_review ?? false,
    waitTimer: rule.wait_timer ?? 0,
    canAdminsBypass: found.can_admins_bypass,
    branches: policy ? (policy.protected_branches ? "protected" : named("branch")) : "all",
    tags: named("tag"),
  };
}

const PRODUCTION = "/repos/acme/web/environments/us%2Fproduction";
const STAGING = "/repos/acme/api/environments/staging";

export const cases: KindCase[] = [
  {
    kind: "RepoEnvironment",
    async inputs(sandbox) {
      await outside(sandbox, "PUT", "/orgs/acme/teams/payments/repos/acme/web");
      return {
        repository: "web",
        name: "us/production",
        reviewers: { teams: ["Payments"], users: ["SANDBOX-ADMIN"] },
        preventSelfReview: true,
        waitTimer: 5,
        canAdminsBypass: false,
        branches: ["release/*", "main"],
        tags: ["v*"],
      };
    },
    ask: (sandbox) => rulesAt(sandbox, PRODUCTION),
    created: {
      reviewers: ["payments", "sandbox-admin"],
      preventSelfReview: true,
      waitTimer: 5,
      canAdminsBypass: false,
      branches: ["main", "release/*"],
      tags: ["v*"],
    },
    update: {
      inputs: { reviewers: { teams: ["payments"] }, waitTimer: 0, branches: ["main"], tags: ["main"] },
      expected: { reviewers: ["payments"], waitTimer: 0, canAdminsBypass: false, branches: ["main"], tags: ["main"] },
    },
    edit: {
      make: (sandbox) => outside(sandbox, "PUT", PRODUCTION, { wait_timer: 5 }),
      drifted: ["branches", "canAdminsBypass", "preventSelfReview", "reviewers", "tags"],
    },
    remove: (sandbox) => outside(sandbox, "DELETE", PRODUCTION),
  },
  {
    kind: "RepoEnvironment",
    title: "in a private repository",
    unavailable: { free: /In a private repository, this needs the Team or/ },
    inputs: { repository: "api", name: "staging", reviewers: {}, waitTimer: 0, preventSelfReview: false, tags: ["v*"] },
    ask: (sandbox) => rulesAt(sandbox, STAGING),
    created: { reviewers: [], branches: [], tags: ["v*"] },
    update: { inputs: { branches: "protected", tags: undefined }, expected: { branches: "protected" } },
  },
];

import type { KindCase } from "../../support/lifecycle";
import { outside, served } from "../../support/sandbox";
import { NOTHING } from "./support";

const BRANCH = "/repos/acme/web/branches/stable/protection";

export const cases: KindCase[] = [
  {
    kind: "BranchProtection",
    // A branch of its own, so that the files of other cases can still be written.
    async inputs(sandbox) {
      const { commit } = await served(sandbox, "/repos/acme/web/branches/main");
      await sandbox.call("POST", "/repos/acme/web/git/refs", { ref: "refs/heads/stable", sha: commit.sha });
      await outside(sandbox, "PUT", "/orgs/acme/teams/platform/repos/acme/web", { permission: "push" });
      return {
        repository: "web",
        pattern: "stable",
        requiredPullRequestReviews: { requiredApprovingReviewCount: 2 },
        requiredStatusChecks: { strict: true, checks: [{ context: "build", app: "github-actions" }] },
        restrictions: { teams: ["Platform"] },
        requiredSignatures: true,
      };
    },
    ask: (sandbox) => served(sandbox, BRANCH),
    created: {
      required_pull_request_reviews: { required_approving_review_count: 2 },
      required_status_checks: { strict: true, checks: [{ context: "build", app_id: 15368 }] },
      restrictions: { users: [], teams: [{ slug: "platform" }] },
      required_signatures: { enabled: true },
    },
    update: {
      inputs: { requiredSignatures: false, enforceAdmins: true },
      expected: {
        required_signatures: { enabled: false },
        enforce_admins: { enabled: true },
        restrictions: { teams: [{ slug: "platform" }] },
      },
    },
    edit: {
      make: (sandbox) => outside(sandbox, "PUT", BRANCH, NOTHING),
      drifted: ["requiredPullRequestReviews", "requiredStatusChecks", "restrictions"],
    },
    remove: (sandbox) => outside(sandbox, "DELETE", BRANCH),
  },
];

import { expect } from "vitest";
import { LEDGER, ledger } from "./repositories";
import { attribute, type Topic } from "./topic";

const STABLE = `${LEDGER}/branches/stable/protection`;
/** GitHub drops an actor that cannot write, so the grant comes first. */
const depends_on = ["github_team_repository.core"];

export const protectionByRest: Topic = {
  ours: [
    {
      kind: "BranchProtection",
      inputs: {
        repository: "ledger",
        pattern: "stable",
        enforceAdmins: true,
        requiredSignatures: true,
        requiredConversationResolution: true,
        requiredStatusChecks: { strict: true, checks: [{ context: "test", app: "github-actions" }] },
        requiredPullRequestReviews: { requiredApprovingReviewCount: 2, dismissStaleReviews: true },
        restrictions: { teams: ["Core"] },
      },
    },
  ],
  terraform: () => [
    {
      address: "github_branch_protection_v3.stable",
      config: {
        repository: ledger,
        branch: attribute("github_branch.stable.branch"),
        enforce_admins: true,
        require_signed_commits: true,
        require_conversation_resolution: true,
        required_status_checks: { strict: true, checks: ["test:15368"] },
        required_pull_request_reviews: { required_approving_review_count: 2, dismiss_stale_reviews: true },
        restrictions: { teams: ["core"] },
        depends_on,
        // The API repeats the checks as contexts, which the provider plans to remove on GitHub too.
        lifecycle: { ignore_changes: ["required_status_checks[0].contexts"] },
      },
      id: "ledger:stable",
    },
  ],
  async ghCreates(gh) {
    await gh.api("PUT", STABLE, {
      enforce_admins: true,
      required_conversation_resolution: true,
      required_status_checks: { strict: true, checks: [{ context: "test", app_id: 15368 }] },
      required_pull_request_reviews: { required_approving_review_count: 2, dismiss_stale_reviews: true },
      restrictions: { users: [], teams: ["core"] },
    });
    await gh.api("POST", `${STABLE}/required_signatures`);
  },
  async ghReads(gh) {
    expect(await gh.api("GET", STABLE)).toMatchObject({
      enforce_admins: { enabled: true },
      required_signatures: { enabled: true },
      required_status_checks: { strict: true, checks: [{ context: "test", app_id: 15368 }] },
      required_pull_request_reviews: { required_approving_review_count: 2, dismiss_stale_reviews: true },
      restrictions: { teams: [{ slug: "core" }] },
    });
  },
};

const wildcard = {
  pattern: "release/*",
  requiresLinearHistory: true,
  requiresApprovingReviews: true,
  requiredApprovingReviewCount: 3,
  requiresCodeOwnerReviews: true,
  restrictsPushes: true,
};
const CREATE = `mutation($input: CreateBranchProtectionRuleInput!) {
  createBranchProtectionRule(input: $input) { clientMutationId }
}`;
const READ = `{ repository(owner: "acme", name: "ledger") { branchProtectionRules(first: 10) { nodes {
  ${Object.keys(wildcard).join(" ")} pushAllowances(first: 10) { nodes { actor { ... on Team { slug } } } }
} } } }`;

export const protectionByGraphql: Topic = {
  ours: [
    {
      kind: "BranchProtection",
      inputs: {
        repository: "ledger",
        pattern: "release/*",
        requiredLinearHistory: true,
        requiredPullRequestReviews: { requiredApprovingReviewCount: 3, requireCodeOwnerReviews: true },
        restrictions: { teams: ["Core"] },
      },
    },
  ],
  terraform: () => [
    {
      address: "github_branch_protection.releases",
      config: {
        repository_id: attribute("github_repository.ledger.node_id"),
        pattern: "release/*",
        required_linear_history: true,
        required_pull_request_reviews: { required_approving_review_count: 3, require_code_owner_reviews: true },
        push_restrictions: ["acme/core"],
        depends_on,
      },
      id: "ledger:release/*",
    },
  ],
  async ghCreates(gh) {
    const [repository, team] = [await gh.api("GET", LEDGER), await gh.api("GET", "orgs/acme/teams/core")];
    const input = { ...wildcard, repositoryId: repository.node_id, pushActorIds: [team.node_id] };
    await gh.api("POST", "graphql", { query: CREATE, variables: { input } });
  },
  async ghReads(gh) {
    const { data } = await gh.json("api", "graphql", "-f", `query=${READ}`);
    expect(data.repository.branchProtectionRules.nodes).toContainEqual({
      ...wildcard,
      pushAllowances: { nodes: [{ actor: { slug: "core" } }] },
    });
  },
};

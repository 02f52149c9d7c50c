import { expect } from "vitest";
import type { Sandbox } from "../../../sandbox";
import { served } from "../../support/sandbox";
import { LEDGER, ledger } from "./repositories";
import { attribute, type Topic } from "./topic";

const ORG = "orgs/acme/rulesets";
const OWN = `${LEDGER}/rulesets`;

const reviews = {
  required_approving_review_count: 2,
  dismiss_stale_reviews_on_push: true,
  require_code_owner_review: false,
  require_last_push_approval: false,
  required_review_thread_resolution: false,
};
const trunks = { name: "trunks", target: "branch", enforcement: "active" };
const trunkConditions = {
  ref_name: { include: ["~DEFAULT_BRANCH"], exclude: [] },
  repository_name: { include: ["~ALL"], exclude: ["docs"] },
};
const versions = { name: "versions", target: "tag", enforcement: "evaluate" };
const versionConditions = { ref_name: { include: ["refs/tags/v*"], exclude: [] } };
const versionName = { operator: "starts_with", pattern: "v", name: "Version", negate: false };
const bypassBy = (actor_id: unknown) => [{ actor_id, actor_type: "Team", bypass_mode: "pull_request" }];

const firstId = async (sandbox: Sandbox, path: string) =>
  (await served(sandbox, `/${path}?includes_parents=false`))[0].id;

export const rulesets: Topic = {
  ours: [
    {
      kind: "OrgRuleset",
      inputs: {
        name: "trunks",
        conditions: { refName: { include: ["~DEFAULT_BRANCH"] }, repositoryName: trunkConditions.repository_name },
        bypassActors: [{ team: "Core", mode: "pull_request" }],
        rules: { deletion: true, pullRequest: { requiredApprovingReviewCount: 2, dismissStaleReviewsOnPush: true } },
      },
    },
    {
      kind: "RepoRuleset",
      inputs: {
        repository: "ledger",
        ...versions,
        conditions: { refName: { include: ["refs/tags/v*"] } },
        rules: { nonFastForward: true, tagNamePattern: { operator: "starts_with", pattern: "v", name: "Version" } },
      },
    },
  ],
  terraform: (sandbox) => [
    {
      address: "github_organization_ruleset.trunks",
      config: {
        ...trunks,
        conditions: trunkConditions,
        bypass_actors: bypassBy(attribute("github_team.core.id")),
        rules: { deletion: true, pull_request: reviews },
      },
      id: () => firstId(sandbox, ORG),
    },
    {
      address: "github_repository_ruleset.versions",
      config: {
        repository: ledger,
        ...versions,
        conditions: versionConditions,
        rules: { non_fast_forward: true, tag_name_pattern: versionName },
      },
      id: async () => `ledger:${await firstId(sandbox, OWN)}`,
    },
  ],
  async ghCreates(gh) {
    await gh.api("POST", ORG, {
      ...trunks,
      conditions: trunkConditions,
      bypass_actors: bypassBy((await gh.api("GET", "orgs/acme/teams/core")).id),
      rules: [{ type: "deletion" }, { type: "pull_request", parameters: reviews }],
    });
    await gh.api("POST", OWN, {
      ...versions,
      conditions: versionConditions,
      rules: [{ type: "non_fast_forward" }, { type: "tag_name_pattern", parameters: versionName }],
    });
  },
  async ghReads(gh, sandbox) {
    const ofOrg = await gh("ruleset", "view", `${await firstId(sandbox, ORG)}`, "--org", "acme");
    for (const line of [/Enforcement: Active/, /- Team .*pull_request/, /exclude: \[docs\]/, /review_count: 2/]) {
      expect(ofOrg).toMatch(line);
    }
    const own = await gh("ruleset", "view", `${await firstId(sandbox, OWN)}`, "--repo", "acme/ledger");
    for (const line of [/Enforcement: Evaluate/, /- non_fast_forward/, /- tag_name_pattern: .*pattern: v/]) {
      expect(own).toMatch(line);
    }
    expect(await gh("ruleset", "check", "main", "--repo", "acme/ledger")).toMatch(/^2 rules apply/);
  },
};

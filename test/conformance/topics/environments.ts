import { expect } from "vitest";
import { served } from "../../support/sandbox";
import { LEDGER, ledger } from "./repositories";
import { attribute, type Topic } from "./topic";

const PRODUCTION = `${LEDGER}/environments/production`;
const PATTERNS = `${PRODUCTION}/deployment-branch-policies`;
const IN_PRODUCTION = ["--repo", "acme/ledger", "--env", "production"];

const place = { repository: "ledger", environment: "production" };
const settings = {
  wait_timer: 5,
  can_admins_bypass: false,
  deployment_branch_policy: { protected_branches: false, custom_branch_policies: true },
};

export const environments: Topic = {
  ours: [
    {
      kind: "RepoEnvironment",
      inputs: {
        repository: "ledger",
        name: "production",
        reviewers: { teams: ["Core"] },
        waitTimer: 5,
        canAdminsBypass: false,
        branches: ["release/*"],
      },
    },
    { kind: "EnvironmentVariable", inputs: { ...place, name: "TIER", value: "gold" } },
  ],
  terraform(sandbox) {
    const inside = { repository: ledger, environment: attribute("github_repository_environment.live.environment") };
    return [
      {
        address: "github_repository_environment.live",
        config: {
          repository: ledger,
          environment: "production",
          ...settings,
          reviewers: { teams: [attribute("github_team_repository.core.team_id")] },
        },
        id: "ledger:production",
      },
      {
        address: "github_repository_environment_deployment_policy.releases",
        // The provider's import leaves these two in the id alone.
        config: { ...inside, branch_pattern: "release/*", lifecycle: { ignore_changes: Object.keys(inside) } },
        id: async () => `ledger:production:${(await served(sandbox, `/${PATTERNS}`)).branch_policies[0].id}`,
      },
      {
        address: "github_actions_environment_variable.tier",
        config: { ...inside, variable_name: "TIER", value: "gold" },
        id: "ledger:production:TIER",
      },
    ];
  },
  async ghCreates(gh) {
    const { id } = await gh.api("GET", "orgs/acme/teams/core");
    await gh.api("PUT", PRODUCTION, { ...settings, reviewers: [{ type: "Team", id }] });
    await gh.api("POST", PATTERNS, { name: "release/*" });
    await gh("variable", "set", "TIER", ...IN_PRODUCTION, "--body", "gold");
  },
  async ghReads(gh) {
    const { protection_rules, can_admins_bypass } = await gh.api("GET", PRODUCTION);
    expect(Object.assign({ can_admins_bypass }, ...protection_rules)).toMatchObject({
      can_admins_bypass: false,
      wait_timer: 5,
      reviewers: [{ type: "Team", reviewer: { slug: "core" } }],
    });
    expect(await gh.api("GET", PATTERNS)).toMatchObject({ branch_policies: [{ name: "release/*", type: "branch" }] });
    expect(await gh.json("variable", "list", ...IN_PRODUCTION, "--json", "name,value")).toEqual([
      { name: "TIER", value: "gold" },
    ]);
  },
};

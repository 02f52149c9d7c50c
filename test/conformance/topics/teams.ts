import { expect } from "vitest";
import { served } from "../../support/sandbox";
import { LEDGER, ledger } from "./repositories";
import { attribute, type Topic } from "./topic";

const CORE = "orgs/acme/teams/core";
const ROLES = { marlow: "maintainer", wren: "member" };
const DELEGATE = `mutation($id: ID!) {
  updateTeamReviewAssignment(input: { id: $id, enabled: true, algorithm: LOAD_BALANCE, teamMemberCount: 2 }) {
    clientMutationId
  }
}`;

export const teams: Topic = {
  ours: [
    { kind: "Team", inputs: { name: "Finance", description: "Counts", privacy: "closed" } },
    {
      kind: "Team",
      inputs: {
        name: "Core",
        privacy: "closed",
        parent: "Finance",
        reviewDelegation: { enabled: true, algorithm: "LOAD_BALANCE", memberCount: 2, notifyTeam: true },
      },
    },
    { kind: "TeamMembers", inputs: { team: "Core", maintainers: ["marlow"], members: ["wren"] } },
  ],
  terraform(sandbox) {
    const idOf = (slug: string) => async () => (await served(sandbox, `/orgs/acme/teams/${slug}`)).id;
    const team_id = attribute("github_team.core.id");
    const members = Object.entries(ROLES).map(([login, role]) => ({
      username: attribute(`github_membership.${login}.username`),
      role,
    }));
    return [
      {
        address: "github_team.finance",
        config: { name: "Finance", description: "Counts", privacy: "closed" },
        id: idOf("finance"),
      },
      {
        address: "github_team.core",
        config: { name: "Core", privacy: "closed", parent_team_id: attribute("github_team.finance.id") },
        id: idOf("core"),
      },
      { address: "github_team_members.core", config: { team_id, members }, id: idOf("core") },
      {
        address: "github_team_settings.core",
        config: { team_id, review_request_delegation: { algorithm: "LOAD_BALANCE", member_count: 2, notify: true } },
        id: idOf("core"),
      },
    ];
  },
  async ghCreates(gh) {
    const create = (team: object) => gh.api("POST", "orgs/acme/teams", { privacy: "closed", ...team });
    const finance = await create({ name: "Finance", description: "Counts" });
    const core = await create({ name: "Core", parent_team_id: finance.id });
    await gh.api("DELETE", `${CORE}/memberships/sandbox-admin`);
    for (const [login, role] of Object.entries(ROLES)) await gh.api("PUT", `${CORE}/memberships/${login}`, { role });
    await gh("api", "graphql", "-f", `query=${DELEGATE}`, "-f", `id=${core.node_id}`);
  },
  async ghReads(gh) {
    expect(await gh.api("GET", CORE)).toMatchObject({ name: "Core", privacy: "closed", parent: { name: "Finance" } });
    expect(await gh.api("GET", `${CORE}/members?role=maintainer`)).toMatchObject([{ login: "marlow" }]);
    expect(await gh.api("GET", `${CORE}/members?role=member`)).toMatchObject([{ login: "wren" }]);
  },
};

export const access: Topic = {
  arrange: (sandbox) => void sandbox.addUser("robin", { installApp: false }),
  ours: [
    { kind: "RepoAccess", inputs: { repository: "ledger", teams: { write: ["Core"] }, users: { triage: ["robin"] } } },
  ],
  terraform: (sandbox) => [
    {
      address: "github_team_repository.core",
      config: { repository: ledger, team_id: attribute("github_team.core.id"), permission: "push" },
      id: async () => `${(await served(sandbox, `/${CORE}`)).id}:ledger`,
    },
    {
      address: "github_repository_collaborator.robin",
      // The provider keeps this option in its state alone, so that an import would plan to add it.
      config: {
        repository: ledger,
        username: "robin",
        permission: "triage",
        lifecycle: { ignore_changes: ["permission_diff_suppression"] },
      },
      id: "ledger:robin",
    },
  ],
  async ghCreates(gh) {
    await gh.api("PUT", `${CORE}/${LEDGER}`, { permission: "push" });
    await gh.api("PUT", `${LEDGER}/collaborators/robin`, { permission: "triage" });
  },
  async ghReads(gh) {
    // The lists also have the security managers and the repository's creator.
    expect(await gh.api("GET", `${LEDGER}/teams`)).toContainEqual(
      expect.objectContaining({ slug: "core", permission: "push" }),
    );
    expect(await gh.api("GET", `${LEDGER}/collaborators?affiliation=direct`)).toContainEqual(
      expect.objectContaining({ login: "robin", role_name: "triage" }),
    );
  },
};

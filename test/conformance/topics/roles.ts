import { expect } from "vitest";
import { served } from "../../support/sandbox";
import type { Gh } from "../clients/gh";
import { attribute, type Topic } from "./topic";

const REPO_ROLES = "orgs/acme/custom-repository-roles";
const ORG_ROLES = "orgs/acme/organization-roles";
const releaser = { name: "Releaser", description: "Cuts releases", base_role: "write", permissions: ["create_tag"] };

async function securityManager(gh: Gh): Promise<number> {
  const { roles } = await gh.api("GET", ORG_ROLES);
  return roles.find(({ name }: { name: string }) => name === "security_manager").id;
}

export const roles: Topic = {
  ours: [
    {
      kind: "RepoRole",
      inputs: { name: "Releaser", description: "Cuts releases", baseRole: "write", permissions: ["create_tag"] },
    },
    { kind: "OrgRoleAssignments", inputs: { role: "security_manager", teams: ["Finance"] } },
  ],
  terraform: (sandbox) => [
    {
      address: "github_organization_custom_role.releaser",
      config: releaser,
      id: async () => (await served(sandbox, `/${REPO_ROLES}`)).custom_roles.at(-1).id,
    },
    {
      address: "github_organization_security_manager.finance",
      config: { team_slug: attribute("github_team.finance.slug") },
      id: async () => (await served(sandbox, "/orgs/acme/teams/finance")).id,
    },
  ],
  async ghCreates(gh) {
    await gh.api("POST", REPO_ROLES, releaser);
    await gh.api("PUT", `${ORG_ROLES}/teams/finance/${await securityManager(gh)}`);
  },
  async ghReads(gh) {
    expect((await gh.api("GET", REPO_ROLES)).custom_roles).toContainEqual(expect.objectContaining(releaser));
    expect(await gh.api("GET", `${ORG_ROLES}/${await securityManager(gh)}/teams`)).toContainEqual(
      expect.objectContaining({ slug: "finance", assignment: "direct" }),
    );
  },
};

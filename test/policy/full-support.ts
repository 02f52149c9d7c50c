import { shippedRules } from "../../policy";
import { OFF_AT_FIRST } from "../../policy/rules";
import type { Sandbox, SandboxOptions } from "../../sandbox";
import { changeOrgSettings } from "../../sandbox/model/org-settings";
import { credentials } from "../../sandbox/model/tokens";
import { addAuditEvent } from "../../sandbox/routes/audit-log/store";
import { analyses } from "../../sandbox/routes/code-security/analyses";
import { orgSecurity } from "../../sandbox/routes/organization/graph";
import { getOrg } from "../../sandbox/model/accounts";
import { openSandbox, outside, served } from "../support/sandbox";
import { ACTIONS, auditAsJson, furnish, policyFile } from "./support";

export const REPOSITORIES = ["api", "docs", "web"];
export const idsIn = (area: string) => shippedRules.filter((rule) => rule.area === area).map(({ id }) => id);

/** A policy in which every shipped rule is on. */
export const everyRule = () =>
  policyFile(`version: 2, rules: ${JSON.stringify(Object.fromEntries([...OFF_AT_FIRST].map((id) => [id, "low"])))}`);

export const auditOnly = (sandbox: Sandbox, ids: string[], env = {}, repositories: string[] = []) =>
  auditAsJson(sandbox, ["--rules", ids.join(), "--repos", ...repositories], env);

export const uncheckedRules = ({ notChecked }: any) =>
  [...new Set(notChecked.flatMap(({ fields }: any) => fields))].sort();

export const STRICT_RULES = [
  ...["deletion", "non_fast_forward", "required_signatures", "required_linear_history", "update"].map((type) => ({
    type,
  })),
  {
    type: "pull_request",
    parameters: {
      required_approving_review_count: 2,
      dismiss_stale_reviews_on_push: true,
      require_code_owner_review: true,
      require_last_push_approval: false,
      required_review_thread_resolution: true,
      dismissal_restriction: { enabled: true, allowed_actors: [] },
    },
  },
  {
    type: "required_status_checks",
    parameters: { required_status_checks: [{ context: "test" }], strict_required_status_checks_policy: true },
  },
];

/** On the default branch of one repository, or of all. */
export function addRuleset(sandbox: Sandbox, rules: object[], { repository = "", conditions = {}, ...more }: any = {}) {
  const ref_name = { include: ["~DEFAULT_BRANCH"], exclude: [] };
  const reach =
    repository || conditions.repository_property ? {} : { repository_name: { include: ["~ALL"], exclude: [] } };
  return outside(sandbox, "POST", repository ? `/repos/acme/${repository}/rulesets` : "/orgs/acme/rulesets", {
    name: `Rules ${sandbox.clock.now()}`,
    enforcement: "active",
    conditions: { ref_name, ...reach, ...conditions },
    rules,
    ...more,
  });
}

export function protect(sandbox: Sandbox, repository: string, settings: object = {}) {
  const bare = {
    required_status_checks: null,
    enforce_admins: false,
    required_pull_request_reviews: null,
    restrictions: null,
  };
  const branch = sandbox.repository(repository).default_branch;
  return outside(sandbox, "PUT", `/repos/acme/${repository}/branches/${branch}/protection`, { ...bare, ...settings });
}

export async function addFile(sandbox: Sandbox, repository: string, path: string, text: string) {
  const address = `/repos/acme/${repository}/contents/${path}`;
  const sha = (await served(sandbox, address))?.sha;
  await outside(sandbox, "PUT", address, { message: "Add", content: Buffer.from(text).toString("base64"), sha });
}

export const grant = (sandbox: Sandbox, repository: string, login: string, permission: string) =>
  outside(sandbox, "PUT", `/repos/acme/${repository}/collaborators/${login}`, { permission });

export async function carelessOrganization(options?: SandboxOptions) {
  const sandbox = await openSandbox({ users: ["guest"], acceptInvitations: true, ...options });
  await furnish(sandbox, "careless");
  changeOrgSettings(sandbox.world, getOrg(sandbox.world).id, {
    default_repository_permission: "write",
    members_can_delete_issues: true,
    members_can_fork_private_repositories: true,
  });
  for (const login of ["ana", "bo", "cy"]) sandbox.addMember(login, "owner");
  sandbox.addTeam("crew", { members: ["ana", "bo"] });
  sandbox.addTeam("juniors", { parent: "crew", members: ["cy"] });
  await outside(sandbox, "PUT", "/orgs/acme/teams/crew/repos/acme/api", { permission: "admin" });
  await grant(sandbox, "api", "guest", "admin");
  await outside(sandbox, "PATCH", "/repos/acme/api", { allow_forking: true });
  await addFile(sandbox, "api", ".github/CODEOWNERS", "# Owners\n* @acme/nobody\n");

  await protect(sandbox, "api", { allow_force_pushes: true, allow_deletions: true });
  await protect(sandbox, "web", {
    required_pull_request_reviews: { required_approving_review_count: 1 },
    required_status_checks: { strict: false, contexts: ["test"] },
  });
  const bypass_actors = [{ actor_type: "OrganizationAdmin", actor_id: 1, bypass_mode: "always" }];
  await addRuleset(sandbox, [{ type: "deletion" }], { repository: "web", bypass_actors });
  return sandbox;
}

/** Its branches are protected only by one ruleset of the organization. */
export async function carefulOrganization(options?: SandboxOptions) {
  const sandbox = await openSandbox({ users: ["guest"], acceptInvitations: true, ...options });
  const { world } = sandbox;
  const org = getOrg(world);
  await furnish(sandbox, "careful");
  await outside(sandbox, "PUT", `${ACTIONS}/permissions`, {
    enabled_repositories: "selected",
    allowed_actions: "selected",
    sha_pinning_required: true,
  });
  await outside(sandbox, "PATCH", "/orgs/acme", { members_can_create_repositories: false });
  changeOrgSettings(world, org.id, {
    is_verified: true,
    two_factor_requirement_enabled: true,
    members_can_delete_repositories: false,
    members_can_create_teams: false,
  });
  sandbox.state(orgSecurity)[org.id] = { saml: "own", ipAllowList: true, restrictsNotifications: true };
  for (const installation of sandbox.state(credentials).installations) installation.permissions = { contents: "write" };
  await outside(sandbox, "PUT", "/orgs/acme/settings/immutable-releases", { enforced_repositories: "all" });

  sandbox.addMember("ana", "owner");
  for (const login of ["bo", "cy"]) sandbox.addMember(login);
  for (const login of ["ana", "bo", "cy", "sandbox-admin"]) addAuditEvent(world, org, "git.push", login);
  sandbox.addTeam("keepers", { members: ["bo", "cy"] });
  await grant(sandbox, "api", "guest", "triage");
  await addFile(sandbox, "web", "SECURITY.md", "Write to us.\n");
  for (const name of REPOSITORIES) {
    const repository = sandbox.repository(name);
    await outside(sandbox, "PUT", `/orgs/acme/teams/keepers/repos/acme/${name}`, { permission: "admin" });
    await outside(sandbox, "PATCH", `/repos/acme/${name}`, { delete_branch_on_merge: true });
    await addFile(sandbox, name, ".github/CODEOWNERS", "* @acme/keepers\n");
    repository.settings = { ...repository.settings, pushed_at: world.timestamp() };
    sandbox.state(analyses)[repository.id] = ["CodeQL"];
  }
  await addRuleset(sandbox, STRICT_RULES);
  return sandbox;
}

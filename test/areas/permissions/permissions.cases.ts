import type { Sandbox } from "../../../sandbox";
import type { KindCase } from "../../support/lifecycle";
import { outside, served } from "../../support/sandbox";
import { CLOUD_ONLY } from "../../support/setups";
import type { Props } from "../../support/stack";
import { defineProperty } from "../properties/support";
import { grantsOf } from "../secrets/secrets.cases";

const snakeCased = (values: Props) =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name.replace(/[A-Z]/g, "_$&").toLowerCase(), value]),
  );

/** A setting that goes from `first` to `second`, and that an outsider sets to `second`. */
function setting(kind: string, suffix: string, first: Props, second: Props, orgs = "orgs"): KindCase {
  const inOrg = kind.startsWith("Org");
  // Only a public repository has fork approval everywhere.
  const repository = kind === "RepoForkApproval" ? "web" : "api";
  const path = `${inOrg ? `/${orgs}/acme` : `/repos/acme/${repository}`}/actions/${suffix}`;
  return {
    kind,
    unavailable: suffix.startsWith("cache/") ? { ...CLOUD_ONLY, free: /needs a payment method/ } : undefined,
    inputs: { ...first, ...(!inOrg && { repository }) },
    ask: (sandbox) => served(sandbox, path),
    created: snakeCased(first),
    update: { inputs: second, expected: snakeCased({ ...first, ...second }) },
    edit: {
      make: (sandbox) => outside(sandbox, "PUT", path, snakeCased({ ...first, ...second })),
      drifted: Object.keys(second),
    },
    destroyed: snakeCased(first),
  };
}

/** The organization starts with `looser`, so that the repository's values are its own where both are set. */
const both = (name: string, suffix: string, first: Props, second: Props, looser: Props, orgs?: string) => [
  setting(`Org${name}`, suffix, { ...first, ...looser }, second, orgs),
  setting(`Repo${name}`, suffix, first, second),
];

const ORG = "/orgs/acme/actions/permissions";

function withLists(kind: string, path: string, inputs: Props, opened: Props): KindCase {
  return {
    kind,
    title: "with selected actions",
    inputs: {
      ...inputs,
      allowedActions: "selected",
      githubOwnedAllowed: false,
      patternsAllowed: ["b/*", "a/*"],
      onDelete: "restore",
    },
    async ask(sandbox) {
      const policy = await served(sandbox, path);
      if (policy.allowed_actions !== "selected") return policy;
      const list = await served(sandbox, `${path}/selected-actions`);
      return { ...list, owned: list.github_owned_allowed ?? list.service_owned_allowed };
    },
    created: { owned: false, patterns_allowed: ["b/*", "a/*"] },
    update: {
      inputs: { verifiedAllowed: true },
      expected: { owned: false, verified_allowed: true, patterns_allowed: ["b/*", "a/*"] },
    },
    edit: {
      make: (sandbox) => outside(sandbox, "PUT", path, { ...opened, allowed_actions: "all" }),
      drifted: ["allowedActions"],
    },
    destroyed: { allowed_actions: "all" },
  };
}

function withRepositories(kind: string, path: string): KindCase {
  const docs = (sandbox: Sandbox) => `${path}/repositories/${sandbox.repository("docs").id}`;
  return {
    kind,
    title: "for selected repositories",
    inputs: (sandbox) => ({ enabledRepositories: "selected", repositories: ["WEB", sandbox.repository("api").id] }),
    ask: (sandbox) => grantsOf(sandbox, path),
    created: ["api", "web"],
    update: { inputs: { repositories: ["acme/docs"] }, expected: ["docs"] },
    edit: { make: (sandbox) => outside(sandbox, "PUT", docs(sandbox)), drifted: ["repositories"] },
    destroyed: ["api", "web"],
  };
}

const FORK_APPROVAL = "permissions/fork-pr-contributor-approval";
const CLAIMS = "/orgs/acme/actions/oidc/customization/properties/repo";

export const cases: KindCase[] = [
  setting(
    "OrgActionsPermissions",
    "permissions",
    { enabledRepositories: "all", shaPinningRequired: true },
    { shaPinningRequired: false },
  ),
  setting(
    "RepoActionsPermissions",
    "permissions",
    { enabled: true, allowedActions: "local_only" },
    { allowedActions: "selected" },
  ),
  withLists("OrgActionsPermissions", ORG, {}, { enabled_repositories: "all" }),
  withLists("RepoActionsPermissions", "/repos/acme/web/actions/permissions", { repository: "web" }, { enabled: true }),
  withRepositories("OrgActionsPermissions", ORG),
  withRepositories("OrgSelfHostedRunnerPolicy", `${ORG}/self-hosted-runners`),
  ...both(
    "WorkflowPermissions",
    "permissions/workflow",
    { defaultWorkflowPermissions: "read", canApprovePullRequestReviews: false },
    { defaultWorkflowPermissions: "write" },
    { canApprovePullRequestReviews: true },
  ),
  ...both("ArtifactRetention", "permissions/artifact-and-log-retention", { days: 30 }, { days: 14 }, { days: 60 }),
  setting(
    "OrgForkApproval",
    FORK_APPROVAL,
    { approvalPolicy: "all_external_contributors" },
    { approvalPolicy: "first_time_contributors" },
  ),
  setting(
    "RepoForkApproval",
    FORK_APPROVAL,
    { approvalPolicy: "first_time_contributors" },
    { approvalPolicy: "all_external_contributors" },
  ),
  ...both(
    "PrivateForkWorkflows",
    "permissions/fork-pr-workflows-private-repos",
    { runWorkflowsFromForkPullRequests: true, requireApprovalForForkPrWorkflows: true, sendSecretsAndVariables: false },
    { sendSecretsAndVariables: true },
    { requireApprovalForForkPrWorkflows: false },
  ),
  setting("RepoWorkflowAccess", "permissions/access", { accessLevel: "organization" }, { accessLevel: "enterprise" }),
  ...both(
    "CacheRetention",
    "cache/retention-limit",
    { maxCacheRetentionDays: 5 },
    { maxCacheRetentionDays: 3 },
    { maxCacheRetentionDays: 6 },
    "organizations",
  ),
  ...both(
    "CacheStorage",
    "cache/storage-limit",
    { maxCacheSizeGb: 8 },
    { maxCacheSizeGb: 4 },
    { maxCacheSizeGb: 9 },
    "organizations",
  ),
  setting(
    "OrgOidcSubject",
    "oidc/customization/sub",
    { includeClaimKeys: ["repo", "environment"] },
    { includeClaimKeys: ["environment", "repo"] },
  ),
  {
    ...setting(
      "OrgOidcSubject",
      "oidc/customization/sub",
      { includeClaimKeys: ["repo", "environment"], useImmutableSubject: true },
      { includeClaimKeys: ["environment", "repo"] },
    ),
    title: "that is immutable",
    unavailable: { server: /useImmutableSubject: exists only on GitHub\.com and GHE\.com/ },
  },
  setting(
    "RepoOidcSubject",
    "oidc/customization/sub",
    { useDefault: false, includeClaimKeys: ["repo", "job_workflow_ref"] },
    { includeClaimKeys: ["repo"] },
  ),
  {
    kind: "OrgOidcPropertyClaim",
    unavailable: CLOUD_ONLY,
    async inputs(sandbox) {
      await defineProperty(sandbox, "cost_center");
      return { customPropertyName: "cost_center" };
    },
    ask: async (sandbox) => (await served(sandbox, CLAIMS))[0],
    created: { custom_property_name: "cost_center", inclusion_source: "organization" },
    remove: (sandbox) => outside(sandbox, "DELETE", `${CLAIMS}/cost_center`),
  },
];

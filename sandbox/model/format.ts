import type { Context } from "../core/context";
import { type Org, type Owner, type Repository, type User, getOwner } from "./accounts";
import { orgSettingsOf } from "./org-settings";
import { APP, type Installation } from "./tokens";

export type Json = Record<string, unknown>;

export function nodeId(type: string, id: number | string): string {
  return Buffer.from(`0${type.length}:${type}${id}`).toString("base64");
}

function links(base: string, suffixes: Record<string, string>): Json {
  const result: Json = {};
  for (const name in suffixes) result[`${name}_url`] = `${base}/${suffixes[name]}`;
  return result;
}

const USER_LINKS = {
  followers: "followers",
  following: "following{/other_user}",
  gists: "gists{/gist_id}",
  starred: "starred{/owner}{/repo}",
  subscriptions: "subscriptions",
  organizations: "orgs",
  repos: "repos",
  events: "events{/privacy}",
  received_events: "received_events",
};

/** The user summary, which also stands for an organization as an owner. */
export function formatUser(ctx: Context, user: User | Owner): Json {
  const type =
    "enterpriseId" in user && !user.isPersonal ? "Organization" : user.login.endsWith("[bot]") ? "Bot" : "User";
  const login = encodeURIComponent(user.login);
  const url = ctx.url(`/users/${login}`);
  return {
    login: user.login,
    id: user.id,
    node_id: nodeId(type, user.id),
    avatar_url: ctx.webUrl(`/avatars/${user.id}`),
    gravatar_id: "",
    url,
    html_url: ctx.webUrl(`/${login}`),
    ...links(url, USER_LINKS),
    type,
    site_admin: false,
  };
}

const ORG_LINKS = {
  repos: "repos",
  events: "events",
  hooks: "hooks",
  issues: "issues",
  members: "members{/member}",
  public_members: "public_members{/member}",
};

export function formatOrg(ctx: Context, org: Org): Json {
  const url = ctx.url(`/orgs/${org.login}`);
  return {
    login: org.login,
    id: org.id,
    node_id: nodeId("Organization", org.id),
    url,
    ...links(url, ORG_LINKS),
    avatar_url: ctx.webUrl(`/avatars/${org.id}`),
    description: orgSettingsOf(ctx, org.id).description,
  };
}

const PLAIN_LINKS =
  "contributors deployments downloads events forks hooks languages merges stargazers subscribers subscription tags teams";
const REPOSITORY_LINKS = {
  ...Object.fromEntries(PLAIN_LINKS.split(" ").map((name) => [name, name])),
  archive: "{archive_format}{/ref}",
  assignees: "assignees{/user}",
  blobs: "git/blobs{/sha}",
  branches: "branches{/branch}",
  collaborators: "collaborators{/collaborator}",
  comments: "comments{/number}",
  commits: "commits{/sha}",
  compare: "compare/{base}...{head}",
  contents: "contents/{+path}",
  git_commits: "git/commits{/sha}",
  git_refs: "git/refs{/sha}",
  git_tags: "git/tags{/sha}",
  issue_comment: "issues/comments{/number}",
  issue_events: "issues/events{/number}",
  issues: "issues{/number}",
  keys: "keys{/key_id}",
  labels: "labels{/name}",
  milestones: "milestones{/number}",
  notifications: "notifications{?since,all,participating}",
  pulls: "pulls{/number}",
  releases: "releases{/id}",
  statuses: "statuses/{sha}",
  trees: "git/trees{/sha}",
};

const COUNTS =
  "forks forks_count open_issues open_issues_count watchers watchers_count stargazers_count network_count subscribers_count size";
const DEFAULT_FIELDS = {
  ...Object.fromEntries(COUNTS.split(" ").map((name) => [name, 0])),
  disabled: false,
  is_template: false,
  has_projects: true,
  has_wiki: true,
  has_pages: false,
  has_discussions: false,
  homepage: null,
  language: null,
  license: null,
  mirror_url: null,
  topics: [],
};

/** Has the required fields of the minimal, the plain and the full repository alike. */
export function formatRepository(ctx: Context, repo: Repository): Json {
  const { orgId, parentId, settings, ...stored } = repo;
  const org = getOwner(ctx, orgId);
  const name = `${org.login}/${repo.name}`;
  const url = ctx.url(`/repos/${name}`);
  const page = ctx.webUrl(`/${name}`);
  const granted = ctx.isGranted(repo);
  const policies = orgSettingsOf(ctx, orgId);
  return {
    ...stored,
    node_id: nodeId("Repository", repo.id),
    full_name: name,
    private: repo.visibility !== "public",
    owner: formatUser(ctx, org),
    url,
    html_url: page,
    svn_url: page,
    clone_url: `${page}.git`,
    git_url: `git://localhost/${name}.git`,
    ssh_url: `git@localhost:${name}.git`,
    ...links(url, REPOSITORY_LINKS),
    ...DEFAULT_FIELDS,
    fork: parentId !== undefined,
    has_issues: parentId === undefined,
    has_pull_requests: true,
    pull_request_creation_policy: "all",
    allow_forking: false,
    web_commit_signoff_required: false,
    pushed_at: repo.created_at,
    ...settings,
    ...(!granted && { security_and_analysis: undefined }),
    ...(repo.visibility === "public" && { allow_forking: true }),
    ...(policies.web_commit_signoff_required && { web_commit_signoff_required: true }),
    ...(!policies.has_repository_projects && { has_projects: false }),
    ...(ctx.apiVersion === "2022-11-28" && { has_downloads: true }),
    permissions: { admin: granted, push: granted, pull: true },
  };
}

/** The repositories with these ids, as a counted page. */
export function repositoryPage(ctx: Context, ids: readonly number[]): object {
  return ctx.counted("repositories", ctx.repositories(ids), (repo) => formatRepository(ctx, repo));
}

// An App without limits passes every check. These are the permissions that it reports.
const REPORTED_PERMISSIONS =
  "codespaces_secrets dependabot_secrets organization_codespaces_secrets organization_dependabot_secrets repository_hooks " +
  "actions actions_variables administration agent_secrets agent_variables contents environments members " +
  "organization_actions_variables organization_administration organization_agent_secrets organization_agent_variables " +
  "organization_custom_properties repository_custom_properties " +
  "organization_hooks organization_personal_access_token_requests organization_secrets " +
  "organization_self_hosted_runners pull_requests repository_advisories secrets workflows";

export function formatGrant({ permissions, repositoryIds }: Pick<Installation, "permissions" | "repositoryIds">): Json {
  const all = Object.fromEntries(REPORTED_PERMISSIONS.split(" ").map((name) => [name, "write"]));
  return {
    permissions: { ...(permissions ?? all), metadata: "read" },
    repository_selection: repositoryIds ? "selected" : "all",
  };
}

export function formatInstallation(ctx: Context, installation: Installation): Json {
  const org = getOwner(ctx, installation.orgId);
  const home = org.isPersonal ? "" : `/organizations/${org.login}`;
  return {
    id: installation.id,
    app_id: APP.id,
    app_slug: APP.slug,
    account: formatUser(ctx, org),
    target_id: org.id,
    target_type: org.isPersonal ? "User" : "Organization",
    ...formatGrant(installation),
    access_tokens_url: ctx.url(`/app/installations/${installation.id}/access_tokens`),
    repositories_url: ctx.url("/installation/repositories"),
    html_url: ctx.webUrl(`${home}/settings/installations/${installation.id}`),
    events: [],
    single_file_name: null,
    created_at: org.created_at,
    updated_at: org.created_at,
    suspended_by: null,
    suspended_at: null,
  };
}

// Which write leaves which events. As on the service, many leave none: a description, a label, a secret's grants.
import { createHash } from "node:crypto";
import { z } from "zod";
import { parseIfJson } from "../../core/log";
import { type Context, type Json, type Repository, environmentsOf, findEnvironment } from "../../kit";
import { findRepository, findUser, repositoryAt, repositoryById } from "../../kit";
import { grantsOn } from "../../model/access";
import { orgRoleOf, orgSettingsOf, pendingInvitationOf } from "../../model/people";
import { type Team, directMembersOf, findTeam, teamsIn } from "../../model/teams";
import { pages } from "../pages/sites";
import { settings } from "../permissions/setting";
import { rulesIn } from "../protection/store";
import { deployKeys } from "../repositories/deploy-keys";
import { MERGE_DEFAULTS, detailsOf } from "../repositories/settings";
import { type Ruleset, orgRulesetsOf, repoRulesetsOf } from "../rulesets/store";
import { fleetOf } from "../runners/fleet";
import { COLLECTIONS, type Collection, entries, scopeOf } from "../secrets/store";
import { hooks } from "../webhooks/hooks";
import { aboutRepository } from "./store";
import { type Action, type Watch, type Watched, each, lacking, life, toggle } from "./watch";

const named = z.object({ name: z.string() });
const nameInBody = (ctx: Context): string | undefined =>
  named.safeParse(parseIfJson(ctx.visit.request.text)).data?.name;
const paramOf = (ctx: Context, name: string): string => ctx.visit.match.params[name] ?? "";
const one = <T>(value: T | undefined): T[] => (value === undefined ? [] : [value]);

function entryWatch(of: Collection): Watch {
  const isActions = of.family === "actions";
  const noun = `${isActions ? "actions" : "integration"}_${of.noun.slice(0, -1)}`;
  return {
    routes: new RegExp(`^${of.path.replace(/[{}]/g, "\\$&")}(/\\{\\w+\\})?$`),
    objects(ctx) {
      const environment = of.level === "environment" ? findEnvironment(ctx) : undefined;
      const all = of.level !== "environment" || environment ? ctx.state(entries)[scopeOf(ctx, of)] : undefined;
      const names = [paramOf(ctx, "secret_name"), paramOf(ctx, "name"), nameInBody(ctx) ?? ""];
      const where = { environment_name: environment?.name, integration: isActions ? undefined : of.family };
      return names
        .flatMap((name) => one(all?.[name.toUpperCase()]))
        .map(({ name: key, visibility }) => ({ key, about: { key, visibility, ...where }, state: {} }));
    },
    events: (before, after) => [`${of.level}.${before ? (after ? "update" : "remove") : "create"}_${noun}`],
  };
}

const hookWatch: Watch = {
  routes: /\/hooks(\/\{hook_id\}(\/config)?)?$/,
  objects: (ctx, repo) =>
    ctx
      .state(hooks)
      .filter(({ orgId, repoId }) => (repo ? repoId === repo.id : orgId === ctx.org.id))
      .map(({ id, events, active, config }) => ({
        key: id,
        about: { hook_id: id, events, active, config: { url: config.url, content_type: config.content_type } },
        state: { events, active, config },
      })),
  events: life({
    created: "hook.create",
    removed: "hook.destroy",
    edits: {
      config: "hook.config_changed",
      events: ({ events }) => [{ action: "hook.events_changed", events_were: events }],
      active: ({ active }) => [{ action: "hook.active_changed", active_was: active }],
    },
  }),
};

function rulesetUpdate(before: Ruleset, after: Ruleset): Action[] {
  const listEdits = <T>(name: string, old: T[], next: T[], keyOf: (item: T) => unknown): [string, unknown[]][] => {
    const has = (items: T[], item: T): boolean => items.some((other) => keyOf(other) === keyOf(item));
    return [
      [`ruleset_${name}_added`, next.filter((item) => !has(old, item))],
      [`ruleset_${name}_updated`, lacking(next, old).filter((item) => has(old, item))],
      [`ruleset_${name}_deleted`, old.filter((item) => !has(next, item))],
    ];
  };
  const conditionsOf = ({ conditions }: Ruleset): { target: string }[] =>
    Object.entries(conditions ?? {}).map(([target, parameters]) => ({ target, parameters }));
  const lists = [
    ...listEdits("rules", before.rules, after.rules, ({ type }) => type),
    ...listEdits("conditions", conditionsOf(before), conditionsOf(after), ({ target }) => target),
    ...listEdits("bypass_actors", before.bypass_actors ?? [], after.bypass_actors ?? [], (actor) =>
      [actor.actor_type, actor.actor_id].join(),
    ),
  ];
  return [
    {
      action: "repository_ruleset.update",
      ...Object.fromEntries(lists.filter(([, items]) => items.length > 0)),
      ...(before.name !== after.name && { ruleset_old_name: before.name }),
      ...(before.enforcement !== after.enforcement && { ruleset_old_enforcement: before.enforcement }),
    },
  ];
}

const rulesetWatch: Watch = {
  routes: /\/rulesets(\/\{ruleset_id\})?$/,
  objects: (ctx, repo) =>
    (repo ? repoRulesetsOf(ctx, repo) : orgRulesetsOf(ctx, ctx.org.id)).map((ruleset) => ({
      key: ruleset.id,
      about: { ruleset_id: ruleset.id, ruleset_name: ruleset.name, ruleset_source_type: ruleset.source_type },
      state: { ruleset },
    })),
  events: life({
    created: "repository_ruleset.create",
    removed: "repository_ruleset.destroy",
    edits: { ruleset: (before, after) => rulesetUpdate(before.ruleset as Ruleset, after.ruleset as Ruleset) },
  }),
};

/** GraphQL's mutations have no route, so they ask for this watch themselves. */
export const protectionWatch: Watch = {
  routes: /\/branches\/\{branch\}\/protection/,
  objects: (ctx, repo) =>
    (repo ? rulesIn(ctx, repo) : []).map((rule) => ({
      key: rule.id,
      about: { name: rule.pattern },
      state: { ...rule },
    })),
  events: life({
    created: "protected_branch.create",
    removed: "protected_branch.destroy",
    edits: {
      pattern: ({ pattern }) => [{ action: "protected_branch.update_name", old_name: pattern }],
      allowsDeletions: "protected_branch.update_allow_deletions_enforcement_level",
      allowsForcePushes: "protected_branch.update_allow_force_pushes_enforcement_level",
      dismissesStaleReviews: "protected_branch.dismiss_stale_reviews",
      isAdminEnforced: "protected_branch.update_admin_enforced",
      lockAllowsFetchAndMerge: "protected_branch.update_lock_allows_fetch_and_merge",
      lockBranch: "protected_branch.update_lock_branch_enforcement_level",
      requireLastPushApproval: "protected_branch.update_require_last_push_approval",
      requiresApprovingReviews: "protected_branch.update_pull_request_reviews_enforcement_level",
      requiresCodeOwnerReviews: "protected_branch.update_require_code_owner_review",
      requiresCommitSignatures: "protected_branch.update_signature_requirement_enforcement_level",
      requiresLinearHistory: "protected_branch.update_linear_history_requirement_enforcement_level",
      requiresStatusChecks: "protected_branch.update_required_status_checks_enforcement_level",
      requiresStrictStatusChecks: "protected_branch.update_strict_required_status_checks_policy",
      reviewCount: "protected_branch.update_required_approving_review_count",
    },
  }),
};

function watchedRepository(ctx: Context, repo: Repository): Watched {
  const { merge, alerts = false } = detailsOf(ctx, repo);
  const state = { ...repo, ...MERGE_DEFAULTS, ...merge, topics: repo.settings?.topics ?? [], alerts };
  return { key: repo.id, about: { ...aboutRepository(ctx, repo), visibility: repo.visibility }, state };
}

const topicEvents = (action: string, { topics }: Json, others: Json): Action[] =>
  lacking(topics as string[], others.topics as string[]).map((topic) => ({ action, topic }));

const repositoryWatch: Watch = {
  routes: /^\/orgs\/\{org\}\/repos$|\{repo\}(\/(topics|vulnerability-alerts))?$/,
  objects: (ctx, repo) =>
    one(repo ? repositoryById(ctx, repo.id) : findRepository(ctx, ctx.org, nameInBody(ctx) ?? "")).map((found) =>
      watchedRepository(ctx, found),
    ),
  events: life({
    created: "repo.create",
    removed: "repo.destroy",
    edits: {
      name: ({ name }) => [{ action: "repo.rename", old_name: name }],
      visibility: ({ visibility }) => [{ action: "repo.access", previous_visibility: visibility }],
      default_branch: "repo.update_default_branch",
      topics: (old, next) => [
        ...topicEvents("repo.add_topic", next, old),
        ...topicEvents("repo.remove_topic", old, next),
      ],
      ...toggle("archived", "repo.archived", "repo.unarchived"),
      ...toggle("alerts", "repository_vulnerability_alerts.enable", "repository_vulnerability_alerts.disable"),
      ...each(["allow_squash_merge", "allow_merge_commit", "allow_rebase_merge"], "repo.change_merge_setting"),
    },
  }),
};

const deployKeyWatch: Watch = {
  routes: /\/keys(\/\{key_id\})?$/,
  objects: (ctx) =>
    (ctx.state(deployKeys)[ctx.repo.id] ?? []).map(({ id, key, title }) => {
      const digest = createHash("sha256").update(key.split(" ")[1] ?? "", "base64");
      return {
        key: id,
        about: { key, title, fingerprint: `SHA256:${digest.digest("base64").slice(0, -1)}` },
        state: {},
      };
    }),
  events: life({ created: "public_key.create", removed: "public_key.delete" }),
};

const pagesWatch: Watch = {
  routes: /\{repo\}\/pages$/,
  objects: (ctx) => one(ctx.state(pages).sites[ctx.repo.id]).map((site) => ({ key: 0, about: {}, state: { ...site } })),
  events: life({
    created: "repo.pages_create",
    removed: "repo.pages_destroy",
    edits: {
      cname: "repo.pages_cname",
      source: "repo.pages_source",
      ...toggle("https_enforced", "repo.pages_https_redirect_enabled", "repo.pages_https_redirect_disabled"),
      ...toggle("public", "repo.pages_public", "repo.pages_private"),
    },
  }),
};

const environmentWatch: Watch = {
  routes: /\/environments\/\{environment_name\}$/,
  objects: (ctx) =>
    environmentsOf(ctx).map((environment) => ({
      key: environment.id,
      about: { environment_name: environment.name },
      state: { ...environment },
    })),
  events: life({
    created: "environment.create",
    removed: "environment.delete",
    edits: each(
      ["wait_timer", "reviewers", "prevent_self_review", "can_admins_bypass"],
      "environment.update_protection_rule",
    ),
  }),
};

const aboutTeam = (ctx: Context, { slug }: Team): Json => ({ team: `${ctx.org.login}/${slug}` });
const aboutUser = ({ id, login }: { id: number; login: string }): Json => ({ user: login, user_id: id });
const teamInPath = (ctx: Context): Team[] =>
  one(findTeam(ctx, ctx.org.id, paramOf(ctx, "team_slug") || Number(paramOf(ctx, "team_id"))));
const holding = (key: number, about: Json, permission: string | undefined): Watched[] =>
  one(permission).map(() => ({ key, about: { ...about, permission }, state: { permission } }));

const teamWatch: Watch = {
  routes: /^\/org\w+\/\{org\}\/teams?(\/\{team_\w+\})?$/,
  objects: (ctx) =>
    teamsIn(ctx, ctx.org.id).map((team) => {
      const { id, name, privacy, parentId = null } = team;
      return { key: id, about: aboutTeam(ctx, team), state: { name, privacy, parentId } };
    }),
  events: life({
    created: "team.create",
    removed: "team.destroy",
    edits: {
      name: ({ name }) => [{ action: "team.rename", name_was: name }],
      privacy: "team.change_privacy",
      parentId: "team.change_parent_team",
    },
  }),
};

const teamMemberWatch: Watch = {
  routes: /\{team_\w+\}\/memberships\/\{username\}$/,
  objects: (ctx) =>
    teamInPath(ctx).flatMap((team) =>
      one(findUser(ctx, paramOf(ctx, "username"))).flatMap((user) =>
        holding(user.id, { ...aboutTeam(ctx, team), ...aboutUser(user) }, directMembersOf(ctx, team)[user.id]),
      ),
    ),
  events: life({
    created: "team.add_member",
    removed: "team.remove_member",
    edits: { permission: (_, { permission }) => [`team.${permission === "member" ? "demote" : "promote"}_maintainer`] },
  }),
};

const teamGrantWatch: Watch = {
  routes: /\{team_\w+\}\/repos\//,
  objects: (ctx) =>
    teamInPath(ctx).flatMap((team) =>
      one(repositoryAt(ctx, paramOf(ctx, "repo_owner"), paramOf(ctx, "repo_name"))).flatMap((repo) =>
        holding(
          repo.id,
          { ...aboutTeam(ctx, team), ...aboutRepository(ctx, repo) },
          grantsOn(ctx, repo).teams[team.id],
        ),
      ),
    ),
  events: life({
    created: "team.add_repository",
    removed: "team.remove_repository",
    edits: { permission: "team.update_repository_permission" },
  }),
};

const memberWatch: Watch = {
  routes: /(\{org\}\/(members|memberships|outside_collaborators)|\{repo\}\/collaborators)\/\{username\}$/,
  objects: (ctx, repo) =>
    one(findUser(ctx, paramOf(ctx, "username"))).flatMap((user) =>
      holding(
        user.id,
        aboutUser(user),
        repo ? grantsOn(ctx, repo).users[user.id] : orgRoleOf(ctx, ctx.org.id, user.id),
      ),
    ),
  events: life({ created: "*.add_member", removed: "*.remove_member", edits: { permission: "*.update_member" } }),
};

const invitationWatch: Watch = {
  routes: /\{org\}\/memberships\/\{username\}$/,
  objects: (ctx) =>
    one(findUser(ctx, paramOf(ctx, "username"))).flatMap((user) =>
      holding(user.id, aboutUser(user), pendingInvitationOf(ctx, ctx.org.id, user.id)?.role),
    ),
  events: life({ created: "org.invite_member", removed: "org.cancel_invitation" }),
};

const orgSettingsWatch: Watch = {
  routes: /^\/orgs\/\{org\}$/,
  objects: (ctx) => [{ key: 0, about: {}, state: { ...orgSettingsOf(ctx, ctx.org.id) } }],
  events: life({
    edits: {
      default_repository_permission: "org.update_default_repository_permission",
      ...each(
        ["", "public_", "private_", "internal_"].map((sort) => `members_can_create_${sort}repositories`),
        "org.update_member_repository_creation_permission",
      ),
      ...toggle(
        "members_can_fork_private_repositories",
        "private_repository_forking.enable",
        "private_repository_forking.disable",
      ),
    },
  }),
};

/** By the path of an Actions setting. */
const SETTING_ACTIONS: Record<string, Record<string, string>> = {
  permissions: each(["enabled", "enabled_repositories", "allowed_actions"], "*.update_actions_settings"),
  "permissions/selected-actions": each(
    ["github_owned_allowed", "verified_allowed", "patterns_allowed"],
    "*.update_actions_settings",
  ),
  "permissions/workflow": {
    default_workflow_permissions: "*.set_default_workflow_permissions",
    can_approve_pull_request_reviews: "*.set_workflow_permission_can_approve_pr",
  },
  "permissions/artifact-and-log-retention": { days: "*.set_actions_retention_limit" },
  "permissions/fork-pr-contributor-approval": { approval_policy: "*.set_actions_fork_pr_approvals_policy" },
  "permissions/fork-pr-workflows-private-repos": {
    ...each(
      ["run_workflows_from_fork_pull_requests", "send_write_tokens_to_workflows", "send_secrets_and_variables"],
      "*.set_fork_pr_workflows_policy",
    ),
    require_approval_for_fork_pr_workflows: "*.set_actions_private_fork_pr_approvals_policy",
  },
  "cache/retention-limit": { max_cache_retention_days: "*.set_actions_cache_retention_policy" },
  "cache/storage-limit": { max_cache_size_gb: "*.set_actions_cache_storage_policy" },
};

const settingWatches = Object.entries(SETTING_ACTIONS).map(([path, edits]): Watch => ({
  routes: new RegExp(`/actions/${path}$`),
  objects: (ctx, repo) => [{ key: 0, about: {}, state: ctx.state(settings)[path]?.[(repo ?? ctx.org).id] ?? {} }],
  events: life({ edits }),
}));

const runnerGroupWatch: Watch = {
  routes: /\/runner-groups(\/\{runner_group_id\})?$/,
  objects: (ctx) =>
    fleetOf(ctx, ctx.org.id).groups.map((group) => ({
      key: group.id,
      about: { runner_group_id: group.id, runner_group_name: group.name },
      state: { ...group },
    })),
  events: life({
    created: "org.runner_group_created",
    removed: "org.runner_group_removed",
    edits: each(
      ["name", "visibility", "allows_public_repositories", "restricted_to_workflows", "selected_workflows"],
      "org.runner_group_updated",
    ),
  }),
};

export const WATCHES: Watch[] = [
  ...COLLECTIONS.filter(({ family }) => family !== "agents").map(entryWatch),
  hookWatch,
  rulesetWatch,
  protectionWatch,
  repositoryWatch,
  deployKeyWatch,
  pagesWatch,
  environmentWatch,
  teamWatch,
  teamMemberWatch,
  teamGrantWatch,
  memberWatch,
  invitationWatch,
  orgSettingsWatch,
  ...settingWatches,
  runnerGroupWatch,
];

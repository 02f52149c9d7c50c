import { z } from "zod";
import { type Context, type Json, type Route, refuse, slice } from "../../kit";
import { enterprisePolicy } from "./policy";
import { type Selection, selectionRoutes } from "./selection";
import { ACTIONS, ADMINISTRATION, type Setting, atBothLevels, orgValues, settingRoutes, valuesOf } from "./setting";

const MAX_DAYS = 400;
const MAX_PUBLIC_DAYS = 90;

const flag = z.boolean().optional();
const enabledRepositories = z.enum(["all", "none", "selected"]);
const actionsPolicy = {
  allowed_actions: z.enum(["all", "local_only", "selected"]).optional(),
  sha_pinning_required: flag,
};

export const selections = slice<Record<string, Selection>>("actions selections", () => ({}));

function selectedRepositories(setting: Setting): Route[] {
  return selectionRoutes(`${ACTIONS.org}/${setting.path}`, ADMINISTRATION.org, (ctx) => {
    if (orgValues(ctx, setting).enabled_repositories !== "selected") {
      throw refuse(409, "The policy for enabled_repositories is not set to selected.");
    }
    return (ctx.state(selections)[`${ctx.org.id}/${setting.path}`] ??= { repositoryIds: [] });
  });
}

function linkIfSelected(ctx: Context, policy: unknown, name: string): string | undefined {
  return policy === "selected" ? `${ctx.canonicalUrl()}/${name}` : undefined;
}

const isOff = (ctx: Context, { enabled, enabled_repositories }: Json): boolean =>
  ctx.parents.repo ? enabled === false : enabled_repositories === "none";

const orgPermissions: Setting = {
  path: "permissions",
  body: z.object({ enabled_repositories: enabledRepositories, ...actionsPolicy }),
  defaults: { enabled_repositories: "all", allowed_actions: "all", sha_pinning_required: false },
  inherits: true,
  check(ctx, body) {
    if (body?.allowed_actions && isOff(ctx, body)) throw refuse(409, "allowed_actions needs Actions to be enabled.");
  },
  format(ctx, values) {
    const { enabled = true, enabled_repositories, sha_pinning_required } = values;
    const allowed_actions = isOff(ctx, values) ? undefined : values.allowed_actions;
    const selected_repositories_url = linkIfSelected(ctx, enabled_repositories, "repositories");
    return {
      ...(ctx.parents.repo ? { enabled } : { enabled_repositories, selected_repositories_url }),
      allowed_actions,
      selected_actions_url: linkIfSelected(ctx, allowed_actions, "selected-actions"),
      sha_pinning_required,
    };
  },
};

const repoPermissions: Setting = { ...orgPermissions, body: z.object({ enabled: z.boolean(), ...actionsPolicy }) };

const selectedActions: Setting = {
  path: "permissions/selected-actions",
  body: z.object({
    github_owned_allowed: flag,
    verified_allowed: flag,
    patterns_allowed: z.array(z.string()).max(1000).optional(),
  }),
  defaults: { github_owned_allowed: true, verified_allowed: false, patterns_allowed: [] },
  inherits: true,
  replaces: true,
  check(ctx) {
    const values = valuesOf(ctx, orgPermissions);
    if (isOff(ctx, values) || values.allowed_actions !== "selected") {
      throw refuse(409, "The policy for allowed_actions is not set to selected.");
    }
  },
};

const workflowToken: Setting = {
  path: "permissions/workflow",
  body: z.object({
    default_workflow_permissions: z.enum(["read", "write"]).optional(),
    can_approve_pull_request_reviews: flag,
  }),
  defaults: { default_workflow_permissions: "write", can_approve_pull_request_reviews: true },
  inherits: true,
};

function maximumDays(ctx: Context): number {
  const { repo } = ctx.parents;
  if (!repo) return Number(ctx.state(enterprisePolicy).days ?? MAX_DAYS);
  return Math.min(Number(orgValues(ctx, retention).days), repo.visibility === "public" ? MAX_PUBLIC_DAYS : MAX_DAYS);
}

const retention: Setting = {
  path: "permissions/artifact-and-log-retention",
  body: z.object({ days: z.int().min(1).max(MAX_DAYS) }),
  defaults: { days: 90 },
  inherits: true,
  check(ctx, body) {
    if (ctx.parents.repo && Number(body?.days) > maximumDays(ctx)) {
      throw refuse(422, `days must be at most ${maximumDays(ctx)}.`);
    }
  },
  format: (ctx, { days }) => ({
    days: Math.min(Number(days), maximumDays(ctx)),
    maximum_allowed_days: maximumDays(ctx),
  }),
};

const forkApproval: Setting = {
  path: "permissions/fork-pr-contributor-approval",
  body: z.object({
    approval_policy: z.enum([
      "first_time_contributors_new_to_github",
      "first_time_contributors",
      "all_external_contributors",
    ]),
  }),
  defaults: { approval_policy: "first_time_contributors" },
};

function refusePublic(ctx: Context): void {
  if (ctx.parents.repo?.visibility === "public") throw refuse(422, "This does not apply to public repositories.");
}

const privateForks: Setting = {
  path: "permissions/fork-pr-workflows-private-repos",
  body: z.object({
    run_workflows_from_fork_pull_requests: z.boolean(),
    send_write_tokens_to_workflows: flag,
    send_secrets_and_variables: flag,
    require_approval_for_fork_pr_workflows: flag,
  }),
  defaults: {
    run_workflows_from_fork_pull_requests: false,
    send_write_tokens_to_workflows: false,
    send_secrets_and_variables: false,
    require_approval_for_fork_pr_workflows: false,
  },
  replaces: true,
  refusal: 403,
  check: refusePublic,
};

const selfHostedRunners: Setting = {
  path: "permissions/self-hosted-runners",
  body: z.object({ enabled_repositories: enabledRepositories }),
  defaults: { enabled_repositories: "all" },
  format: (ctx, values) => ({
    ...values,
    selected_repositories_url: linkIfSelected(ctx, values.enabled_repositories, "repositories"),
  }),
};

const workflowAccess: Setting = {
  path: "permissions/access",
  body: z.object({ access_level: z.enum(["none", "user", "organization", "enterprise"]) }),
  defaults: { access_level: "none" },
  check: refusePublic,
};

export const permissionRoutes: Route[] = [
  ...settingRoutes("org", orgPermissions),
  ...settingRoutes("repo", repoPermissions),
  ...[selectedActions, workflowToken, retention, forkApproval, privateForks].flatMap(atBothLevels),
  ...settingRoutes("org", selfHostedRunners),
  ...settingRoutes("repo", workflowAccess),
  ...[orgPermissions, selfHostedRunners].flatMap(selectedRepositories),
];

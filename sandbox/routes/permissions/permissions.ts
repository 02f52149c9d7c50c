import { z } from "zod";
import {
  type Context,
  type IntakeOptions,
  type Json,
  type Route,
  isCloud,
  onRepositoryLeaving,
  refuse,
  slice,
} from "../../kit";
import { enterprisePolicy, settingQuirks } from "./policy";
import { type Selection, selectionRoutes } from "../selection";
import {
  ACTIONS,
  ADMINISTRATION,
  type Setting,
  atBothLevels,
  orgValues,
  settingRoutes,
  settings,
  valuesOf,
} from "./setting";

const MAX_DAYS = 400;
const MAX_PUBLIC_DAYS = 90;

const flag = z.boolean().optional();
const enabledRepositories = z.enum(["all", "none", "selected"]);
const actionsPolicy = {
  allowed_actions: z.enum(["all", "local_only", "selected"]).optional(),
  sha_pinning_required: flag,
};

export const selections = slice<Record<string, Selection>>("actions selections", () => ({}));

onRepositoryLeaving((world, repo) => {
  for (const selection of Object.values(world.state(selections))) {
    selection.repositoryIds = selection.repositoryIds.filter((id) => id !== repo.id);
  }
});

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
  intake: { covers: ["/actions/permissions/selected-actions", "/actions/permissions/repositories"] },
  check(ctx, body) {
    if (body?.allowed_actions && isOff(ctx, body)) throw refuse(409, "allowed_actions needs Actions to be enabled.");
  },
  format(ctx, values) {
    const { enabled, enabled_repositories, sha_pinning_required } = values;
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

const repoPermissions: Setting = {
  ...orgPermissions,
  body: z.object({ enabled: z.boolean(), ...actionsPolicy }),
  defaults: { ...orgPermissions.defaults, enabled: true },
  limits(ctx) {
    const values = orgValues(ctx, orgPermissions);
    const selected = ctx.state(selections)[`${ctx.org.id}/permissions`]?.repositoryIds.includes(ctx.repo.id) ?? false;
    const policy = values.enabled_repositories;
    return { ...values, enabled: policy === "all" || (policy === "selected" && selected) };
  },
};

/** While a higher level selects the actions, its list is the only one. */
function isSelectedAbove(ctx: Context): boolean {
  const above = ctx.parents.repo ? orgValues(ctx, orgPermissions) : ctx.state(enterprisePolicy);
  return above.allowed_actions === "selected";
}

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
  check(ctx, body) {
    const values = valuesOf(ctx, ctx.parents.repo ? repoPermissions : orgPermissions);
    if (isOff(ctx, values) || values.allowed_actions !== "selected") {
      throw refuse(409, "The policy for allowed_actions is not set to selected.");
    }
    if (isSelectedAbove(ctx) && (body ?? (ctx.parents.repo && ctx.state(settingQuirks).hidesInheritedList))) {
      throw refuse(409, "Selected actions and workflows are already set at the organization or enterprise level");
    }
  },
  format: (ctx, values) => (isSelectedAbove(ctx) ? orgValues(ctx, selectedActions) : values),
  intake: {
    detail: true,
    refused(ctx, status) {
      if (status === 409 && ctx.parents.repo && isSelectedAbove(ctx))
        ctx.state(settingQuirks).hidesInheritedList = true;
    },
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
  inherits: true,
  // A repository's own policy overrides its organization's, also with a looser one.
  limits: (ctx) => ctx.state(enterprisePolicy),
  check(ctx) {
    const { publicForkApproval = isCloud(ctx.settings) || ctx.settings.plan !== "enterprise" } =
      ctx.state(settingQuirks);
    if (publicForkApproval && ctx.parents.repo && ctx.repo.visibility !== "public") {
      throw refuse(422, "Fork PR approval is not allowed for private repositories.");
    }
  },
};

const refusePublic = (message: string) => (ctx: Context) => {
  if (ctx.parents.repo?.visibility === "public") throw refuse(422, message);
};

const NOT_PUBLIC: IntakeOptions = { onlyFor: (repo) => repo.visibility !== "public" };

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
  inherits: true,
  // An organization that has never set this forbids nothing.
  limits: (ctx) =>
    ctx.state(settings)[privateForks.path]?.[ctx.org.id] ? orgValues(ctx, privateForks) : ctx.state(enterprisePolicy),
  replaces: true,
  refusal: 403,
  check: refusePublic("This does not apply to public repositories."),
  intake: NOT_PUBLIC,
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
  check: refusePublic("Access policy only applies to internal and private repositories."),
  intake: NOT_PUBLIC,
};

export const permissionRoutes: Route[] = [
  ...settingRoutes("org", orgPermissions),
  ...settingRoutes("repo", repoPermissions),
  ...[selectedActions, workflowToken, retention, forkApproval, privateForks].flatMap(atBothLevels),
  ...settingRoutes("org", selfHostedRunners),
  ...settingRoutes("repo", workflowAccess),
  ...[orgPermissions, selfHostedRunners].flatMap(selectedRepositories),
];

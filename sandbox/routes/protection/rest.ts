import { z } from "zod";
import { type Context, DERIVED, type Json, type Route } from "../../kit";
import { defineSwitch, findUser, formatUser, found, intake, invalid, redirect, refuse, route } from "../../kit";
import { formatApp } from "../../model/apps";
import { NOT_COPIED } from "../../model/copy";
import { formatTeam } from "../../model/team-format";
import { findTeam, teamById } from "../../model/teams";
import { apiUrl, encodePath } from "../contents/format";
import { type Branch, branchesOf, formerlyNamed } from "../contents/git";
import { guarded, hasProtection } from "../plans";
import {
  accepted,
  appById,
  appBySlug,
  lacksRules,
  lastReporter,
  mayAdminister,
  requireDistinct,
  requireOrganization,
  takeInActor,
} from "./actors";
import {
  type ActorRef,
  type Flag,
  type Rule,
  addRule,
  changeRule,
  removeRule,
  ruleNamed,
  ruleOn,
  shuffled,
} from "./store";

const hidesWildcards = defineSwitch(
  "restHidesWildcards",
  "REST calls a branch unprotected if only a wildcard matches it.",
);
const keepsOmitted = defineSwitch(
  "protectionKeepsOmitted",
  "A PUT of branch protection keeps the flags that it leaves out.",
);
const resetsSignatures = defineSwitch("protectionResetsSignatures", "A PUT of branch protection turns signatures off.");

/** The optional flags of a PUT, which are sent bare and read as `{ enabled }`. */
const PLAIN_FLAGS = {
  required_linear_history: "requiresLinearHistory",
  allow_force_pushes: "allowsForcePushes",
  allow_deletions: "allowsDeletions",
  block_creations: "blocksCreations",
  required_conversation_resolution: "requiresConversationResolution",
  lock_branch: "lockBranch",
  allow_fork_syncing: "lockAllowsFetchAndMerge",
} satisfies Record<string, Flag>;
const plainFlags = Object.entries(PLAIN_FLAGS) as [keyof typeof PLAIN_FLAGS, Flag][];

function eachFlag<Schema extends z.ZodType>(schema: Schema): Record<keyof typeof PLAIN_FLAGS, Schema> {
  return Object.fromEntries(plainFlags.map(([name]) => [name, schema])) as Record<keyof typeof PLAIN_FLAGS, Schema>;
}

const urlOf = (ctx: Context, below = ""): string =>
  apiUrl(ctx, `branches/${encodePath(ctx.param("branch"))}/protection${below}`);

function formatActors(ctx: Context, rule: Rule, actors: ActorRef[]): Json {
  const ids = (type: string): number[] => shuffled(rule, actors).flatMap((each) => (each.type === type ? each.id : []));
  return {
    users: ids("User")
      .flatMap((id) => findUser(ctx, id) ?? [])
      .map((user) => formatUser(ctx, user)),
    teams: ids("Team")
      .flatMap((id) => teamById(ctx, id) ?? [])
      .map((team) => formatTeam(ctx, team)),
    apps: ids("App")
      .flatMap((id) => appById(ctx, id) ?? [])
      .map((app) => formatApp(ctx, app)),
  };
}

function formatRestricted(ctx: Context, rule: Rule, actors: ActorRef[], below: string): Json {
  const url = urlOf(ctx, below);
  return { url, users_url: `${url}/users`, teams_url: `${url}/teams`, ...formatActors(ctx, rule, actors) };
}

export function formatChecks(ctx: Context, rule: Rule): Json {
  const checks = shuffled(rule, rule.checks).map(({ context, appId }) => ({ context, app_id: appId }));
  return { contexts: ctx.repo.archived ? [] : checks.map(({ context }) => context), checks };
}

function formatReviews(ctx: Context, rule: Rule): Json {
  const { restrictsReviewDismissals, reviewDismissal, bypassPullRequest } = rule;
  return {
    url: urlOf(ctx, "/required_pull_request_reviews"),
    dismiss_stale_reviews: rule.dismissesStaleReviews,
    require_code_owner_reviews: rule.requiresCodeOwnerReviews,
    require_last_push_approval: rule.requireLastPushApproval,
    required_approving_review_count: rule.reviewCount,
    ...(restrictsReviewDismissals && {
      dismissal_restrictions: formatRestricted(ctx, rule, reviewDismissal, "/dismissal_restrictions"),
    }),
    ...(bypassPullRequest.length > 0 && { bypass_pull_request_allowances: formatActors(ctx, rule, bypassPullRequest) }),
  };
}

function formatSignatures(ctx: Context, rule: Rule): Json {
  return { url: urlOf(ctx, "/required_signatures"), enabled: rule.requiresCommitSignatures };
}

/** A part that is off is left out. */
function format(ctx: Context, rule: Rule): Json {
  const url = urlOf(ctx, "/required_status_checks");
  const checks = { url, contexts_url: `${url}/contexts`, strict: rule.requiresStrictStatusChecks };
  const apps_url = urlOf(ctx, "/restrictions/apps");
  return {
    url: urlOf(ctx),
    ...(rule.requiresStatusChecks && { required_status_checks: { ...checks, ...formatChecks(ctx, rule) } }),
    ...(rule.requiresApprovingReviews && { required_pull_request_reviews: formatReviews(ctx, rule) }),
    ...(rule.restrictsPushes && {
      restrictions: { ...formatRestricted(ctx, rule, rule.push, "/restrictions"), apps_url },
    }),
    required_signatures: formatSignatures(ctx, rule),
    enforce_admins: { url: urlOf(ctx, "/enforce_admins"), enabled: rule.isAdminEnforced },
    ...Object.fromEntries(plainFlags.map(([name, flag]) => [name, { enabled: rule[flag] }])),
  };
}

const names = z.array(z.string());
const sentActors = z.object({ users: names.optional(), teams: names.optional(), apps: names.optional() });

const replacement = z.object({
  required_status_checks: z
    .object({
      strict: z.boolean(),
      contexts: names.optional(),
      checks: z.array(z.object({ context: z.string(), app_id: z.int().optional() })).optional(),
    })
    .nullable(),
  enforce_admins: z.boolean().nullable(),
  required_pull_request_reviews: z
    .object({
      dismissal_restrictions: sentActors.default({}),
      dismiss_stale_reviews: z.boolean().default(false),
      require_code_owner_reviews: z.boolean().default(false),
      required_approving_review_count: z.int().min(0).max(6).default(1),
      require_last_push_approval: z.boolean().default(false),
      bypass_pull_request_allowances: sentActors.default({}),
    })
    .nullable(),
  restrictions: sentActors.extend({ users: names, teams: names }).nullable(),
  ...eachFlag(z.boolean().nullish()),
});
type Replacement = z.output<typeof replacement>;

/** The first release took a PUT without a body, after which the branch took changes only through pull requests. */
const ONLY_PULL_REQUESTS = replacement.parse({
  required_status_checks: null,
  enforce_admins: true,
  required_pull_request_reviews: {},
  restrictions: null,
});

function actorsFrom(ctx: Context, field: string, sent: z.output<typeof sentActors> = {}): ActorRef[] {
  const { users = [], teams = [], apps = [] } = sent;
  if (Object.keys(sent).length > 0) requireOrganization(ctx, ctx.repo);
  const ref = (type: ActorRef["type"], actor?: { id: number }): ActorRef | undefined => actor && { type, id: actor.id };
  return accepted(ctx, ctx.repo, field, [
    ...users.map((login) => ref("User", findUser(ctx, login))),
    ...teams.map((slug) => ref("Team", findTeam(ctx, ctx.org.id, slug))),
    ...apps.map((slug) => ref("App", appBySlug(ctx, slug))),
  ]);
}

function checksFrom(ctx: Context, sent: Replacement["required_status_checks"]): Rule["checks"] {
  if (!sent) return [];
  const { contexts, checks } = sent;
  if (Boolean(contexts) === Boolean(checks)) throw invalid("required_status_checks", "Give either contexts or checks.");
  const given = checks ?? contexts?.map((context) => ({ context, app_id: undefined })) ?? [];
  return requireDistinct(
    given.map(({ context, app_id = lastReporter(ctx) }) => ({
      context,
      appId: app_id === -1 ? null : (app_id ?? null),
    })),
  );
}

function changesFrom(ctx: Context, body: Replacement): Partial<Rule> {
  const { required_status_checks: checks, required_pull_request_reviews: reviews, restrictions } = body;
  const written = plainFlags.filter(([name]) => body[name] !== undefined || !ctx.isOn(keepsOmitted));
  return {
    ...Object.fromEntries(written.map(([name, flag]) => [flag, body[name] ?? false])),
    ...(ctx.isOn(resetsSignatures) && { requiresCommitSignatures: false }),
    isAdminEnforced: body.enforce_admins ?? false,
    requiresStatusChecks: checks !== null,
    requiresStrictStatusChecks: checks?.strict ?? false,
    checks: checksFrom(ctx, checks),
    requiresApprovingReviews: reviews !== null,
    reviewCount: reviews?.required_approving_review_count ?? 1,
    dismissesStaleReviews: reviews?.dismiss_stale_reviews ?? false,
    requiresCodeOwnerReviews: reviews?.require_code_owner_reviews ?? false,
    requireLastPushApproval: reviews?.require_last_push_approval ?? false,
    restrictsReviewDismissals: Object.keys(reviews?.dismissal_restrictions ?? {}).length > 0,
    reviewDismissal: actorsFrom(ctx, "dismissal_restrictions", reviews?.dismissal_restrictions),
    bypassPullRequest: actorsFrom(ctx, "bypass_pull_request_allowances", reviews?.bypass_pull_request_allowances),
    restrictsPushes: restrictions !== null,
    push: actorsFrom(ctx, "restrictions", restrictions ?? undefined),
  };
}

const slugged = z.array(z.object({ id: z.number(), slug: z.string() })).default([]);
const recordedActors = z
  .object({
    users: z.array(z.object({ id: z.number(), login: z.string() })).default([]),
    teams: slugged,
    apps: slugged,
  })
  .optional();
const enabled = z.object({ enabled: z.boolean().default(false) }).optional();
const recorded = z.object({
  required_status_checks: z
    .object({
      strict: z.boolean().default(false),
      checks: z.array(z.object({ context: z.string(), app_id: z.number().nullable() })),
    })
    .optional(),
  required_pull_request_reviews: z
    .object({
      dismissal_restrictions: recordedActors,
      bypass_pull_request_allowances: recordedActors,
      dismiss_stale_reviews: z.boolean().default(false),
      require_code_owner_reviews: z.boolean().default(false),
      required_approving_review_count: z.number().default(0),
      require_last_push_approval: z.boolean().default(false),
    })
    .optional(),
  restrictions: recordedActors,
  enforce_admins: enabled,
  required_signatures: enabled,
  ...eachFlag(enabled),
});

const protectionIntake = intake(recorded, (ctx, reply) => {
  const { required_status_checks: checks, required_pull_request_reviews: reviews } = reply;
  const take = (type: ActorRef["type"], id: number, name: string): ActorRef =>
    takeInActor(ctx, ctx.repo, { type, id }, name);
  const actors = (lists: z.output<typeof recordedActors>): ActorRef[] => [
    ...(lists?.users ?? []).map(({ id, login }) => take("User", id, login)),
    ...(lists?.teams ?? []).map(({ id, slug }) => take("Team", id, slug)),
    ...(lists?.apps ?? []).map(({ id, slug }) => take("App", id, slug)),
  ];
  Object.assign(ruleNamed(ctx, ctx.repo, ctx.param("branch")) ?? addRule(ctx, ctx.repo, ctx.param("branch")), {
    ...Object.fromEntries(plainFlags.map(([name, flag]) => [flag, reply[name]?.enabled ?? false])),
    isAdminEnforced: reply.enforce_admins?.enabled ?? false,
    requiresCommitSignatures: reply.required_signatures?.enabled ?? false,
    requiresStatusChecks: checks !== undefined,
    requiresStrictStatusChecks: checks?.strict ?? false,
    checks: (checks?.checks ?? []).map(({ context, app_id }) => ({ context, appId: app_id })),
    requiresApprovingReviews: reviews !== undefined,
    reviewCount: reviews?.required_approving_review_count ?? 1,
    dismissesStaleReviews: reviews?.dismiss_stale_reviews ?? false,
    requiresCodeOwnerReviews: reviews?.require_code_owner_reviews ?? false,
    requireLastPushApproval: reviews?.require_last_push_approval ?? false,
    restrictsReviewDismissals: reviews?.dismissal_restrictions !== undefined,
    reviewDismissal: actors(reviews?.dismissal_restrictions),
    bypassPullRequest: actors(reviews?.bypass_pull_request_allowances),
    restrictsPushes: reply.restrictions !== undefined,
    push: actors(reply.restrictions),
  } satisfies Partial<Rule>);
});

function branchOf(ctx: Context): Branch {
  const branch = branchesOf(ctx, ctx.repo).find(({ name }) => name === ctx.param("branch"));
  if (!branch) throw refuse(404, "Branch not found");
  return branch;
}

/** The rule that REST shows for the path's branch. */
function shownRule(ctx: Context): Rule {
  const { name } = branchOf(ctx);
  const rule = (ctx.isOn(hidesWildcards) ? ruleNamed : ruleOn)(ctx, ctx.repo, name);
  if (!rule) throw refuse(404, "Branch not protected");
  return rule;
}

const PROTECTION = "/repos/{owner}/{repo}/branches/{branch}/protection";
const access = { permission: "administration" };

/** Someone who is no admin of the repository is told nothing. */
function requireAdmin(ctx: Context): void {
  hasProtection(ctx);
  found(mayAdminister(ctx, ctx.repo) || undefined);
}

function requireRuleCopied(ctx: Context): void {
  if (lacksRules(ctx, ctx.repo) && !ruleNamed(ctx, ctx.repo, ctx.param("branch")))
    throw refuse(403, `${NOT_COPIED}: branch protection was not read.`);
}

export const protectionRoutes: Route[] = guarded(requireAdmin, [
  route(
    `GET ${PROTECTION}`,
    access,
    (ctx) => {
      requireRuleCopied(ctx);
      const renamed = formerlyNamed(branchesOf(ctx, ctx.repo), ctx.param("branch"));
      if (renamed) return redirect(apiUrl(ctx, `branches/${encodeURIComponent(renamed.name)}/protection`), 301);
      return format(ctx, shownRule(ctx));
    },
    protectionIntake,
  ),

  route(`PUT ${PROTECTION}`, access, (ctx) => {
    const { name } = branchOf(ctx);
    const isBare = Object.keys(ctx.body(z.looseObject({}))).length === 0;
    const changes = changesFrom(ctx, isBare ? ONLY_PULL_REQUESTS : ctx.body(replacement));
    return format(ctx, changeRule(ruleNamed(ctx, ctx.repo, name) ?? addRule(ctx, ctx.repo, name), changes));
  }),

  route(`DELETE ${PROTECTION}`, access, (ctx) => removeRule(ctx, ctx.repo, shownRule(ctx))),

  route(
    `GET ${PROTECTION}/required_signatures`,
    access,
    (ctx) => {
      requireRuleCopied(ctx);
      return formatSignatures(ctx, shownRule(ctx));
    },
    DERIVED,
  ),

  route(`POST ${PROTECTION}/required_signatures`, access, (ctx) =>
    formatSignatures(ctx, changeRule(shownRule(ctx), { requiresCommitSignatures: true })),
  ),

  route(`DELETE ${PROTECTION}/required_signatures`, access, (ctx) => {
    changeRule(shownRule(ctx), { requiresCommitSignatures: false });
  }),
]);

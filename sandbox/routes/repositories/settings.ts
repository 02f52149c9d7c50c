import { z } from "zod";
import { type Context, type Json, type Repository, type World, hasPermission, invalid, slice } from "../../kit";
import { orgSettingsOf } from "../../model/org-settings";
import { attachedSettings } from "../code-security/security-store";

const flag = z.boolean();

/** Every listing shows these. */
export const listedSettings = z
  .object({
    homepage: z.string().nullable(),
    has_issues: flag,
    has_projects: flag,
    has_wiki: flag,
    has_discussions: flag,
    has_pull_requests: flag,
    pull_request_creation_policy: z.enum(["all", "collaborators_only"]),
    is_template: flag,
    allow_forking: flag,
    web_commit_signoff_required: flag,
  })
  .partial();

export const mergeSettings = z
  .object({
    allow_squash_merge: flag,
    allow_merge_commit: flag,
    allow_rebase_merge: flag,
    allow_auto_merge: flag,
    allow_update_branch: flag,
    delete_branch_on_merge: flag,
    squash_merge_commit_title: z.enum(["PR_TITLE", "COMMIT_OR_PR_TITLE"]),
    squash_merge_commit_message: z.enum(["PR_BODY", "COMMIT_MESSAGES", "BLANK"]),
    merge_commit_title: z.enum(["PR_TITLE", "MERGE_MESSAGE"]),
    merge_commit_message: z.enum(["PR_BODY", "PR_TITLE", "BLANK"]),
  })
  .partial();
type MergeSettings = z.infer<typeof mergeSettings>;

const reviewer = z.object({
  reviewer_id: z.number(),
  reviewer_type: z.enum(["TEAM", "ROLE"]),
  mode: z.enum(["ALWAYS", "EXEMPT"]).default("ALWAYS"),
});
export const securityFeatures = z.record(
  z.string(),
  z.object({ status: z.enum(["enabled", "disabled"]), reviewers: z.array(reviewer) }).partial(),
);

export const MERGE_DEFAULTS: MergeSettings = {
  allow_squash_merge: true,
  allow_merge_commit: true,
  allow_rebase_merge: true,
  allow_auto_merge: false,
  allow_update_branch: false,
  delete_branch_on_merge: false,
  squash_merge_commit_title: "COMMIT_OR_PR_TITLE",
  squash_merge_commit_message: "COMMIT_MESSAGES",
  merge_commit_title: "MERGE_MESSAGE",
  merge_commit_message: "PR_TITLE",
};

/** What no listing shows. */
export interface Details {
  merge?: MergeSettings;
  alerts?: boolean;
  securityUpdates?: boolean;
  templateId?: number;
  /** In a copy, the repository was only listed. */
  unread?: boolean;
  /** Until this time, its visibility is still changing. */
  settlesAt?: number;
}

const details = slice<Record<number, Details>>("repositoryDetails", () => ({}));

export const detailsOf = (world: World, repo: Repository): Details => world.state(details)[repo.id] ?? {};
export const editDetails = (world: World, repo: Repository): Details => (world.state(details)[repo.id] ??= {});

/** An attached configuration turns them on too. An archived repository reads as if they were off. */
export function hasAlerts(world: World, repo: Repository): boolean {
  const isOn = detailsOf(world, repo).alerts === true || attachedSettings(world, repo)?.dependabot_alerts === "enabled";
  return isOn && !repo.archived;
}

/** The secret scanning that an attached configuration has turned on, over the repository's own features. */
export function formatAttachedFeatures(ctx: Context, repo: Repository): Json {
  if (!ctx.isGranted(repo) || attachedSettings(ctx, repo)?.secret_scanning !== "enabled") return {};
  const own = securityFeatures.catch({}).parse(repo.settings?.security_and_analysis);
  return { security_and_analysis: { ...own, secret_scanning: { status: "enabled" } } };
}

export function formatMergeSettings(ctx: Context, repo: Repository): Json {
  const { merge, unread } = detailsOf(ctx, repo);
  const isHidden =
    !ctx.isGranted(repo) || (ctx.caller.sort === "installation" && !hasPermission(ctx.caller, "contents", "write"));
  return isHidden || unread ? {} : { ...MERGE_DEFAULTS, ...merge };
}

/** Among the security features, where the reply has those. */
export function withSecurityUpdates(world: World, repo: Repository, formatted: Json): Json {
  const { securityUpdates, unread } = detailsOf(world, repo);
  const features = formatted.security_and_analysis;
  if (!features || unread) return formatted;
  const dependabot_security_updates = { status: securityUpdates ? "enabled" : "disabled" };
  return { ...formatted, security_and_analysis: { ...features, dependabot_security_updates } };
}

/** The merge settings after a request, or a 422. */
export function mergedWith(current: MergeSettings | undefined, body: MergeSettings): MergeSettings {
  const next = { ...MERGE_DEFAULTS, ...current, ...mergeSettings.parse(body) };
  if (!next.allow_merge_commit && !next.allow_squash_merge && !next.allow_rebase_merge) {
    throw invalid("merge_commit_allowed", "Sorry, you need to allow at least one merge strategy. (no_merge_method)");
  }
  if ((body.squash_merge_commit_title ?? body.squash_merge_commit_message) && !next.allow_squash_merge) {
    throw invalid("squash_merge_commit_title", "Sorry, you need to allow squash merging. (no_squash_merge_strategy)");
  }
  if ((body.merge_commit_title ?? body.merge_commit_message) && !next.allow_merge_commit) {
    throw invalid("merge_commit_title", "Sorry, you need to allow merge commits. (no_merge_strategy)");
  }
  const isSquashValid =
    next.squash_merge_commit_title === "PR_TITLE" || next.squash_merge_commit_message === "COMMIT_MESSAGES";
  const isMergeValid = (next.merge_commit_title === "MERGE_MESSAGE") === (next.merge_commit_message === "PR_TITLE");
  if (!isSquashValid || !isMergeValid) throw invalid("merge_commit_allowed", "Sorry, invalid setting combination.");
  return next;
}

/** What the organization decides is refused for being present, whatever its value. */
export function checkOrgPolicies(ctx: Context, body: z.infer<typeof listedSettings>, visibility: string): void {
  const org = orgSettingsOf(ctx, ctx.org.id);
  if (body.web_commit_signoff_required !== undefined && org.web_commit_signoff_required) {
    throw invalid(
      "web_commit_signoff_required",
      "Commit signoff is enforced by the organization and cannot be disabled",
    );
  }
  if (body.allow_forking !== undefined && visibility !== "public" && !org.members_can_fork_private_repositories) {
    throw invalid("allow_forking", "This organization does not allow private repository forking");
  }
  if (body.has_projects && !org.has_repository_projects)
    throw invalid("has_projects", "Projects are disabled for this organization");
}

export function checkVisibility({ settings }: World, visibility: string | undefined): void {
  if (visibility === "internal" && settings.plan !== "enterprise") {
    throw invalid("visibility", "Only organizations associated with an enterprise can set visibility to internal");
  }
}

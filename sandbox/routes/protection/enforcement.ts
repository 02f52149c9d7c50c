// What classic protection forbids the caller to do to a branch of the path's repository.
import { APP, type Context, type Json, hasPermission, refuse } from "../../kit";
import { teamsOfUser } from "../../model/teams";
import type { Branch } from "../contents/git";
import { lacksProtection } from "../plans";
import { isAdmin } from "./actors";
import { formatChecks } from "./rest";
import { type ActorRef, type Rule, ruleOn } from "./store";

const PULL_REQUEST = "Changes must be made through a pull request.";

function ruleInForce(ctx: Context, branch: string): Rule | undefined {
  return lacksProtection(ctx, ctx.repo) ? undefined : ruleOn(ctx, ctx.repo, branch);
}

/** A copy or an older snapshot may know only that a branch is protected, and not by what. */
export function isProtected(ctx: Context, branch: Branch): boolean {
  return branch.protected || ruleInForce(ctx, branch.name) !== undefined;
}

/** What the reply for a branch says of its checks. */
export function checksOn(ctx: Context, branch: Branch): Json {
  const rule = ruleInForce(ctx, branch.name);
  if (!rule?.requiresStatusChecks) return { enforcement_level: "off", contexts: [], checks: [] };
  return { enforcement_level: rule.isAdminEnforced ? "everyone" : "non_admins", ...formatChecks(ctx, rule) };
}

function isAmong(ctx: Context, actors: ActorRef[]): boolean {
  const has = (type: string, id: number): boolean => actors.some((actor) => actor.type === type && actor.id === id);
  if (ctx.caller.sort === "installation") return has("App", APP.id);
  return has("User", ctx.user.id) || teamsOfUser(ctx, ctx.org.id, ctx.user.id).some(({ id }) => has("Team", id));
}

/** Admins, and Apps with that permission, pass a restriction even where the rule is enforced for them. */
function isKeptOut(ctx: Context, rule: Rule): boolean {
  const isAdminApp = ctx.caller.sort === "installation" && hasPermission(ctx.caller, "administration", "write");
  return rule.restrictsPushes && !isAdminApp && !isAdmin(ctx, ctx.repo) && !isAmong(ctx, rule.push);
}

function violationsOf(ctx: Context, rule: Rule, isSigned: boolean): string[] {
  if (!rule.isAdminEnforced && isAdmin(ctx, ctx.repo)) return [];
  const [check] = rule.requiresStatusChecks ? rule.checks : [];
  const [environment] = rule.requiresDeployments ? rule.environments : [];
  return [
    rule.lockBranch && "Cannot change this locked branch.",
    isKeptOut(ctx, rule) && "You're not authorized to push to this branch.",
    rule.requiresApprovingReviews && !isAmong(ctx, rule.bypassPullRequest) && PULL_REQUEST,
    check && `Required status check "${check.context}" is expected.`,
    environment && `Missing successful active ${environment} deployment.`,
    rule.requiresCommitSignatures && !isSigned && "Commits must have verified signatures.",
  ].filter((violation) => typeof violation === "string");
}

/** The server signs only an App's commits, and only those that name no author or committer of their own. */
export function requireCommitAllowed(
  ctx: Context,
  branch: Branch,
  commit: { author?: object; committer?: object },
): void {
  const rule = ruleInForce(ctx, branch.name);
  const isSigned = ctx.caller.sort === "installation" && !commit.author && !commit.committer;
  const violations = rule ? violationsOf(ctx, rule, isSigned) : branch.protected ? [PULL_REQUEST] : [];
  if (violations.length > 0) throw refuse(409, `Could not update file: ${violations.join(" ")}`);
}

export function mayDelete(ctx: Context, branch: Branch): boolean {
  const rule = ruleInForce(ctx, branch.name);
  return rule ? rule.allowsDeletions && !rule.lockBranch && !isKeptOut(ctx, rule) : !branch.protected;
}

export function mayCreate(ctx: Context, name: string): boolean {
  const rule = ruleInForce(ctx, name);
  return !rule?.blocksCreations || !isKeptOut(ctx, rule);
}

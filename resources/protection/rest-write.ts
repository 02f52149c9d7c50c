import { z } from "zod";
import { CharterError } from "../../api/errors";
import { parseReply } from "../../api/reply";
import type { Context } from "../../provider/context";
import { MissingReferenceError } from "../../provider/referent";
import type { Patch } from "./patch";
import { protectionOf } from "./read";
import { protectionPath, protectionReply, ruleFrom } from "./rest-reply";
import { ACTOR_TYPES, ALLOWANCES, BARE, type Allowance, type Check, type Rule, type Settings } from "./rule";

function namesOf(settings: Settings, allowance: Allowance): object {
  const actors = settings[allowance];
  const nameless = actors.apps.find(({ id, name }) => name === String(id));
  if (nameless) {
    throw new CharterError(
      `${ALLOWANCES[allowance]}.apps: without GraphQL an App is written by its slug, and that of ${nameless.id} is not known. Give the slug.`,
    );
  }
  return Object.fromEntries(ACTOR_TYPES.map((type) => [type, actors[type].map(({ name }) => name)]));
}

function checkBody({ context, app }: Check): object {
  return { context, app_id: app === null ? -1 : typeof app === "number" ? app : app?.id };
}

/** A PUT replaces the whole protection. A personal repository refuses lists of actors, so they go only where needed. */
function bodyOf(wanted: Settings, live: Settings): object {
  const hasBypass = [wanted, live].some(({ bypassPullRequest }) =>
    ACTOR_TYPES.some((t) => bypassPullRequest[t].length > 0),
  );
  const noDismissalRestrictions = live.restrictsReviewDismissals ? {} : undefined;
  const reviews = (): object => ({
    required_approving_review_count: wanted.requiredApprovingReviewCount,
    dismiss_stale_reviews: wanted.dismissesStaleReviews,
    require_code_owner_reviews: wanted.requiresCodeOwnerReviews,
    require_last_push_approval: wanted.requireLastPushApproval,
    dismissal_restrictions: wanted.restrictsReviewDismissals
      ? namesOf(wanted, "reviewDismissal")
      : noDismissalRestrictions,
    bypass_pull_request_allowances: hasBypass ? namesOf(wanted, "bypassPullRequest") : undefined,
  });
  // The server refuses `contexts` beside `checks`.
  const statusChecks = { strict: wanted.requiresStrictStatusChecks, checks: wanted.checks.map(checkBody) };
  return {
    required_status_checks: wanted.requiresStatusChecks ? statusChecks : null,
    required_pull_request_reviews: wanted.requiresApprovingReviews ? reviews() : null,
    restrictions: wanted.restrictsPushes ? namesOf(wanted, "push") : null,
    block_creations: wanted.blocksCreations,
    enforce_admins: wanted.isAdminEnforced,
    required_linear_history: wanted.requiresLinearHistory,
    required_conversation_resolution: wanted.requiresConversationResolution,
    lock_branch: wanted.lockBranch,
    allow_fork_syncing: wanted.lockAllowsFetchAndMerge,
    allow_deletions: wanted.allowsDeletions,
    allow_force_pushes: wanted.allowsForcePushes,
  };
}

/** Signatures have a route of their own. */
async function setSignatures(rule: Rule, isRequired: boolean, context: Context): Promise<Rule> {
  if (rule.requiresCommitSignatures === isRequired) return rule;
  const address = `${protectionPath(context, rule.pattern)}/required_signatures`;
  const reply = await context.api.request(isRequired ? "POST" : "DELETE", address);
  const isOn = isRequired && parseReply(reply, z.object({ enabled: z.boolean() })).enabled;
  return { ...rule, requiresCommitSignatures: isOn };
}

/** Every step leaves the branch with its old or its new settings: what tightens goes first, and what loosens last. */
export async function putProtection(
  branch: string,
  patch: Patch,
  live: Rule | undefined,
  context: Context,
): Promise<Rule> {
  const { api } = context;
  const wanted = { ...(live ?? BARE), ...patch };
  const body = bodyOf(wanted, live ?? BARE);
  const isMoved = live !== undefined && live.pattern !== branch;
  // A PUT to a former name could be redirected, and overwrite the renamed branch's protection.
  if ((!live || isMoved) && (await protectionOf(context, branch)) === "no branch") {
    throw new MissingReferenceError(
      "pattern: there is no such branch. Without GraphQL, only a branch that exists can be protected.",
    );
  }
  if (live && !isMoved && wanted.requiresCommitSignatures) await setSignatures(live, true, context);
  const put = ruleFrom(branch, parseReply(await api.put(protectionPath(context, branch), body), protectionReply));
  return setSignatures(put, wanted.requiresCommitSignatures, context);
}

import { CharterError, hasStatus } from "../../api/errors";
import { parseReply } from "../../api/reply";
import type { Context } from "../../provider/context";
import { explainRefusal } from "../../provider/refusal";
import { environmentPath, environmentReply, environmentsOf, type Environment } from "./environments";
import type { Inputs } from "./inputs";
import { observe } from "./observe";
import { lacking, readPatterns, wantedPatterns, writePatterns, type Pattern } from "./patterns";
import {
  bodyOf,
  combined,
  hasHiddenReviewer,
  isSame,
  protectionOf,
  UNPROTECTED,
  without,
  type Protection,
  type Reviewer,
} from "./protection";
import { describeReviewers, requireAccess, resolveReviewers } from "./reviewers";
import { requireSafe } from "./safety";

async function wantedProtection(inputs: Inputs, live: Protection, context: Context): Promise<Protection> {
  const { branches, tags } = inputs;
  const reviewers = inputs.reviewers ? await resolveReviewers(inputs.reviewers, context) : live.reviewers;
  return {
    reviewers,
    preventSelfReview: reviewers.length > 0 && (inputs.preventSelfReview ?? live.preventSelfReview),
    waitTimer: inputs.waitTimer ?? live.waitTimer,
    canAdminsBypass: inputs.canAdminsBypass ?? live.canAdminsBypass,
    policy: typeof branches === "string" ? branches : (branches ?? tags) ? "patterns" : live.policy,
  };
}

async function record(environment: Environment, context: Context): Promise<void> {
  context.id = String(environment.id);
  await environmentsOf(context).record(environment);
}

/** The server creates the environment before it refuses a rule, so the state must have it too. */
async function afterRefusal(error: unknown, name: string, context: Context): Promise<unknown> {
  if (!hasStatus(error, 422)) return error;
  const left = await environmentsOf(context).fetch(name);
  if (left) {
    context.wrote ||= context.id === undefined;
    await record(left, context);
  }
  const explained = await explainRefusal(error, { api: context.api, access: { permissions: [] } });
  const isLimit = explained.refusal === "unavailable";
  const hints = [
    isLimit ? "In a private repository, reviewers and wait timers need the Enterprise plan." : explained.hint,
    left &&
      isSame(protectionOf(left), UNPROTECTED) &&
      "The environment exists without any protection: every job can deploy to it.",
  ];
  const hint = hints.filter(Boolean).join(" ");
  return isLimit ? explained.withCause("unavailable", hint) : explained.withHint(hint);
}

/** The server may drop those of `next` who are `leaving`. */
async function put(
  name: string,
  old: Protection,
  next: Protection,
  context: Context,
  leaving: Reviewer[] = [],
): Promise<Environment> {
  const reply = await context.api
    .put(environmentPath(context, name), bodyOf(old, next))
    .catch(async (error: unknown) => {
      throw await afterRefusal(error, name, context);
    });
  const environment = parseReply(reply, environmentReply);
  await record(environment, context);
  const { reviewers } = protectionOf(environment);
  const dropped = hasHiddenReviewer(environment) ? [] : without(next.reviewers, [...reviewers, ...leaving]);
  if (dropped.length === 0) return environment;
  throw new CharterError(
    `reviewers: the server accepted the request, but dropped ${describeReviewers(dropped)}. A reviewer needs access to ` +
      `the repository.${reviewers.length === 0 ? " No deployment needs an approval until this is corrected." : ""}`,
  );
}

/**
 * Turns on the new rules, then changes the patterns, and only then turns off the old rules. `live` must be fresh, as each
 * PUT also carries the rules that the program does not manage.
 */
export async function writeEnvironment(inputs: Inputs, live: Environment | undefined, context: Context): Promise<void> {
  const name = live?.name ?? inputs.name;
  const old = live ? protectionOf(live) : UNPROTECTED;
  const next = await wantedProtection(inputs, old, context);
  const setsPatterns = next.policy === "patterns" && (inputs.branches ?? inputs.tags) !== undefined;
  let patterns: Pattern[] | undefined =
    setsPatterns && old.policy === "patterns" ? await readPatterns(name, context) : undefined;
  requireSafe(inputs, live ? (await observe(live, patterns, context)).values : {});
  if (!isSame(old, next)) {
    if (live && hasHiddenReviewer(live)) {
      throw new CharterError(
        "reviewers: the credential cannot see one of them, whom a write would remove. Give it members: read.",
      );
    }
    await requireAccess(next.reviewers, context);
  }

  const interim = combined(old, next);
  const leaving = without(old.reviewers, next.reviewers);
  let environment = live && isSame(old, interim) ? live : await put(name, old, interim, context, leaving);
  // An old reviewer may have lost access to the repository earlier in this run.
  interim.reviewers = without(interim.reviewers, without(leaving, protectionOf(environment).reviewers));
  // Not every server shows the bypass.
  let isInPlace = isSame({ ...protectionOf(environment), canAdminsBypass: interim.canAdminsBypass }, interim);
  if (setsPatterns && protectionOf(environment).policy === "patterns") {
    // Patterns from an earlier time may come back when the policy is turned on.
    const before = patterns ?? (live ? await readPatterns(name, context) : []);
    const wanted = wantedPatterns(inputs, patterns ?? []);
    patterns = await writePatterns(name, before, wanted, context);
    isInPlace &&= lacking(wanted, patterns).length === 0;
  }
  if (!isSame(interim, next)) {
    if (!isInPlace)
      throw new CharterError(
        "the server accepted the new rules, but does not have them all. The old ones were left on.",
      );
    environment = await put(name, interim, next, context);
  }
  const { values, unchecked } = await observe(environment, patterns, context);
  context.confirm(values, unchecked);
}

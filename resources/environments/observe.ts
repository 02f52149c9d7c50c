import type { Context } from "../../provider/context";
import type { Observed } from "../../provider/kind";
import { environmentsOf, type Environment } from "./environments";
import type { Inputs } from "./inputs";
import { namesOf, readPatterns, type Pattern } from "./patterns";
import { hasHiddenReviewer, protectionOf, type Protection } from "./protection";
import { spellReviewers } from "./reviewers";

/** `patterns` is absent if they were not read. An empty list lets everything deploy, and is reported as that. */
function deployable(policy: Protection["policy"], patterns: Pattern[] | undefined): Observed<Inputs>["values"] {
  if (policy !== "patterns") return { branches: policy, tags: null };
  if (patterns?.length === 0) return { branches: "all", tags: null };
  return patterns ? { branches: namesOf(patterns, "branch"), tags: namesOf(patterns, "tag") } : {};
}

export async function observe(
  environment: Environment,
  patterns: Pattern[] | undefined,
  context: Context,
): Promise<Observed<Inputs, undefined>> {
  const { id, name, can_admins_bypass: canAdminsBypass } = environment;
  const { reviewers, preventSelfReview, waitTimer, policy } = protectionOf(environment);
  const isPartial = hasHiddenReviewer(environment);
  const values = {
    name,
    reviewers: isPartial ? undefined : await spellReviewers(reviewers, context),
    preventSelfReview,
    waitTimer,
    canAdminsBypass,
    ...deployable(policy, patterns),
  };
  return {
    id: String(id),
    values,
    ...(isPartial && { unchecked: { reviewers: "The credential cannot see one of them." } }),
  };
}

/** Observes an entry of the listing, with the details that cost a request each. */
export async function observeListed(
  listed: Environment,
  needs: { patterns: boolean; bypass: boolean },
  context: Context,
): Promise<Observed<Inputs, undefined>> {
  // The bypass is in no published description, and the listing may lack it.
  const lacksBypass = needs.bypass && listed.can_admins_bypass === undefined;
  const environment = (lacksBypass ? await environmentsOf(context).fetch(listed.name) : undefined) ?? listed;
  const hasPatterns = needs.patterns && protectionOf(environment).policy === "patterns";
  return observe(environment, hasPatterns ? await readPatterns(environment.name, context) : undefined, context);
}

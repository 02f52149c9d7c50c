import { CharterError } from "../../api/errors";
import { describeFailure } from "../../provider/inputs";
import type { Failure, Observed } from "../../provider/kind";
import { countOf, NEEDS_PATTERN, NEEDS_REVIEWERS, type Inputs } from "./inputs";

const NO_DIRECT_WAY =
  'cannot go from "protected" to patterns without letting everything deploy until the first pattern is added. ' +
  'Have reviewers during the change, or accept that by giving branches: "all" for one `up`';

/** Why the inputs cannot be applied to an environment with these values, without a gap in its protection. */
export function unsafeChange(inputs: Inputs, live: Observed<Inputs>["values"]): Failure | false {
  const { branches, tags } = inputs;
  if (inputs.preventSelfReview && countOf(inputs.reviewers ?? live.reviewers) === 0) {
    return { field: "preventSelfReview", reason: NEEDS_REVIEWERS };
  }
  if (typeof branches === "string" || (branches ?? tags) === undefined) return false;
  const field = branches ? "branches" : "tags";
  const patterns = [branches ?? live.branches, tags ?? live.tags].filter((each) => Array.isArray(each)).flat();
  if (patterns.length === 0) return { field, reason: NEEDS_PATTERN };
  const isReviewed = countOf(inputs.reviewers) + countOf(live.reviewers) > 0;
  return live.branches === "protected" && !isReviewed && { field, reason: NO_DIRECT_WAY };
}

export function requireSafe(inputs: Inputs, live: Observed<Inputs>["values"]): void {
  const failure = unsafeChange(inputs, live);
  if (failure) throw new CharterError(`${describeFailure(failure)}.`);
}

import { z } from "zod";
import { field } from "../../provider/fields";
import type { Constraint, InputsOf } from "../../provider/kind";
import { userRef, users } from "../members/users";
import { teamRef, teams } from "../teams/teams";
import { environmentName } from "./environments";

export const MAX_REVIEWERS = 6;

export const NEEDS_REVIEWERS = "needs at least one reviewer, as GitHub keeps it only together with them";
export const NEEDS_PATTERN =
  'needs a pattern for a branch or a tag, as GitHub lets everything deploy while there is none. To mean that, give branches: "all"';

const patterns = z.array(z.string().min(1, "must not be empty").max(255));
const asSet = { unordered: true, caseless: true };

const reviewers = z.strictObject({
  teams: field(z.array(teamRef).default([]), "Teams, by name, slug or id.", { ...asSet, refersTo: teams }),
  users: field(z.array(userRef).default([]), "Users, by login or id.", { ...asSet, refersTo: users }),
});

export const inputs = {
  name: field(
    environmentName.refine((name) => !/^\.\.?$/.test(name), "must not be . or .."),
    "The name, which is case-insensitive. GitHub cannot rename an environment.",
    { identity: "fixed", caseless: true },
  ),
  reviewers: field(
    reviewers.optional(),
    "Who can approve a deployment: six at most, each with access to the repository. One approval is enough, so these " +
      "are all of them, and `{}` means that none is needed.",
  ),
  preventSelfReview: field(z.boolean().optional(), "Whoever starts a deployment cannot approve it. Needs reviewers."),
  waitTimer: field(
    z.int().min(0).max(43_200).optional(),
    "The minutes that a deployment waits, up to 43,200 (30 days).",
  ),
  canAdminsBypass: field(
    z.boolean().optional(),
    "Whether administrators can deploy past these rules. They can at first.",
  ),
  branches: field(
    z.union([z.enum(["all", "protected"]), patterns], 'must be "all", "protected" or a list of patterns').optional(),
    'What can deploy: `"all"` branches and tags, `"protected"` branches, or the branches that match one of a list of ' +
      'patterns, such as `["main", "release/*"]`.',
    { unordered: true },
  ),
  tags: field(
    patterns.optional(),
    "Patterns for the tags that can deploy. With this, a branch too can deploy only if it matches a pattern.",
    { unordered: true },
  ),
};
export type Inputs = InputsOf<typeof inputs>;

export function countOf(given: Partial<NonNullable<Inputs["reviewers"]>> | null | undefined): number {
  return (given?.teams?.length ?? 0) + (given?.users?.length ?? 0);
}

export const constraints: Constraint<Inputs>[] = [
  ({ reviewers }) =>
    countOf(reviewers) > MAX_REVIEWERS && {
      field: "reviewers",
      reason: `has ${countOf(reviewers)} teams and users, and GitHub allows ${MAX_REVIEWERS}. Put people in a team`,
    },
  ({ preventSelfReview, reviewers }) =>
    preventSelfReview === true &&
    reviewers !== undefined &&
    countOf(reviewers) === 0 && { field: "preventSelfReview", reason: NEEDS_REVIEWERS },
  ({ branches, tags }) =>
    typeof branches === "string" &&
    tags !== undefined && { field: "tags", reason: `cannot be given with branches: "${branches}"` },
  ({ branches, tags }) => branches?.length === 0 && tags?.length === 0 && { field: "branches", reason: NEEDS_PATTERN },
];

import { z } from "zod";
import { field } from "../../provider/fields";
import type { Constraint, InputsOf } from "../../provider/kind";
import { appRef, apps } from "../apps/apps";
import { branchName } from "../contents/branches";
import { environments } from "../environments/environments";
import { userRef, users } from "../members/users";
import { teamRef, teams } from "../teams/teams";

export const MAX_ACTORS = 100;

/** No branch can have one of these in its name. */
export const isWildcard = (pattern: string): boolean => /[*?[\\]/.test(pattern);

const pattern = z
  .string()
  .min(1, "must not be empty")
  .max(255, "must be at most 255 characters long")
  .refine((text) => !text.startsWith("refs/"), 'must be the name alone, without "refs/heads/"')
  .refine(
    (text) => (isWildcard(text) ? !/[\p{Cc} ]/u.test(text) : text === "" || branchName.safeParse(text).success),
    "must be a branch name that git accepts, or a wildcard such as release/*",
  );

const flag = (description: string): z.ZodOptional<z.ZodBoolean> => field(z.boolean().optional(), description);
const OFF = z.literal(false);

/** A list that is left out is empty, so that nobody can be added to a declared group unnoticed. */
const actors = z
  .strictObject({
    users: field(z.array(userRef).default([]), "Logins or ids.", { unordered: true, caseless: true, refersTo: users }),
    teams: field(z.array(teamRef).default([]), "Names, slugs or ids.", { unordered: true, refersTo: teams }),
    apps: field(z.array(appRef).default([]), "Slugs or ids.", { unordered: true, caseless: true, refersTo: apps }),
  })
  .refine((lists) => countOf(lists) <= MAX_ACTORS, `must name at most ${MAX_ACTORS} users, teams and Apps in all`);
export type DeclaredActors = z.output<typeof actors>;

function countOf(lists: Partial<Record<"users" | "teams" | "apps", unknown[]>>): number {
  return Object.values(lists).flat().length;
}

const check = z.strictObject({
  context: field(z.string().min(1).max(255), "The name of the check or status."),
  app: field(
    z.union([appRef, OFF], "must be an App's slug or id, or false").optional(),
    "The App that must report it, or `false` for any source. Left out, a new check is bound to the App that last reported it.",
    { caseless: true, refersTo: apps },
  ),
});

const statusChecks = z.strictObject({
  strict: flag("The branch must be up to date before a merge."),
  checks: field(z.array(check).optional(), "The checks that must pass.", { keyedBy: "context" }),
});

const reviews = z.strictObject({
  requiredApprovingReviewCount: field(z.int().min(0).max(6).optional(), "From 0 to 6. At first it is 1."),
  dismissStaleReviews: flag("A new commit dismisses approvals."),
  requireCodeOwnerReviews: flag("The owners of the changed files must approve."),
  requireLastPushApproval: flag("Someone other than the last pusher must approve."),
  dismissalRestrictions: field(
    z.union([actors, OFF]).optional(),
    "Who may dismiss a review, besides admins. `false` lets everyone with write access.",
  ),
  bypassPullRequestAllowances: field(actors.optional(), "Who may push without a pull request."),
});

export const inputs = {
  pattern: field(pattern, "A branch's name, or a wildcard such as `release/*`. Case matters.", {
    identity: "renamable",
  }),
  requiredPullRequestReviews: field(
    z.union([reviews, OFF]).optional(),
    "Changes must come through a pull request. `false` turns this off.",
  ),
  requiredStatusChecks: field(
    z.union([statusChecks, OFF]).optional(),
    "Checks must pass before a merge or a push. `false` turns this off.",
  ),
  requiredDeployments: field(
    z.union([z.array(z.string().min(1).max(255)), OFF]).optional(),
    "The environments that a change must be deployed to before a merge. `false` turns this off. Needs GraphQL.",
    { unordered: true, caseless: true, refersTo: environments },
  ),
  restrictions: field(
    z.union([actors, OFF]).optional(),
    "Who may push, besides admins. `{}` leaves only admins, and `false` lets everyone with write access.",
  ),
  blockCreations: flag("Only those in `restrictions` may create a matching branch."),
  enforceAdmins: flag("The rule holds for admins too."),
  requiredSignatures: flag("Commits must have verified signatures."),
  requiredLinearHistory: flag("Merge commits are refused."),
  requiredConversationResolution: flag("Review comments must be resolved before a merge."),
  lockBranch: flag("The branch is read-only."),
  allowForkSyncing: flag("A fork's locked branch can still be synced with its upstream."),
  allowDeletions: flag("Everyone who may push may delete the branch."),
  allowForcePushes: flag("Everyone who may push may force-push."),
  bypassForcePushAllowances: field(
    actors.optional(),
    "Who may force-push while `allowForcePushes` is off. Needs GraphQL.",
  ),
};
export type Inputs = InputsOf<typeof inputs>;

export const constraints: Constraint<Inputs>[] = [
  ({ blockCreations, restrictions }) =>
    blockCreations === true && restrictions === false && { field: "blockCreations", reason: "needs restrictions" },
  ({ allowForkSyncing, lockBranch }) =>
    allowForkSyncing === true && lockBranch === false && { field: "allowForkSyncing", reason: "needs lockBranch" },
  ({ allowForcePushes, bypassForcePushAllowances = {} }) =>
    allowForcePushes === true &&
    countOf(bypassForcePushAllowances) > 0 && {
      field: "bypassForcePushAllowances",
      reason: "has no effect while allowForcePushes lets everyone force-push",
    },
];

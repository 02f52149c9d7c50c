// A rule of classic protection in GraphQL's terms, whichever API it was read through.
import type { Referred } from "../../provider/referent";

export interface Actor extends Referred {
  /** Known where GraphQL has shown the actor. */
  nodeId?: string;
}

export const ACTOR_TYPES = ["users", "teams", "apps"] as const;
export type Actors = Record<(typeof ACTOR_TYPES)[number], Actor[]> & {
  /** The list has further entries that the credential cannot see. */
  isPartial?: boolean;
};
export const NOBODY: Actors = { users: [], teams: [], apps: [] };

/** The lists of actors, with the path of the input that declares each. */
export const ALLOWANCES = {
  push: "restrictions",
  reviewDismissal: "requiredPullRequestReviews.dismissalRestrictions",
  bypassPullRequest: "requiredPullRequestReviews.bypassPullRequestAllowances",
  bypassForcePush: "bypassForcePushAllowances",
} as const;
export type Allowance = keyof typeof ALLOWANCES;
export const ALLOWANCE_NAMES = Object.keys(ALLOWANCES) as Allowance[];

/** The inputs that are plain flags, with GraphQL's name for each. */
export const FLAGS = {
  blockCreations: "blocksCreations",
  enforceAdmins: "isAdminEnforced",
  requiredSignatures: "requiresCommitSignatures",
  requiredLinearHistory: "requiresLinearHistory",
  requiredConversationResolution: "requiresConversationResolution",
  lockBranch: "lockBranch",
  allowForkSyncing: "lockAllowsFetchAndMerge",
  allowDeletions: "allowsDeletions",
  allowForcePushes: "allowsForcePushes",
} as const;
export const FLAG_INPUTS = Object.keys(FLAGS) as (keyof typeof FLAGS)[];

export interface Check {
  context: string;
  /** `null` is any source. REST gives only an id. Left out of a write, the server chooses. */
  app?: Actor | number | null;
}

export interface Settings extends Record<(typeof FLAGS)[keyof typeof FLAGS], boolean>, Record<Allowance, Actors> {
  requiresApprovingReviews: boolean;
  requiredApprovingReviewCount: number;
  dismissesStaleReviews: boolean;
  requiresCodeOwnerReviews: boolean;
  requireLastPushApproval: boolean;
  restrictsReviewDismissals: boolean;
  requiresStatusChecks: boolean;
  requiresStrictStatusChecks: boolean;
  checks: Check[];
  restrictsPushes: boolean;
  requiresDeployments: boolean;
  requiredDeploymentEnvironments: string[];
}

export interface Rule extends Settings {
  /** GraphQL's `databaseId`. REST has none, so there it is the branch's name. */
  id: string;
  /** Absent if the rule was read through REST, which shows neither deployments nor who may force-push. */
  nodeId?: string;
  pattern: string;
}

export const NO_REVIEWS = {
  requiresApprovingReviews: false,
  dismissesStaleReviews: false,
  requiresCodeOwnerReviews: false,
  requireLastPushApproval: false,
  restrictsReviewDismissals: false,
  reviewDismissal: NOBODY,
  bypassPullRequest: NOBODY,
} satisfies Partial<Settings>;

export const NO_CHECKS = {
  requiresStatusChecks: false,
  requiresStrictStatusChecks: false,
  checks: [],
} satisfies Partial<Settings>;

/** A rule that asks for nothing still forbids force pushes and deletion. */
export const BARE: Settings = {
  ...NO_REVIEWS,
  ...NO_CHECKS,
  ...(Object.fromEntries(Object.values(FLAGS).map((name) => [name, false])) as Record<
    (typeof FLAGS)[keyof typeof FLAGS],
    boolean
  >),
  requiredApprovingReviewCount: 1,
  restrictsPushes: false,
  push: NOBODY,
  bypassForcePush: NOBODY,
  requiresDeployments: false,
  requiredDeploymentEnvironments: [],
};

const by =
  <Key extends string>(key: Key) =>
  (a: Record<Key, string>, b: Record<Key, string>): number =>
    a[key] < b[key] ? -1 : 1;

function sorted({ users, teams, apps, ...rest }: Actors): Actors {
  return {
    ...rest,
    users: users.toSorted(by("name")),
    teams: teams.toSorted(by("name")),
    apps: apps.toSorted(by("name")),
  };
}

/**
 * The server can keep values that another setting leaves without effect. They read as off. Its lists have no order, so
 * they are sorted, and two exports agree.
 */
export function inEffect(rule: Rule): Rule {
  return {
    ...rule,
    ...Object.fromEntries(ALLOWANCE_NAMES.map((name) => [name, sorted(rule[name])])),
    checks: rule.checks.toSorted(by("context")),
    requiredDeploymentEnvironments: rule.requiredDeploymentEnvironments.toSorted(),
    ...(!rule.restrictsReviewDismissals && { reviewDismissal: NOBODY }),
    ...(!rule.requiresApprovingReviews && { ...NO_REVIEWS, requiredApprovingReviewCount: 1 }),
    ...(!rule.requiresStatusChecks && NO_CHECKS),
    ...(!rule.restrictsPushes && { push: NOBODY, blocksCreations: false }),
    ...(!rule.lockBranch && { lockAllowsFetchAndMerge: false }),
    ...(rule.allowsForcePushes && { bypassForcePush: NOBODY }),
  };
}

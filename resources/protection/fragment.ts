import { z } from "zod";
import { gql } from "../../api/graphql";
import { inEffect, type Actor, type Actors, type Rule } from "./rule";

const ACTOR = gql`actor { __typename ...ProtectionUser ...ProtectionTeam ...ProtectionApp }`;
/** A list holds at most 100 actors, so one page is all of it. */
const ACTORS = gql`(first: 100) { totalCount nodes { ${ACTOR} } }`;

/**
 * Defines the fragment `ProtectionRule`, for a query about one repository or many, or for a mutation's reply. Put it
 * after the operation, and parse each rule with `ruleReply`. A rule counts as four connections in a query's cost.
 */
export const RULE_FRAGMENT = gql`
  fragment ProtectionRule on BranchProtectionRule {
    id databaseId pattern
    isAdminEnforced requiresCommitSignatures requiresLinearHistory requiresConversationResolution
    lockBranch lockAllowsFetchAndMerge allowsDeletions allowsForcePushes restrictsPushes blocksCreations
    requiresApprovingReviews requiredApprovingReviewCount dismissesStaleReviews requiresCodeOwnerReviews
    requireLastPushApproval restrictsReviewDismissals
    requiresStatusChecks requiresStrictStatusChecks requiredStatusChecks { context app { ...ProtectionApp } }
    requiresDeployments requiredDeploymentEnvironments
    pushAllowances${ACTORS}
    reviewDismissalAllowances${ACTORS}
    bypassPullRequestAllowances${ACTORS}
    bypassForcePushAllowances${ACTORS}
  }
  fragment ProtectionUser on User { id databaseId login }
  fragment ProtectionTeam on Team { id databaseId slug }
  fragment ProtectionApp on App { id databaseId slug }
`;

const named = z.object({
  __typename: z.string().optional(),
  id: z.string(),
  databaseId: z.number(),
  login: z.string().optional(),
  slug: z.string().optional(),
});

function actorOf({ id, databaseId, login, slug }: z.output<typeof named>): Actor {
  return { id: databaseId, name: login ?? slug ?? String(databaseId), nodeId: id };
}

/** An actor is null if the credential cannot see it, and has no id if its type is newer than this package. */
const allowances = z
  .object({ totalCount: z.number(), nodes: z.array(z.object({ actor: named.nullable().catch(null) }).nullable()) })
  .transform(({ totalCount, nodes }): Actors => {
    const seen = nodes.flatMap((node) => node?.actor ?? []);
    const ofType = (type: string): Actor[] => seen.filter(({ __typename }) => __typename === type).map(actorOf);
    const lists = { users: ofType("User"), teams: ofType("Team"), apps: ofType("App") };
    return seen.length < totalCount ? { ...lists, isPartial: true } : lists;
  });

const flag = z.boolean();

export const ruleReply = z
  .object({
    id: z.string(),
    databaseId: z.number(),
    pattern: z.string(),
    isAdminEnforced: flag,
    requiresCommitSignatures: flag,
    requiresLinearHistory: flag,
    requiresConversationResolution: flag,
    lockBranch: flag,
    lockAllowsFetchAndMerge: flag,
    allowsDeletions: flag,
    allowsForcePushes: flag,
    restrictsPushes: flag,
    blocksCreations: flag,
    requiresApprovingReviews: flag,
    requiredApprovingReviewCount: z.number().nullable(),
    dismissesStaleReviews: flag,
    requiresCodeOwnerReviews: flag,
    requireLastPushApproval: flag,
    restrictsReviewDismissals: flag,
    requiresStatusChecks: flag,
    requiresStrictStatusChecks: flag,
    requiredStatusChecks: z.array(z.object({ context: z.string(), app: named.nullable() })).nullable(),
    requiresDeployments: flag,
    requiredDeploymentEnvironments: z.array(z.string().nullable()).nullable(),
    pushAllowances: allowances,
    reviewDismissalAllowances: allowances,
    bypassPullRequestAllowances: allowances,
    bypassForcePushAllowances: allowances,
  })
  .transform((reply): Rule => {
    const {
      id: nodeId,
      databaseId,
      requiredStatusChecks,
      pushAllowances: push,
      reviewDismissalAllowances: reviewDismissal,
      bypassPullRequestAllowances: bypassPullRequest,
      bypassForcePushAllowances: bypassForcePush,
      ...rest
    } = reply;
    return inEffect({
      ...rest,
      ...{ id: String(databaseId), nodeId, push, reviewDismissal, bypassPullRequest, bypassForcePush },
      requiredApprovingReviewCount: rest.requiredApprovingReviewCount ?? 0,
      checks: (requiredStatusChecks ?? []).map(({ context, app }) => ({ context, app: app && actorOf(app) })),
      requiredDeploymentEnvironments: (rest.requiredDeploymentEnvironments ?? []).filter((name) => name !== null),
    });
  });

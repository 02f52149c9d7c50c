// A repository's rulesets as a batch tells them, in the form of REST's replies. Writes never start from these, as they
// lack what this version does not know.
import { z } from "zod";
import { gql } from "../../api/graphql";
import { snakeCase } from "../../api/text";
import { allNodes, defineFragment, HAS_MORE } from "../../provider/batch";
import { isRecord } from "../../provider/schema";
import { REPOSITORIES } from "../repositories/node-type";
import type { Reply, RuleReply } from "./replies";

const PATTERN = gql`
  {
    name
    negate
    operator
    pattern
  }
`;

const PARAMETERS = gql`
  __typename
  ... on PullRequestParameters {
    allowedMergeMethods dismissStaleReviewsOnPush requireCodeOwnerReview requireLastPushApproval
    requiredApprovingReviewCount requiredReviewThreadResolution
    requiredReviewers { reviewerId } dismissalRestriction { enabled allowedActors }
  }
  ... on RequiredStatusChecksParameters {
    doNotEnforceOnCreate strictRequiredStatusChecksPolicy requiredStatusChecks { context integrationId }
  }
  ... on UpdateParameters { updateAllowsFetchAndMerge }
  ... on RequiredDeploymentsParameters { requiredDeploymentEnvironments }
  ... on WorkflowsParameters { doNotEnforceOnCreate workflows { path ref repositoryId sha } }
  ... on CodeScanningParameters { codeScanningTools { tool alertsThreshold securityAlertsThreshold } }
  ... on CopilotCodeReviewParameters { reviewDraftPullRequests reviewOnPush }
  ... on MergeQueueParameters {
    checkResponseTimeoutMinutes groupingStrategy maxEntriesToBuild maxEntriesToMerge mergeMethod
    minEntriesToMerge minEntriesToMergeWaitMinutes
  }
  ... on CommitMessagePatternParameters ${PATTERN}
  ... on CommitAuthorEmailPatternParameters ${PATTERN}
  ... on CommitterEmailPatternParameters ${PATTERN}
  ... on BranchNamePatternParameters ${PATTERN}
  ... on TagNamePatternParameters ${PATTERN}
  ... on FilePathRestrictionParameters { restrictedFilePaths }
  ... on FileExtensionRestrictionParameters { restrictedFileExtensions }
  ... on MaxFilePathLengthParameters { maxFilePathLength }
  ... on MaxFileSizeParameters { maxFileSize }
`;

const lowerCase = z.string().toLowerCase();

function inSnakeCase(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(inSnakeCase);
  if (!isRecord(value)) return value;
  const told = Object.entries(value).filter(([key, inner]) => key !== "__typename" && inner !== null);
  return Object.fromEntries(told.map(([key, inner]) => [snakeCase(key), inSnakeCase(inner)]));
}

const plainRule = z.object({
  type: z.enum([
    "CREATION",
    "DELETION",
    "NON_FAST_FORWARD",
    "REQUIRED_LINEAR_HISTORY",
    "REQUIRED_SIGNATURES",
    "UPDATE",
  ]),
  parameters: z.null(),
});

/** GraphQL gives these people by node ids, which cannot be turned into REST's ids. */
const nobody = z
  .array(z.never())
  .nullable()
  .transform(() => []);
const pullRequestRule = z.object({
  type: z.literal("PULL_REQUEST"),
  parameters: z.looseObject({
    allowedMergeMethods: z.array(lowerCase),
    requiredReviewers: nobody,
    dismissalRestriction: z
      .object({ enabled: z.boolean(), allowedActors: nobody })
      .nullable()
      .transform((restriction) => restriction ?? { enabled: false, allowedActors: [] }),
  }),
});

/** Parameters of a type that the query does not name have nothing but `__typename`. */
const otherRule = z.object({
  type: z.string().refine((type) => type !== "PULL_REQUEST"),
  parameters: z.record(z.string(), z.unknown()).refine((parameters) => Object.keys(parameters).length > 1),
});

const rule = z.union([plainRule, pullRequestRule, otherRule]).transform(({ type, parameters }): RuleReply => ({
  type: type.toLowerCase(),
  parameters: inSnakeCase(parameters) as RuleReply["parameters"],
}));

const ACTOR_TYPES = { App: "Integration", Team: "Team", User: "User" };
const marked = (flag: string, actor_type: string): z.ZodType<{ actor_type: string }> =>
  z.object({ [flag]: z.literal(true) }).transform(() => ({ actor_type }));

/** An actor that the credential cannot see fits none of these. */
const actor = z.intersection(
  z.object({ bypassMode: lowerCase }).transform(({ bypassMode }) => ({ bypass_mode: bypassMode })),
  z.union([
    marked("organizationAdmin", "OrganizationAdmin"),
    marked("deployKey", "DeployKey"),
    marked("enterpriseOwner", "EnterpriseOwner"),
    z
      .object({ repositoryRoleDatabaseId: z.number() })
      .transform((role) => ({ actor_type: "RepositoryRole", actor_id: role.repositoryRoleDatabaseId })),
    z
      .object({ actor: z.object({ __typename: z.enum(["App", "Team", "User"]), databaseId: z.number() }) })
      .transform((each) => ({ actor_type: ACTOR_TYPES[each.actor.__typename], actor_id: each.actor.databaseId })),
  ]),
);

const patterns = z.object({ include: z.array(z.string()), exclude: z.array(z.string()) });

/** `rules` and `bypass_actors` are absent where GraphQL does not tell all of them. */
const ruleset = z
  .object({
    databaseId: z.number(),
    name: z.string(),
    target: lowerCase,
    enforcement: lowerCase,
    conditions: z.object({ refName: patterns.nullable() }),
    rules: allNodes(rule).optional().catch(undefined),
    bypassActors: allNodes(actor).optional().catch(undefined),
  })
  .transform(({ databaseId, conditions, bypassActors, ...rest }): Reply => ({
    ...rest,
    id: databaseId,
    conditions: conditions.refName && { ref_name: conditions.refName },
    bypass_actors: bypassActors,
  }));

export const RULESETS_FRAGMENT = defineFragment({
  on: REPOSITORIES,
  fields: gql`
    rulesets(first: 10, includeParents: false) {
      ${HAS_MORE}
      nodes {
        databaseId name target enforcement
        conditions { refName { include exclude } }
        rules(first: 30) { ${HAS_MORE} nodes { type parameters { ${PARAMETERS} } } }
        bypassActors(first: 30) {
          ${HAS_MORE}
          nodes {
            bypassMode organizationAdmin deployKey enterpriseOwner repositoryRoleDatabaseId
            actor { __typename ... on App { databaseId } ... on Team { databaseId } ... on User { databaseId } }
          }
        }
      }
    }
  `,
  reply: z.object({ rulesets: allNodes(ruleset) }),
});

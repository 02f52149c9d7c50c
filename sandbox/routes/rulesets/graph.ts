import {
  type Context,
  type Json,
  type Repository,
  PAGE_ARGS,
  connectionTypes,
  field,
  findUser,
  graph,
} from "../../kit";
import { hasPermission, nodeId, requireCopied, typed } from "../../kit";
import { teamById } from "../../model/teams";
import { lacksProtection } from "../plans";
import { appById } from "../protection/actors";
import { inheritedBy } from "./reach";
import { RULE_TYPES, pullRequest } from "./rule-types";
import { type Actor, type Rule, type Ruleset, repoRulesetsOf } from "./store";

const PATTERN = "name: String, negate: Boolean!, operator: String!, pattern: String!";

/** The fields of each type of parameters, by the name that it has before `Parameters`. */
const PARAMETERS = {
  BranchNamePattern: PATTERN,
  CodeCoverage: "maxCoverageDrop: Float, minimumCoverage: Float",
  CodeScanning: "codeScanningTools: [CodeScanningTool!]!",
  CommitAuthorEmailPattern: PATTERN,
  CommitMessagePattern: PATTERN,
  CommitterEmailPattern: PATTERN,
  CopilotCodeReview: "reviewDraftPullRequests: Boolean!, reviewOnPush: Boolean!",
  FileExtensionRestriction: "restrictedFileExtensions: [String!]!",
  FilePathRestriction: "restrictedFilePaths: [String!]!",
  MaxFilePathLength: "maxFilePathLength: Int!",
  MaxFileSize: "maxFileSize: Int!",
  MergeQueue: `checkResponseTimeoutMinutes: Int!, groupingStrategy: MergeQueueGroupingStrategy!, maxEntriesToBuild: Int!
    maxEntriesToMerge: Int!, mergeMethod: MergeQueueMergeMethod!, minEntriesToMerge: Int!, minEntriesToMergeWaitMinutes: Int!`,
  PullRequest: `allowedMergeMethods: [PullRequestAllowedMergeMethods!], dismissStaleReviewsOnPush: Boolean!
    dismissalRestriction: DismissalRestriction, requireCodeOwnerReview: Boolean!, requireLastPushApproval: Boolean!
    requiredApprovingReviewCount: Int!, requiredReviewThreadResolution: Boolean!
    requiredReviewers: [RequiredReviewerConfiguration!]`,
  RequiredDeployments: "requiredDeploymentEnvironments: [String!]!",
  RequiredStatusChecks: `doNotEnforceOnCreate: Boolean!, requiredStatusChecks: [StatusCheckConfiguration!]!
    strictRequiredStatusChecksPolicy: Boolean!`,
  TagNamePattern: PATTERN,
  Update: "updateAllowsFetchAndMerge: Boolean!",
  Workflows: "doNotEnforceOnCreate: Boolean!, workflows: [WorkflowFileReference!]!",
};

/** The schema lacks the rules about repositories themselves. */
const TYPE_NAMES = [...RULE_TYPES.keys()].filter((type) => !type.startsWith("repository_"));

const types = `
  enum MergeQueueGroupingStrategy { ALLGREEN, HEADGREEN }
  enum MergeQueueMergeMethod { MERGE, REBASE, SQUASH }
  enum PullRequestAllowedMergeMethods { MERGE, REBASE, SQUASH }
  enum RepositoryRuleType { ${TYPE_NAMES.join(", ").toUpperCase()}, UNKNOWN }
  enum RepositoryRulesetBypassActorBypassMode { ALWAYS, EXEMPT, PULL_REQUEST }
  enum RepositoryRulesetTarget { BRANCH, PUSH, REPOSITORY, TAG }
  enum RuleEnforcement { ACTIVE, DISABLED, EVALUATE }
  type CodeScanningTool { alertsThreshold: String!, securityAlertsThreshold: String!, tool: String! }
  type DismissalRestriction { allowedActors: [ID!], enabled: Boolean! }
  type RequiredReviewerConfiguration { filePatterns: [String!]!, minimumApprovals: Int!, reviewerId: ID! }
  type StatusCheckConfiguration { context: String!, integrationId: Int }
  type WorkflowFileReference { path: String!, ref: String, repositoryId: Int!, sha: String }
  ${Object.entries(PARAMETERS)
    .map(([name, fields]) => `type ${name}Parameters { ${fields} }`)
    .join("\n")}
  union RuleParameters = ${Object.keys(PARAMETERS)
    .map((name) => `${name}Parameters`)
    .join(" | ")}
  union BypassActor = App | Team | User
  type RefNameConditionTarget { exclude: [String!]!, include: [String!]! }
  type RepositoryRuleConditions { refName: RefNameConditionTarget }
  type RepositoryRule implements Node { id: ID!, parameters: RuleParameters, type: RepositoryRuleType! }
  type RepositoryRulesetBypassActor implements Node {
    id: ID!
    actor: BypassActor
    bypassMode: RepositoryRulesetBypassActorBypassMode
    deployKey: Boolean!
    enterpriseOwner: Boolean!
    organizationAdmin: Boolean!
    repositoryRoleDatabaseId: Int
  }
  type RepositoryRuleset implements Node {
    id: ID!
    databaseId: Int
    name: String!
    target: RepositoryRulesetTarget
    enforcement: RuleEnforcement!
    conditions: RepositoryRuleConditions!
    bypassActors(${PAGE_ARGS}): RepositoryRulesetBypassActorConnection
    rules(${PAGE_ARGS}): RepositoryRuleConnection
  }
  ${["RepositoryRule", "RepositoryRuleset", "RepositoryRulesetBypassActor"].map((name) => connectionTypes(name, name)).join("")}
  extend type Repository { rulesets(includeParents: Boolean = true, ${PAGE_ARGS}): RepositoryRulesetConnection }`;

const camelCase = (name: string): string => name.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());

function inCamelCase(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(inCamelCase);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [camelCase(key), inCamelCase(inner)]));
}

/** People are given by their node ids. */
function pullRequestFields(parameters: unknown): Json {
  const { allowed_merge_methods, required_reviewers, dismissal_restriction } = pullRequest.parse(parameters);
  const { enabled, allowed_actors } = dismissal_restriction;
  return {
    allowedMergeMethods: allowed_merge_methods.map((method) => method.toUpperCase()),
    dismissalRestriction: { enabled, allowedActors: allowed_actors.map(({ type, id }) => nodeId(type, id)) },
    requiredReviewers: required_reviewers.map(({ reviewer, file_patterns, minimum_approvals }) => ({
      reviewerId: nodeId(reviewer.type, reviewer.id),
      filePatterns: file_patterns,
      minimumApprovals: minimum_approvals,
    })),
  };
}

function formatRule({ type, parameters }: Rule, id: number): Json {
  const name = camelCase(`_${type}`);
  const fields = {
    ...(inCamelCase(parameters) as Json),
    ...(type === "pull_request" && pullRequestFields(parameters)),
  };
  return {
    id,
    type: TYPE_NAMES.includes(type) ? type.toUpperCase() : "UNKNOWN",
    parameters: parameters && name in PARAMETERS ? typed(`${name}Parameters`, fields) : null,
  };
}

const ACTORS: Partial<Record<string, [type: string, find: (ctx: Context, id: number) => object | undefined]>> = {
  Integration: ["App", appById],
  Team: ["Team", teamById],
  User: ["User", findUser],
};

function formatActor(ctx: Context, { actor_id, actor_type, bypass_mode }: Actor, id: number): Json {
  const [type = "", find] = ACTORS[actor_type] ?? [];
  const actor = find?.(ctx, actor_id ?? -1);
  return {
    id,
    actor: actor && typed(type, actor),
    bypassMode: bypass_mode.toUpperCase(),
    deployKey: actor_type === "DeployKey",
    enterpriseOwner: actor_type === "EnterpriseOwner",
    organizationAdmin: actor_type === "OrganizationAdmin",
    repositoryRoleDatabaseId: actor_type === "RepositoryRole" ? actor_id : null,
  };
}

/** Where REST leaves the bypass actors out, the list is empty. */
function formatRuleset(ctx: Context, repo: Repository, ruleset: Ruleset): Json {
  const { id, name, target, enforcement, conditions, rules, bypass_actors = [] } = ruleset;
  requireCopied(ctx, `/repositories/${repo.id}/rulesets/${id}`);
  const mayEdit = ctx.isGranted(repo) && hasPermission(ctx.caller, "administration", "write");
  return {
    id,
    name,
    target: target.toUpperCase(),
    enforcement: enforcement.toUpperCase(),
    conditions: { refName: conditions?.ref_name },
    rules: rules.map(formatRule),
    bypassActors: mayEdit ? bypass_actors.map((actor, place) => formatActor(ctx, actor, place)) : [],
  };
}

export const rulesetGraph = graph("rulesets", {
  types,
  fields: {
    Repository: {
      rulesets: field((ctx, repo: Repository, { includeParents }: { includeParents?: boolean | null }) => {
        requireCopied(ctx, `/repositories/${repo.id}/rulesets`);
        const all = [...(includeParents === false ? [] : inheritedBy(ctx, repo)), ...repoRulesetsOf(ctx, repo)];
        return lacksProtection(ctx, repo) ? [] : all.map((ruleset) => formatRuleset(ctx, repo, ruleset));
      }),
    },
  },
});

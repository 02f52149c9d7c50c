import { z } from "zod";
import type { Field } from "../../graphql/graph";
import { parseNodeId, unknownNode } from "../../graphql/nodes";
import { type Context, type Repository, PAGE_ARGS, connectionTypes, field, fieldIntake, graph, typed } from "../../kit";
import { environments, found, invalid, nodeNamed, refuse, requireAccess, sameName, visibleRepository } from "../../kit";
import { gapAt } from "../../model/copy";
import type { Team } from "../../model/teams";
import { protectionWatch } from "../audit-log/actions";
import { watchWrite } from "../audit-log/recorder";
import { branchesOf } from "../contents/git";
import { lacksProtection, UPGRADE } from "../plans";
import { canSeeTeam } from "../teams/access";
import {
  accepted,
  actorOf,
  appById,
  lastReporter,
  mayAdminister,
  requireDistinct,
  requireOrganization,
  takeInActor,
} from "./actors";
import { type ActorRef, type Check, FLAGS, type Flag, LISTS, type List, type Rule } from "./store";
import {
  addRule,
  changeRule,
  placeOf,
  protections,
  removeRule,
  ruleById,
  ruleNamed,
  ruleOn,
  rulesIn,
  shuffled,
} from "./store";

const ALLOWANCES: Record<List, [type: string, actor: string]> = {
  push: ["PushAllowance", "PushAllowanceActor"],
  reviewDismissal: ["ReviewDismissalAllowance", "ReviewDismissalAllowanceActor"],
  bypassPullRequest: ["BypassPullRequestAllowance", "BranchActorAllowanceActor"],
  bypassForcePush: ["BypassForcePushAllowance", "BranchActorAllowanceActor"],
};

const SETTINGS = `
  ${FLAGS.map((flag) => `${flag}: Boolean`).join(", ")}
  ${LISTS.map((list) => `${list}ActorIds: [ID!]`).join(", ")}
  clientMutationId: String
  requiredApprovingReviewCount: Int
  requiredDeploymentEnvironments: [String!]
  requiredStatusCheckContexts: [String!]
  requiredStatusChecks: [RequiredStatusCheckInput!]`;

const types = `
  type App implements Node { id: ID!, databaseId: Int, name: String!, slug: String! }
  union BranchActorAllowanceActor = App | Team | User
  union PushAllowanceActor = App | Team | User
  union ReviewDismissalAllowanceActor = App | Team | User
  ${Object.values(ALLOWANCES)
    .map(([type, actor]) => `type ${type} implements Node { id: ID!, actor: ${actor} } ${connectionTypes(type, type)}`)
    .join("\n")}
  type RequiredStatusCheckDescription { app: App, context: String! }
  type BranchProtectionRule implements Node {
    id: ID!
    databaseId: Int
    pattern: String!
    repository: Repository
    ${FLAGS.map((flag) => `${flag}: Boolean!`).join(", ")}
    ${LISTS.map((list) => `${list}Allowances(${PAGE_ARGS}): ${ALLOWANCES[list][0]}Connection!`).join("\n")}
    requiredApprovingReviewCount: Int
    requiredDeploymentEnvironments: [String]
    requiredStatusCheckContexts: [String]
    requiredStatusChecks: [RequiredStatusCheckDescription!]
  }
  ${connectionTypes("BranchProtectionRule", "BranchProtectionRule")}
  type Ref { name: String!, branchProtectionRule: BranchProtectionRule }
  extend type Repository {
    branchProtectionRules(${PAGE_ARGS}): BranchProtectionRuleConnection!
    ref(qualifiedName: String!): Ref
  }
  input RequiredStatusCheckInput { appId: ID, context: String! }
  input CreateBranchProtectionRuleInput { repositoryId: ID!, pattern: String!, ${SETTINGS} }
  input UpdateBranchProtectionRuleInput { branchProtectionRuleId: ID!, pattern: String, ${SETTINGS} }
  input DeleteBranchProtectionRuleInput { branchProtectionRuleId: ID!, clientMutationId: String }
  type CreateBranchProtectionRulePayload { branchProtectionRule: BranchProtectionRule, clientMutationId: String }
  type UpdateBranchProtectionRulePayload { branchProtectionRule: BranchProtectionRule, clientMutationId: String }
  type DeleteBranchProtectionRulePayload { clientMutationId: String }
  extend type Mutation {
    createBranchProtectionRule(input: CreateBranchProtectionRuleInput!): CreateBranchProtectionRulePayload
    updateBranchProtectionRule(input: UpdateBranchProtectionRuleInput!): UpdateBranchProtectionRulePayload
    deleteBranchProtectionRule(input: DeleteBranchProtectionRuleInput!): DeleteBranchProtectionRulePayload
  }`;

interface Settings extends Partial<Record<Flag, boolean | null>>, Partial<Record<`${List}ActorIds`, string[] | null>> {
  clientMutationId?: string;
  pattern?: string | null;
  requiredApprovingReviewCount?: number | null;
  requiredDeploymentEnvironments?: string[] | null;
  requiredStatusCheckContexts?: string[] | null;
  requiredStatusChecks?: { context: string; appId?: string | null }[] | null;
}
type Input<Id extends string> = Record<"input", Settings & Record<Id, string>>;

/** Without an error, someone who is no admin sees no rules, and nobody does where the plan lacks them. */
function isShown(ctx: Context, repo: Repository): boolean {
  requireAccess(ctx, repo, { permission: "administration" });
  return mayAdminister(ctx, repo) && !lacksProtection(ctx, repo);
}

function requireWritable(ctx: Context, repo: Repository): void {
  requireAccess(ctx, repo, { permission: "administration:write" });
  if (lacksProtection(ctx, repo)) throw refuse(403, UPGRADE);
  if (!mayAdminister(ctx, repo)) throw refuse(403, `${ctx.caller.login} does not have the correct permissions.`);
  watchWrite(ctx, protectionWatch, repo);
}

function visibleRule(ctx: Context, id: number): Rule | undefined {
  const rule = ruleById(ctx, id);
  const repo = visibleRepository(ctx, rule?.repositoryId);
  return repo && isShown(ctx, repo) ? rule : undefined;
}

function writableRule(ctx: Context, nodeId: string): { rule: Rule; repo: Repository } {
  const rule = nodeNamed(ctx, "BranchProtectionRule", nodeId, visibleRule);
  const repo = found(visibleRepository(ctx, rule.repositoryId));
  requireWritable(ctx, repo);
  return { rule, repo };
}

/** REST calls the type of an App `Integration` in some node ids. */
function actorNamed(ctx: Context, text: string): ActorRef {
  const { type: named, id = NaN } = parseNodeId(text) ?? {};
  const type = named === "Integration" ? "App" : named;
  if ((type === "User" || type === "Team" || type === "App") && actorOf(ctx, { type, id })) return { type, id };
  throw unknownNode(text);
}

function checksFrom(ctx: Context, input: Settings): Check[] | undefined {
  const given =
    input.requiredStatusChecks ?? input.requiredStatusCheckContexts?.map((context) => ({ context, appId: null }));
  const appOf = (text?: string | null): number | null =>
    text === "any" ? null : text ? actorNamed(ctx, text).id : (lastReporter(ctx) ?? null);
  return given && requireDistinct(given.map(({ context, appId }) => ({ context, appId: appOf(appId) })));
}

/** An environment that the repository lacks is dropped. A copy without its environments cannot tell. */
function environmentsFrom(ctx: Context, repo: Repository, names: string[]): string[] {
  if (gapAt(ctx, `/repositories/${repo.id}/environments`)) return names;
  const existing = ctx.state(environments)[repo.id] ?? [];
  return existing.flatMap(({ name }) => (names.some((given) => sameName(given, name)) ? name : []));
}

/** What the input leaves out keeps its value. */
function changesFrom(ctx: Context, repo: Repository, input: Settings, own?: Rule): Partial<Rule> {
  const { pattern, requiredApprovingReviewCount: reviewCount, requiredDeploymentEnvironments: deployments } = input;
  if (pattern?.trim() === "") throw invalid("pattern", "Name can't be blank");
  if (pattern && (ruleNamed(ctx, repo, pattern) ?? own) !== own)
    throw refuse(422, `Name already protected: ${pattern}`);
  if ((reviewCount ?? 0) < 0 || (reviewCount ?? 0) > 6)
    throw refuse(422, "Required approving review count must be from 0 to 6");
  if (input.restrictsPushes || input.restrictsReviewDismissals) requireOrganization(ctx, repo);
  const actors = (list: List): ActorRef[] | undefined => {
    const sent = input[`${list}ActorIds`]?.map((text) => actorNamed(ctx, text));
    return sent && accepted(ctx, repo, `${list}ActorIds`, sent);
  };
  const changes = {
    ...Object.fromEntries(FLAGS.map((flag) => [flag, input[flag]])),
    ...Object.fromEntries(LISTS.map((list) => [list, actors(list)])),
    ...{ pattern, reviewCount, checks: checksFrom(ctx, input) },
    environments: deployments && environmentsFrom(ctx, repo, deployments),
  };
  return Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined && value !== null));
}

/** A team that the caller cannot see is an entry without an actor. */
function allowancesField(list: List): Field {
  return field((ctx, rule: Rule) =>
    rule[list].flatMap((ref) => {
      const actor = actorOf(ctx, ref);
      const isHidden = actor && ref.type === "Team" && !canSeeTeam(ctx, actor as Team);
      return actor ? { id: placeOf(rule, [list, ref]), actor: isHidden ? null : typed(ref.type, actor) } : [];
    }),
  );
}

const recordedApp = z.object({ databaseId: z.number(), slug: z.string() });
const recordedActor = z.union([
  recordedApp.extend({ __typename: z.enum(["Team", "App"]) }),
  z.object({ __typename: z.literal("User"), databaseId: z.number(), login: z.string() }),
]);
const recordedList = z.object({ nodes: z.array(z.object({ actor: recordedActor })) });
const recordedRule = z.object({
  databaseId: z.number(),
  pattern: z.string(),
  ...(Object.fromEntries(FLAGS.map((flag) => [flag, z.boolean()])) as Record<Flag, z.ZodBoolean>),
  ...(Object.fromEntries(LISTS.map((list) => [`${list}Allowances`, recordedList])) as Record<
    `${List}Allowances`,
    typeof recordedList
  >),
  requiredApprovingReviewCount: z.number().nullable(),
  requiredDeploymentEnvironments: z.array(z.string()).nullable(),
  requiredStatusChecks: z.array(z.object({ context: z.string(), app: recordedApp.nullable() })).nullable(),
});

const rulesIntake = fieldIntake(z.array(z.object({ node: recordedRule })), (ctx, repo: Repository, edges) => {
  const take = (type: ActorRef["type"], id: number, name: string): ActorRef =>
    takeInActor(ctx, repo, { type, id }, name);
  ctx.state(protections)[repo.id] = [];
  for (const { node } of edges) {
    const actors = (list: List): ActorRef[] =>
      node[`${list}Allowances`].nodes.map(({ actor }) =>
        take(actor.__typename, actor.databaseId, "login" in actor ? actor.login : actor.slug),
      );
    Object.assign(addRule(ctx, repo, node.pattern, node.databaseId), {
      ...Object.fromEntries(FLAGS.map((flag) => [flag, node[flag]])),
      ...Object.fromEntries(LISTS.map((list) => [list, actors(list)])),
      reviewCount: node.requiredApprovingReviewCount ?? 1,
      environments: node.requiredDeploymentEnvironments ?? [],
      checks: (node.requiredStatusChecks ?? []).map(({ context, app }) => ({
        context,
        appId: app && take("App", app.databaseId, app.slug).id,
      })),
    });
  }
});

export const protectionGraph = graph("protection", {
  types,
  nodes: { App: appById, BranchProtectionRule: visibleRule },
  fields: {
    Repository: {
      branchProtectionRules: field(
        (ctx, repo: Repository) => (isShown(ctx, repo) ? rulesIn(ctx, repo) : []),
        rulesIntake,
      ),
      ref: field((ctx, repo: Repository, { qualifiedName }: { qualifiedName: string }) => {
        const name = qualifiedName.replace(/^refs\/heads\//, "");
        return branchesOf(ctx, repo).some((branch) => branch.name === name) ? { repo, name } : null;
      }),
    },
    App: { name: field((_, { slug }: { slug: string }) => slug) },
    Ref: {
      branchProtectionRule: field((ctx, { repo, name }: { repo: Repository; name: string }) =>
        isShown(ctx, repo) ? ruleOn(ctx, repo, name) : null,
      ),
    },
    BranchProtectionRule: {
      ...Object.fromEntries(LISTS.map((list) => [`${list}Allowances`, allowancesField(list)])),
      repository: field((ctx, rule: Rule) => visibleRepository(ctx, rule.repositoryId)),
      requiredApprovingReviewCount: field((_, rule: Rule) => (rule.requiresApprovingReviews ? rule.reviewCount : null)),
      requiredDeploymentEnvironments: field((_, rule: Rule) => shuffled(rule, rule.environments)),
      requiredStatusCheckContexts: field((ctx, rule: Rule) =>
        visibleRepository(ctx, rule.repositoryId)?.archived
          ? []
          : shuffled(rule, rule.checks).map(({ context }) => context),
      ),
      requiredStatusChecks: field((ctx, rule: Rule) =>
        shuffled(rule, rule.checks).map(({ context, appId }) => ({ context, app: appById(ctx, appId ?? -1) })),
      ),
    },
    Mutation: {
      createBranchProtectionRule: field((ctx, _, { input }: Input<"repositoryId" | "pattern">) => {
        const repo = nodeNamed(ctx, "Repository", input.repositoryId, visibleRepository);
        requireWritable(ctx, repo);
        const changes = changesFrom(ctx, repo, input);
        const branchProtectionRule = changeRule(addRule(ctx, repo, input.pattern), changes);
        return { branchProtectionRule, clientMutationId: input.clientMutationId };
      }),
      updateBranchProtectionRule: field((ctx, _, { input }: Input<"branchProtectionRuleId">) => {
        const { rule, repo } = writableRule(ctx, input.branchProtectionRuleId);
        const branchProtectionRule = changeRule(rule, changesFrom(ctx, repo, input, rule));
        return { branchProtectionRule, clientMutationId: input.clientMutationId };
      }),
      deleteBranchProtectionRule: field((ctx, _, { input }: Input<"branchProtectionRuleId">) => {
        const { rule, repo } = writableRule(ctx, input.branchProtectionRuleId);
        removeRule(ctx, repo, rule);
        return { clientMutationId: input.clientMutationId };
      }),
    },
  },
});

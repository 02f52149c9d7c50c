import { z } from "zod";
import { unless } from "../../api/errors";
import { gql } from "../../api/graphql";
import { path } from "../../api/path";
import type { Context } from "../../provider/context";
import { replyOf } from "../../provider/repositories";
import { teamPath } from "../teams/teams";
import { RULE_FRAGMENT, ruleReply } from "./fragment";
import type { Patch } from "./patch";
import type { Actor, Actors, Check, Rule } from "./rule";

const CREATE = gql`
  mutation ($input: CreateBranchProtectionRuleInput!) {
    written: createBranchProtectionRule(input: $input) {
      rule: branchProtectionRule {
        ...ProtectionRule
      }
    }
  }
  ${RULE_FRAGMENT}
`;
const UPDATE = gql`
  mutation ($input: UpdateBranchProtectionRuleInput!) {
    written: updateBranchProtectionRule(input: $input) {
      rule: branchProtectionRule {
        ...ProtectionRule
      }
    }
  }
  ${RULE_FRAGMENT}
`;
const DELETE = gql`
  mutation ($input: DeleteBranchProtectionRuleInput!) {
    deleteBranchProtectionRule(input: $input) {
      clientMutationId
    }
  }
`;
const written = z.object({ written: z.object({ rule: ruleReply }) }).transform((data) => data.written.rule);

const node = z.object({ node_id: z.string() });

function nodeIdAt(address: string, context: Context): Promise<string> {
  return context.once(`node id at ${address}`, async () => (await context.api.get(address, node)).node_id);
}

/** Nothing shows the node id of another owner's private App. The server still takes the first form of such ids. */
async function nodeIdOfApp(app: Actor | number, context: Context): Promise<string> {
  const { id, name, nodeId } = typeof app === "number" ? { id: app, name: String(app), nodeId: undefined } : app;
  const shown =
    nodeId ?? (name === String(id) ? undefined : await unless([403, 404], nodeIdAt(path`/apps/${name}`, context)));
  return shown ?? Buffer.from(`03:App${id}`).toString("base64");
}

async function actorIds(actors: Actors | undefined, context: Context): Promise<string[] | undefined> {
  if (!actors) return undefined;
  return Promise.all([
    ...actors.users.map(async ({ id, nodeId }) => nodeId ?? nodeIdAt(path`/user/${id}`, context)),
    ...actors.teams.map(async ({ id, name, nodeId }) => nodeId ?? nodeIdOfTeam(id, name, context)),
    ...actors.apps.map((app) => nodeIdOfApp(app, context)),
  ]);
}

/** Remembered by the id, as a slug can pass to another team within a run. */
function nodeIdOfTeam(id: number, slug: string, context: Context): Promise<string> {
  const read = async (): Promise<string> => (await context.api.get(teamPath(context, slug), node)).node_id;
  return context.once(`node id of team ${id}`, read);
}

async function checkInput({ context: name, app }: Check, context: Context): Promise<object> {
  return { context: name, appId: app === null ? "any" : app && (await nodeIdOfApp(app, context)) };
}

async function inputOf(patch: Patch, context: Context): Promise<object> {
  const { push, reviewDismissal, bypassPullRequest, bypassForcePush, checks, ...plain } = patch;
  return {
    ...plain,
    pushActorIds: await actorIds(push, context),
    reviewDismissalActorIds: await actorIds(reviewDismissal, context),
    bypassPullRequestActorIds: await actorIds(bypassPullRequest, context),
    bypassForcePushActorIds: await actorIds(bypassForcePush, context),
    requiredStatusChecks: checks && (await Promise.all(checks.map((check) => checkInput(check, context)))),
  };
}

export async function createRule(pattern: string, patch: Patch, context: Context): Promise<Rule> {
  const { api, repository } = context;
  const repositoryId = node.safeParse(replyOf(repository)).data?.node_id ?? (await nodeIdAt(repository.path, context));
  return api.graphql(CREATE, { input: { ...(await inputOf(patch, context)), repositoryId, pattern } }, written);
}

/** One mutation makes the whole change. What it leaves out keeps its value. */
export async function updateRule(
  nodeId: string,
  pattern: string | undefined,
  patch: Patch,
  context: Context,
): Promise<Rule> {
  const input = { ...(await inputOf(patch, context)), branchProtectionRuleId: nodeId, pattern };
  return context.api.graphql(UPDATE, { input }, written);
}

export async function deleteRule(nodeId: string, context: Context): Promise<void> {
  await context.api.graphql(DELETE, { input: { branchProtectionRuleId: nodeId } }, z.unknown());
}

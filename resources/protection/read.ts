// All reading of a repository's classic protection: through GraphQL where the server has it, and otherwise through REST.
import { z } from "zod";
import { CharterError, hasStatus } from "../../api/errors";
import { gql, orUnchecked, type Checked } from "../../api/graphql";
import { parseReply } from "../../api/reply";
import { allNodes, defineFragment, fromBatch, HAS_MORE, isReadable } from "../../provider/batch";
import type { Context } from "../../provider/context";
import { REPOSITORIES } from "../repositories/node-type";
import { RULE_FRAGMENT, ruleReply } from "./fragment";
import { isWildcard } from "./inputs";
import { protectionPath, protectionReply, ruleFrom } from "./rest-reply";
import type { Rule } from "./rule";

const RULES = gql`
  query ($owner: String!, $name: String!, $first: Int!, $after: String) {
    repository(owner: $owner, name: $name) {
      databaseId
      branchProtectionRules(first: $first, after: $after) {
        nodes {
          ...ProtectionRule
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
  ${RULE_FRAGMENT}
`;
/** The most rules that cost one point. */
const PAGE_SIZE = 25;

const RULES_FRAGMENT = defineFragment({
  on: REPOSITORIES,
  fields: gql`viewerPermission branchProtectionRules(first: 10) { ${HAS_MORE} nodes { ...ProtectionRule } }`,
  definitions: RULE_FRAGMENT,
  reply: z.object({ viewerPermission: z.string().nullable(), branchProtectionRules: allNodes(ruleReply) }),
});

async function batchedRules(context: Context): Promise<Rule[] | undefined> {
  const { repository } = context;
  const { viewerPermission, branchProtectionRules: rules } =
    (await fromBatch(context, RULES_FRAGMENT, repository)) ?? {};
  if (rules?.length !== 0) return rules;
  const what = `protection as ${viewerPermission ?? "an App"}`;
  return (await isReadable(context, what, repository, () => requireReadable(context))) ? rules : undefined;
}

const byPattern = (rules: Rule[]): Map<string, Rule> => new Map(rules.map((rule) => [rule.pattern, rule]));

const rulesKey = ({ repository }: Context): string => `protection rules of ${repository.id}`;

/** The rules by pattern, or why GraphQL cannot tell. All resources of a run share one reading. */
export async function rulesOf(context: Context): Promise<Checked<Map<string, Rule>>> {
  const { api, repository } = context;
  const read = async (): Promise<Map<string, Rule>> => {
    const spec = { at: ["repository", "branchProtectionRules"], item: ruleReply, pageSize: PAGE_SIZE };
    const rules = await api.graphqlList(RULES, { owner: repository.owner, name: repository.name }, spec);
    if (rules.length === 0) await requireReadable(context);
    return byPattern(rules);
  };
  const batched = await batchedRules(context);
  return batched ? { value: byPattern(batched) } : context.shared(rulesKey(context), () => orUnchecked(read()));
}

/** Call it after a write, whether or not that succeeded. */
export function forgetRules(context: Context): void {
  context.forget(rulesKey(context));
}

/** What REST says of one branch. Any other 404 stands for a missing permission, and is thrown. */
export async function protectionOf(context: Context, branch: string): Promise<Rule | "unprotected" | "no branch"> {
  try {
    const reply = await context.api.request("GET", protectionPath(context, branch));
    // A former name redirects.
    const isSame = decodeURIComponent(reply.url.pathname).endsWith(`/branches/${branch}/protection`);
    return isSame ? ruleFrom(branch, parseReply(reply, protectionReply)) : "no branch";
  } catch (error) {
    if (hasStatus(error, 404) && /^branch not protected/i.test(error.reason)) return "unprotected";
    if (hasStatus(error, 404) && /^branch not found/i.test(error.reason)) return "no branch";
    throw error;
  }
}

/** A list is also empty for someone who is no admin, and where the plan lacks protection. REST refuses both. */
async function requireReadable(context: Context): Promise<void> {
  await protectionOf(context, context.repository.defaultBranch ?? "main");
}

export function needsGraphql(input: string, why: string): CharterError {
  return new CharterError(`${input}: ${why}`, { refusal: "unavailable" });
}

export async function ruleFor(context: Context, pattern: string): Promise<Rule | undefined> {
  const { value: rules, unchecked } = await rulesOf(context);
  if (rules) return rules.get(pattern);
  if (isWildcard(pattern)) throw needsGraphql("pattern", `REST cannot manage a wildcard. ${unchecked}`);
  const found = await protectionOf(context, pattern);
  return typeof found === "string" ? undefined : found;
}

const IN_FORCE = gql`
  query ($owner: String!, $name: String!, $ref: String!) {
    repository(owner: $owner, name: $name) {
      ref(qualifiedName: $ref) {
        branchProtectionRule {
          ...ProtectionRule
        }
      }
    }
  }
  ${RULE_FRAGMENT}
`;
const inForceReply = z.object({
  repository: z.object({ ref: z.object({ branchProtectionRule: ruleReply.nullable() }).nullable() }),
});

/** Of the rules that match a branch, the one that the server applies. It is read anew. */
export async function ruleInForce(context: Context, branch: string): Promise<Rule | undefined> {
  const { owner, name } = context.repository;
  const { value } = await orUnchecked(
    context.api.graphql(IN_FORCE, { owner, name, ref: `refs/heads/${branch}` }, inForceReply),
  );
  const found = value ? value.repository.ref?.branchProtectionRule : await protectionOf(context, branch);
  return typeof found === "string" ? undefined : (found ?? undefined);
}

/** Without GraphQL, these are the protections of the branches that exist. */
export async function allRules(context: Context): Promise<Rule[]> {
  const { api, repository } = context;
  const { value: rules } = await rulesOf(context);
  if (rules) return [...rules.values()];
  const query = { protected: true };
  const branches = await api.list(`${repository.path}/branches`, z.object({ name: z.string() }), { query });
  if (branches.length === 0) await requireReadable(context);
  // A branch is also listed if only a ruleset protects it.
  const found = await Promise.all(branches.map(({ name }) => protectionOf(context, name)));
  return found.filter((each) => typeof each !== "string");
}

import { unless } from "../../api/errors";
import type { Context } from "../../provider/context";
import { defineKind } from "../../provider/kind";
import { renamed } from "../../provider/pins";
import { notApplicable } from "../../provider/refusal";
import { fetchName } from "../contents/branches";
import { effects } from "./effects";
import { constraints, inputs, isWildcard, type Inputs } from "./inputs";
import { createRule, deleteRule, updateRule } from "./mutations";
import { patchFor, requireKept } from "./patch";
import { allRules, forgetRules, needsGraphql, ruleFor, rulesOf } from "./read";
import { protectionPath } from "./rest-reply";
import { putProtection } from "./rest-write";
import { BARE, type Rule } from "./rule";
import { observe } from "./values";

const GRAPHQL_ONLY = ["requiredDeployments", "bypassForcePushAllowances"] as const;

/** An input that the server resets when another is written, or that counts only with that one. */
const DEPENDENTS: Record<string, string> = {
  blockCreations: "restrictions",
  allowForkSyncing: "lockBranch",
  bypassForcePushAllowances: "allowForcePushes",
};

function requireWritable({ repository }: Context): void {
  if (repository.archived) throw notApplicable("The repository is archived: unarchive it to change it.");
}

/** The rule of a branch that has been renamed. Only a resource with a state follows it: for a new one, the name is free. */
async function movedRule(pattern: string, context: Context): Promise<Rule | undefined> {
  if (context.asDeclared?.pattern !== pattern || isWildcard(pattern)) return undefined;
  const today = await unless([403], fetchName(context, pattern));
  if (today === undefined || today === pattern) return undefined;
  const rule = await ruleFor(context, today);
  // With an id, it is known whether this is the rule that moved.
  return rule?.nodeId && rule.id !== context.id ? undefined : rule;
}

/** Gives the rule `written`, and moves it to `pattern`. */
async function write(
  pattern: string,
  written: Partial<Inputs>,
  live: Rule | undefined,
  context: Context,
): Promise<void> {
  requireWritable(context);
  const { unchecked } = await rulesOf(context);
  const beyondRest = GRAPHQL_ONLY.find((input) => written[input] !== undefined);
  if (unchecked && beyondRest) throw needsGraphql(beyondRest, unchecked);
  const patch = await patchFor(written, live ?? BARE, context);
  const isMoved = live !== undefined && live.pattern !== pattern;
  const send = (): Promise<Rule> => {
    if (unchecked) return putProtection(pattern, patch, live, context);
    if (!live?.nodeId) return createRule(pattern, patch, context);
    return updateRule(live.nodeId, isMoved ? pattern : undefined, patch, context);
  };
  const rule = await send().finally(() => unchecked ?? forgetRules(context));
  context.id = rule.id;
  requireKept(patch, rule);
  if (unchecked && isMoved) await context.api.delete(protectionPath(context, live.pattern));
  const { values, unchecked: hidden } = await observe(rule, written, context);
  context.confirm({ ...values, pattern: written.pattern && rule.pattern }, hidden);
}

export const branchProtection = defineKind({
  name: "BranchProtection",
  dataKey: "branchProtection",
  description:
    "A classic branch protection rule, for one branch or a wildcard.\n\nAn input that is left out keeps its live value, " +
    "and is off in a new rule. Every change is made in place, so the branch is protected throughout. A branch that is " +
    "renamed takes its rule along, and the resource follows it. Of several rules that match a branch only one applies: " +
    "the one with its exact name, or else the oldest.\n\nGitHub drops, without an error, a user or team that lacks write " +
    "access, an App that is not installed with `contents: write`, and an environment that does not exist. The step then " +
    "fails and names them, with the rest of the rule in force. Use `dependsOn` to grant the access first.\n\nRules are " +
    "read and written through GraphQL, which is why a classic token needs `read:org`. On a server without GraphQL, the " +
    "pattern must be the name of a branch that exists, and `requiredDeployments` and `bypassForcePushAllowances` are " +
    "refused. Listing takes `contents: read` there, and a wildcard's rule can look like the own rule of each branch that it matches.",
  scope: "repository",
  inputs,
  constraints,
  keepsOmitted: "all",
  // Without GraphQL, a declared rule can look like another: after a rename, or where it has a wildcard.
  neverPruned: "its branches would be left unprotected",
  isSafeguard: true,
  access: () => ({ permissions: ["administration"], scope: "repo", secondScope: "read:org", planIfPrivate: "team" }),
  effects,

  async find(declared, context) {
    const { pattern } = declared;
    const rule = (await ruleFor(context, pattern)) ?? (await movedRule(pattern, context));
    if (!rule) return undefined;
    if (rule.pattern !== pattern) context.notice("pattern", renamed("branch", pattern, rule.pattern));
    const live = await observe(rule, declared, context);
    const { unchecked: why } = await rulesOf(context);
    const unread = GRAPHQL_ONLY.flatMap((input) =>
      why && declared[input] !== undefined ? [[input, why] as const] : [],
    );
    return {
      ...live,
      values: { ...live.values, pattern },
      unchecked: { ...live.unchecked, ...Object.fromEntries(unread) },
    };
  },

  list: async (context) => Promise.all((await allRules(context)).map((rule) => observe(rule, {}, context))),

  // An adoption writes only what is known to differ, so it would pass over what it cannot read.
  guard: {
    fields: [],
    refuse(declared, { previous, live }) {
      const field = GRAPHQL_ONLY.find((input) => declared[input] !== undefined && live.values[input] === undefined);
      return !previous && field && { field, reason: "needs the GraphQL API, which this server lacks." };
    },
  },

  create: (declared, context) => write(declared.pattern, declared, undefined, context),

  async update(declared, { changed, live: { facts: rule } }, context) {
    const isDue = (input: string): boolean => changed.has(input) || changed.has(DEPENDENTS[input] ?? input);
    const isUnread = (input: string): boolean =>
      !changed.has(input) && !rule?.nodeId && input === "bypassForcePushAllowances";
    const written: Partial<Inputs> = Object.fromEntries(
      Object.entries(declared).filter(([input]) => isDue(input) && !isUnread(input)),
    );
    const pattern = written.pattern ?? rule?.pattern ?? declared.pattern;
    const isIdle = pattern === rule?.pattern && Object.keys(written).every((input) => input === "pattern");
    if (!isIdle) await write(pattern, written, rule, context);
  },

  async remove({ pattern }, { facts: rule }, context) {
    requireWritable(context);
    if (rule?.pattern !== pattern) throw notApplicable("Its branch was renamed outside Pulumi.");
    if (!rule.nodeId) await context.api.delete(protectionPath(context, pattern));
    else await deleteRule(rule.nodeId, context).finally(() => forgetRules(context));
  },
});

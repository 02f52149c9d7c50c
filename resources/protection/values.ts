import type { Context } from "../../provider/context";
import type { Observed } from "../../provider/kind";
import type { Ref } from "../../provider/referent";
import { apps } from "../apps/apps";
import { users } from "../members/users";
import { teams } from "../teams/teams";
import type { DeclaredActors, Inputs } from "./inputs";
import { ACTOR_TYPES, ALLOWANCE_NAMES, ALLOWANCES, FLAG_INPUTS, FLAGS, type Allowance, type Rule } from "./rule";

export const REFERENTS = { users, teams, apps };
export const NO_ACTORS: DeclaredActors = { users: [], teams: [], apps: [] };

/** The actors that the inputs give for a list. `false` is a restriction that is turned off. */
export function declaredActors(inputs: Partial<Inputs>, allowance: Allowance): DeclaredActors | false | undefined {
  const reviews = inputs.requiredPullRequestReviews;
  const given = {
    push: inputs.restrictions,
    reviewDismissal: reviews && reviews.dismissalRestrictions,
    bypassPullRequest: reviews && reviews.bypassPullRequestAllowances,
    bypassForcePush: inputs.bypassForcePushAllowances,
  }[allowance];
  return given && { ...NO_ACTORS, ...given };
}

async function actorsIn(
  rule: Rule,
  name: Allowance,
  inputs: Partial<Inputs>,
  context: Context,
): Promise<DeclaredActors> {
  const declared = declaredActors(inputs, name);
  const spell = (type: (typeof ACTOR_TYPES)[number]): Promise<Ref[]> =>
    context.refs(REFERENTS[type]).spell(rule[name][type], declared ? declared[type] : []);
  const [users = [], teams = [], apps = []] = await Promise.all(ACTOR_TYPES.map(spell));
  return { users, teams, apps };
}

async function checksIn(
  rule: Rule,
  inputs: Partial<Inputs>,
  context: Context,
): Promise<Inputs["requiredStatusChecks"]> {
  if (!rule.requiresStatusChecks) return false;
  const declared = inputs.requiredStatusChecks ? inputs.requiredStatusChecks.checks : undefined;
  const declaredApps = new Map(declared?.map(({ context: name, app }) => [name, app]));
  const checks = rule.checks.map(async ({ context: name, app }) => {
    const given = declaredApps.get(name);
    const [spelt = false as const] = app ? await context.refs(apps).spell([app], given ? [given] : []) : [];
    return { context: name, app: spelt };
  });
  return { strict: rule.requiresStrictStatusChecks, checks: await Promise.all(checks) };
}

/** A rule in the terms of the inputs, with each actor spelt as `inputs` have it. */
export async function observe(rule: Rule, inputs: Partial<Inputs>, context: Context): Promise<Observed<Inputs, Rule>> {
  const actors = (name: Allowance): Promise<DeclaredActors> => actorsIn(rule, name, inputs, context);
  const values: Partial<Inputs> = {
    pattern: rule.pattern,
    ...Object.fromEntries(FLAG_INPUTS.map((input) => [input, rule[FLAGS[input]]])),
    requiredPullRequestReviews: rule.requiresApprovingReviews && {
      requiredApprovingReviewCount: rule.requiredApprovingReviewCount,
      dismissStaleReviews: rule.dismissesStaleReviews,
      requireCodeOwnerReviews: rule.requiresCodeOwnerReviews,
      requireLastPushApproval: rule.requireLastPushApproval,
      dismissalRestrictions: rule.restrictsReviewDismissals && (await actors("reviewDismissal")),
      bypassPullRequestAllowances: await actors("bypassPullRequest"),
    },
    requiredStatusChecks: await checksIn(rule, inputs, context),
    restrictions: rule.restrictsPushes && (await actors("push")),
    ...(rule.nodeId && {
      requiredDeployments: rule.requiresDeployments && rule.requiredDeploymentEnvironments,
      bypassForcePushAllowances: await actors("bypassForcePush"),
    }),
  };
  const partial = ALLOWANCE_NAMES.filter((name) => rule[name].isPartial);
  const unchecked = Object.fromEntries(partial.map((name) => [ALLOWANCES[name], HIDDEN_ACTORS]));
  return { values, id: rule.id, facts: rule, ...(partial.length > 0 && { unchecked }) };
}

export const HIDDEN_ACTORS = "It has an actor that the credential cannot see, such as a secret team.";

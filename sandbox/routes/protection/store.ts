import { type Context, type Repository, type World, slice } from "../../kit";
import { fnmatch } from "../../model/fnmatch";
import { branchesOf, sha1 } from "../contents/git";

export interface ActorRef {
  type: "User" | "Team" | "App";
  id: number;
}

export interface Check {
  context: string;
  /** `null` is any source. */
  appId: number | null;
}

export const FLAGS = [
  "allowsDeletions",
  "allowsForcePushes",
  "blocksCreations",
  "dismissesStaleReviews",
  "isAdminEnforced",
  "lockAllowsFetchAndMerge",
  "lockBranch",
  "requireLastPushApproval",
  "requiresApprovingReviews",
  "requiresCodeOwnerReviews",
  "requiresCommitSignatures",
  "requiresConversationResolution",
  "requiresDeployments",
  "requiresLinearHistory",
  "requiresStatusChecks",
  "requiresStrictStatusChecks",
  "restrictsPushes",
  "restrictsReviewDismissals",
] as const;
export type Flag = (typeof FLAGS)[number];

export const LISTS = ["push", "reviewDismissal", "bypassPullRequest", "bypassForcePush"] as const;
export type List = (typeof LISTS)[number];

/** REST and GraphQL both show this. A value stays when the flag above it is turned off through GraphQL. */
export interface Rule extends Record<Flag, boolean>, Record<List, ActorRef[]> {
  id: number;
  repositoryId: number;
  pattern: string;
  /** Counts the writes. Each one puts the lists in another order. */
  revision: number;
  reviewCount: number;
  checks: Check[];
  environments: string[];
}

/** By repository id, the oldest first. */
export const protections = slice<Record<number, Rule[]>>("branchProtection", () => ({}));

export function rulesIn(world: World, repo: Pick<Repository, "id">): Rule[] {
  return world.state(protections)[repo.id] ?? [];
}

/** The repository of each rule, as far as it has been looked up. */
const homes = new WeakMap<object, Map<number, number>>();

export function ruleById(world: World, id: number): Rule | undefined {
  const all = world.state(protections);
  const hinted = (): Rule | undefined => all[homes.get(all)?.get(id) ?? -1]?.find((rule) => rule.id === id);
  if (!hinted())
    homes.set(
      all,
      new Map(
        Object.values(all)
          .flat()
          .map((rule) => [rule.id, rule.repositoryId]),
      ),
    );
  return hinted();
}

export function ruleNamed(world: World, repo: Pick<Repository, "id">, pattern: string): Rule | undefined {
  return rulesIn(world, repo).find((rule) => rule.pattern === pattern);
}

/** Only one rule applies: that with the exact name, or else the oldest that matches. */
export function ruleOn(world: World, repo: Repository, branch: string): Rule | undefined {
  return ruleNamed(world, repo, branch) ?? rulesIn(world, repo).find((rule) => fnmatch(rule.pattern, branch));
}

export function addRule(world: World, repo: Repository, pattern: string, id = world.nextId()): Rule {
  const rule: Rule = {
    ...(Object.fromEntries(FLAGS.map((flag) => [flag, false])) as Record<Flag, boolean>),
    ...{ push: [], reviewDismissal: [], bypassPullRequest: [], bypassForcePush: [] },
    ...{ id, repositoryId: repo.id, pattern, revision: 0, reviewCount: 1, checks: [], environments: [] },
  };
  (world.state(protections)[repo.id] ??= []).push(rule);
  return rule;
}

/** Two flags are dropped, with no error, while what they refine is off. */
export function changeRule(rule: Rule, changes: Partial<Rule>): Rule {
  Object.assign(rule, changes, { revision: rule.revision + 1 });
  rule.blocksCreations &&= rule.restrictsPushes;
  rule.lockAllowsFetchAndMerge &&= rule.lockBranch;
  return rule;
}

export function removeRule(ctx: Context, repo: Repository, rule: Rule): void {
  for (const branch of branchesOf(ctx, repo)) if (ruleOn(ctx, repo, branch.name) === rule) branch.protected = false;
  ctx.state(protections)[repo.id] = rulesIn(ctx, repo).filter((other) => other !== rule);
}

/** A rule for the exact name goes along with its branch, unless the new name has one. */
export function moveRule(world: World, repositoryId: number, from: string, to: string): void {
  const rule = ruleNamed(world, { id: repositoryId }, from);
  if (rule && !ruleNamed(world, { id: repositoryId }, to)) rule.pattern = to;
}

/** An item's place in a list, which has nothing to do with the order in which it was sent. */
export function placeOf({ id, revision }: Rule, item: unknown): string {
  return sha1(JSON.stringify([id, revision, item])).slice(0, 12);
}

export function shuffled<T>(rule: Rule, items: T[]): T[] {
  const placed = items.map((item) => ({ item, place: placeOf(rule, item) }));
  return placed.sort((a, b) => (a.place < b.place ? -1 : 1)).map(({ item }) => item);
}

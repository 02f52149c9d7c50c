import { RELEASED_KINDS, RELEASED_SOURCES } from "../resources/released";
import type { ActiveRule, Policy } from "./policy";
import { RELEASED_RULES } from "./released";
import { SEVERITIES } from "./rule";
import { OFF_AT_FIRST } from "./rules";
import { sourcesFollowing } from "./sources";

/** The ways to ask for rules that were added after the first release. */
export interface OptIn {
  all?: boolean;
  /** Rule ids. */
  rules?: string[];
  /** Kinds that were named, or that a stack declares. Only those added after the first release count. */
  kinds?: string[];
}

function bySeverity(a: ActiveRule, b: ActiveRule): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

/** Turns on the newer rules that were asked for. A rule that a kind brings in checks only that kind. */
export function withNewerRules(policy: Policy, { all = false, rules: ids = [], kinds = [] }: OptIn): Policy {
  const newerKinds = kinds.filter((kind) => !RELEASED_KINDS.has(kind));
  const brought = new Set([...newerKinds, ...sourcesFollowing(newerKinds)]);
  const coversAll = policy.coversAll || all;
  const rules = policy.rules.map((rule) => ({
    ...rule,
    sparesNothing: !coversAll && !rule.custom && RELEASED_RULES.has(rule.id),
  })) as ActiveRule[];
  const newer: ActiveRule[] = [];
  for (const rule of policy.newer) {
    const isCovered = (kind: string): boolean => !OFF_AT_FIRST.has(rule.id) && (all || brought.has(kind));
    const asked = rule.kinds.filter((kind) => ids.includes(rule.id) || isCovered(kind));
    const rest = rule.kinds.filter((kind) => !asked.includes(kind));
    if (asked.length > 0) rules.push({ ...rule, kinds: asked });
    if (rest.length > 0) newer.push({ ...rule, kinds: rest });
  }
  return { ...policy, rules: rules.sort(bySeverity), newer, coversAll };
}

/** The kinds that a policy asks for by name: those of its custom rules, and of the newer rules that are on. */
export function kindsAskedFor({ rules }: Policy): string[] {
  return rules.flatMap(({ id, custom, kinds }): readonly string[] => {
    if (custom) return kinds.filter((kind) => !RELEASED_SOURCES.has(kind));
    return RELEASED_RULES.has(id) ? [] : kinds;
  });
}

/** The ids of the newer rules that did not run, although they check one of these kinds. */
export function rulesLeftOut({ newer }: Policy, kinds: string[]): string[] {
  const missed = newer.filter((rule) => !OFF_AT_FIRST.has(rule.id) && rule.kinds.some((kind) => kinds.includes(kind)));
  return missed.sort(bySeverity).map(({ id }) => id);
}

/** In the full scope, the ids of the rules that start off and that nothing has turned on. */
export function rulesStillOff({ newer, coversAll }: Policy): string[] {
  return coversAll ? newer.map(({ id }) => id).filter((id) => OFF_AT_FIRST.has(id)) : [];
}

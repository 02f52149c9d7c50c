import { matchesGlob } from "../api/text";
import { hasUnknown } from "../provider/compare";
import { checkOne } from "./check";
import type { Exception } from "./format";
import type { Observation, Target, Unseen } from "./objects";
import type { ActiveRule, Policy } from "./policy";
import { DAY } from "./rule";

export interface Violation {
  rule: ActiveRule;
  target: Target;
  message?: string;
  /** An exception that would hide it, had it not expired. */
  expired?: Exception;
}

export interface Evaluation {
  violations: Violation[];
  notChecked: { rule: ActiveRule; target: Target | Unseen; reason: string }[];
  /** What each exception hides: violations, and objects that could not be checked. */
  excepted: Map<Exception, Target[]>;
  /** How many objects at least one rule has checked. */
  checked: number;
}

export function looksAt({ kinds }: ActiveRule, kind: string): boolean {
  return (kinds as readonly string[]).includes(kind);
}

export function judges({ rules }: Policy, kind: string): boolean {
  return rules.some((rule) => looksAt(rule, kind));
}

export function hasExpired({ expires }: Exception, now: number): boolean {
  return now >= Date.parse(expires) + DAY;
}

function covers({ kind, name, repository, org }: Exception, target: Target): boolean {
  const fits = (pattern: string | undefined, text: string | undefined): boolean =>
    pattern === undefined || (text !== undefined && !hasUnknown(text) && matchesGlob(pattern, text));
  return (
    fits(kind, target.kind) && fits(name, target.name) && fits(repository, target.repository) && fits(org, target.org)
  );
}

/** Sends no request. Throws when a rule does. */
export function evaluate(policy: Policy, { targets, unreadable }: Observation, now: number): Evaluation {
  const result: Omit<Evaluation, "checked"> = { violations: [], notChecked: [], excepted: new Map() };
  const judged = new Set<Target>();
  for (const rule of policy.rules) {
    const exceptions = policy.exceptions.filter((exception) => exception.rule === rule.id);
    for (const target of unreadable.filter(({ kind }) => looksAt(rule, kind))) {
      result.notChecked.push({ rule, target, reason: target.reason });
    }
    for (const target of targets.filter(({ kind }) => looksAt(rule, kind))) {
      const outcome = checkOne(rule, target, now);
      if (outcome.status === "not applicable") continue;
      if (outcome.status !== "not checked") judged.add(target);
      if (outcome.status === "passed") continue;
      const matching = exceptions.filter((exception) => covers(exception, target));
      const valid = matching.find((exception) => !hasExpired(exception, now));
      if (valid) result.excepted.set(valid, [...(result.excepted.get(valid) ?? []), target]);
      else if (outcome.status === "not checked") result.notChecked.push({ rule, target, reason: outcome.reason });
      else result.violations.push({ rule, target, message: outcome.message, expired: matching[0] });
    }
  }
  return { ...result, checked: judged.size };
}

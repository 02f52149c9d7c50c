import { isDeepStrictEqual } from "node:util";
import type { Props } from "../provider/fields";
import { kinds } from "../resources";
import { checkOne, type Outcome } from "./check";
import { covers, hasExpired } from "./exceptions";
import type { Exception } from "./format";
import type { Observation, Target, Unseen } from "./objects";
import type { ActiveRule, Policy } from "./policy";

export interface Violation {
  rule: ActiveRule;
  target: Target;
  message?: string;
  /** The object's fields that the rule has read. */
  read: Props;
  /** What the rule's `extent` gives, for each part of the finding. */
  extent?: Record<string, number>;
  /** The repositories' objects that break the rule only because they inherit from this one. */
  heirs: Target[];
  /** An exception that would hide it, had it not expired. */
  expired?: Exception;
}

export interface Evaluation {
  violations: Violation[];
  passed: { rule: ActiveRule; target: Target }[];
  notChecked: { rule: ActiveRule; target: Target | Unseen; reason: string }[];
  /** What exceptions hide: violations, and objects that could not be checked. */
  excepted: (Pick<Violation, "rule" | "target" | "message" | "heirs"> & { exception: Exception })[];
  /** The exceptions to the rules that ran which match nothing that they could hide. */
  unused: Exception[];
  /** How many objects at least one rule has checked. */
  checked: number;
}

const SETTINGS = new Set(kinds.flatMap(({ name, nature, set }) => (nature === "setting" && !set ? name : [])));

export function looksAt({ kinds: named }: ActiveRule, kind: string): boolean {
  return (named as readonly string[]).includes(kind);
}

export function judges({ rules }: Policy, kind: string): boolean {
  return rules.some((rule) => looksAt(rule, kind));
}

/** The API does not say where a repository's setting comes from, so one that equals the organization's is inherited. */
function inheritsFrom({ rule, target, read }: Violation, above: Violation): boolean {
  // A field that only a repository has does not tell them apart. The default scope keeps its released findings.
  const counts = (name: string): boolean => name in above.target.fields || rule.custom || rule.sparesNothing === true;
  const own = Object.entries(read).filter(([name, value]) => value !== undefined && counts(name));
  const isSame = own.length > 0 && own.every(([name, value]) => isDeepStrictEqual(value, above.target.fields[name]));
  return isSame && SETTINGS.has(target.kind) && target.org === above.target.org;
}

/** Sends no request. Throws when a rule does. */
export function evaluate(policy: Policy, { targets, unreadable }: Observation, now: number): Evaluation {
  const result: Omit<Evaluation, "checked"> = { violations: [], passed: [], notChecked: [], excepted: [], unused: [] };
  const judged = new Set<Target>();
  for (const rule of policy.rules) {
    for (const target of unreadable.filter(({ kind }) => looksAt(rule, kind))) {
      result.notChecked.push({ rule, target, reason: target.reason });
    }
    const outcomes = targets
      .filter(({ kind }) => looksAt(rule, kind))
      .map((target) => ({ target, outcome: checkOne(rule, target, now) }));
    for (const { target, outcome } of outcomes) if (["passed", "broken"].includes(outcome.status)) judged.add(target);
    const exceptions = policy.exceptions.filter((exception) => exception.rule === rule.id);
    record(result, rule, outcomes, exceptions, now);
  }
  return { ...result, checked: judged.size };
}

function record(
  result: Omit<Evaluation, "checked">,
  rule: ActiveRule,
  outcomes: { target: Target; outcome: Outcome }[],
  exceptions: Exception[],
  now: number,
): void {
  const unused = new Set(exceptions);
  const causes: Violation[] = [];
  // The organization's objects come first, as a repository's may be folded under one.
  const rank = ({ target }: { target: Target }): number => Number(target.repository !== undefined);
  for (const { target, outcome } of outcomes.toSorted((a, b) => rank(a) - rank(b))) {
    if (outcome.status === "passed") result.passed.push({ rule, target });
    if (outcome.status === "passed" || outcome.status === "not applicable") continue;
    const matching = exceptions.filter((each) => covers(each, target));
    for (const each of matching) unused.delete(each);
    const exception = matching.find((each) => !hasExpired(each, now));
    if (outcome.status === "not checked") {
      const { reason } = outcome;
      if (exception) result.excepted.push({ rule, target, message: `Not checked: ${reason}`, heirs: [], exception });
      else result.notChecked.push({ rule, target, reason });
      continue;
    }
    const { message, read, extent } = outcome;
    const violation: Violation = { rule, target, message, read, extent, heirs: [] };
    const cause = target.repository === undefined ? undefined : causes.find((each) => inheritsFrom(violation, each));
    if (target.repository === undefined && SETTINGS.has(target.kind)) causes.push(violation);
    if (exception) result.excepted.push({ ...violation, exception });
    else if (cause) cause.heirs.push(target);
    else result.violations.push({ ...violation, expired: matching[0] });
  }
  result.unused.push(...unused);
}

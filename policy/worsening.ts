// Tells what a change introduces or worsens from what was wrong before it.
import { isDeepStrictEqual } from "node:util";
import type { Evaluation, Violation } from "./evaluate";
import type { Target, Unseen } from "./objects";
import type { ActiveRule } from "./policy";

function keyOf({ rule, target }: { rule: ActiveRule; target: Target | Unseen }): string {
  // A resource can change its object's name, and so its label.
  return `${rule.id} ${("origin" in target && target.origin?.urn) || target.label}`;
}

function gainsEntries(now: unknown, before: unknown): boolean {
  const had = new Set((Array.isArray(before) ? before : []).map((entry) => JSON.stringify(entry)));
  return Array.isArray(now) && now.some((entry) => !had.has(JSON.stringify(entry)));
}

/** Where it cannot be told whether a different finding is a better one, it counts as worse. */
function isWorse(now: Violation, before: Violation): boolean {
  if (now.extent !== undefined && before.extent !== undefined) return now.extent > before.extent;
  const changed = Object.keys(now.read).filter((name) => !isDeepStrictEqual(now.read[name], before.read[name]));
  if (changed.some((name) => gainsEntries(now.read[name], before.read[name]))) return true;
  const onlyShrinks = changed.length > 0 && changed.every((name) => Array.isArray(now.read[name]));
  return now.message !== before.message && !onlyShrinks;
}

/** `after`, without what `before` has too. `old` are the violations that were taken out. */
export function onlyNew(after: Evaluation, before: Evaluation): { evaluation: Evaluation; old: Violation[] } {
  const earlier = new Map(before.violations.map((violation) => [keyOf(violation), violation]));
  const inherited = new Set(
    before.violations.flatMap(({ rule, heirs }) => heirs.map((target) => keyOf({ rule, target }))),
  );
  const isNew = (violation: Violation): boolean => {
    const known = earlier.get(keyOf(violation));
    // A repository that the organization's fix leaves behind was wrong before.
    return known ? isWorse(violation, known) : !inherited.has(keyOf(violation));
  };
  const violations = new Set(after.violations.filter(isNew));
  return {
    evaluation: { ...after, violations: [...violations] },
    old: after.violations.filter((violation) => !violations.has(violation)),
  };
}

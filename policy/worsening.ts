// Tells what a change introduces or worsens from what was wrong before it.
import { isDeepStrictEqual } from "node:util";
import type { Evaluation, Violation } from "./evaluate";

function keyOf({ rule, target }: Violation): string {
  // A resource can change its object's name, and so its label.
  return `${rule.id} ${target.kind} ${target.origin?.urn ?? target.id ?? target.label}`;
}

function gainsEntries(now: unknown, before: unknown): boolean {
  const had = new Set((Array.isArray(before) ? before : []).map((entry) => JSON.stringify(entry)));
  return Array.isArray(now) && now.some((entry) => !had.has(JSON.stringify(entry)));
}

/** Where it cannot be told whether a different finding is a better one, it counts as worse. */
function isWorse(now: Violation, before: Violation): boolean {
  if (now.extent && before.extent) {
    const had = new Map(Object.entries(before.extent));
    return Object.entries(now.extent).some(([part, size]) => size > (had.get(part) ?? -Infinity));
  }
  const changed = Object.keys(now.read).filter((name) => !isDeepStrictEqual(now.read[name], before.read[name]));
  if (changed.some((name) => gainsEntries(now.read[name], before.read[name]))) return true;
  const onlyShrinks = changed.length > 0 && changed.every((name) => Array.isArray(now.read[name]));
  return now.message !== before.message && !onlyShrinks;
}

/** What is folded under a violation, each on its own. An heir has the values of its cause. */
function heirsOf(cause: Violation): Violation[] {
  return cause.heirs.map((target) => ({ ...cause, target, heirs: [], expired: undefined }));
}

/** `after`, without what `before` has too. `old` are the violations that were taken out. */
export function onlyNew(after: Evaluation, before: Evaluation): { evaluation: Evaluation; old: Violation[] } {
  const earlier = new Map(
    before.violations.flatMap((each) => [each, ...heirsOf(each)]).map((violation) => [keyOf(violation), violation]),
  );
  const isNew = (violation: Violation): boolean => {
    const known = earlier.get(keyOf(violation));
    return !known || isWorse(violation, known);
  };
  const old = after.violations.filter((violation) => !isNew(violation));
  // A repository that is loosened to its organization's value must not hide under that older finding.
  const violations = [...after.violations, ...old.flatMap(heirsOf)].filter(isNew);
  return { evaluation: { ...after, violations }, old };
}

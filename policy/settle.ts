import { checkOne } from "./check";
import type { Deferred } from "./deferred";
import { looksAt } from "./evaluate";
import type { Observation, Target } from "./objects";
import type { ActiveRule, Policy } from "./policy";

/**
 * Loads what the rules ask for, and nothing else. A rule that asks for something is run again once that is there. Each
 * round loads for all objects at once, so that their reads can be batched.
 */
export async function settle(policy: Policy, observation: Observation, now: number): Promise<Observation> {
  const { targets } = observation;
  const unavailable = [...observation.unavailable];
  let open = policy.rules.flatMap((rule) =>
    targets.filter(({ kind }) => looksAt(rule, kind)).map((target): [ActiveRule, Target] => [rule, target]),
  );
  while (open.length > 0) {
    const pending = new Set<Deferred>();
    const waiting: typeof open = [];
    for (const [rule, target] of open) {
      const outcome = checkOne(rule, target, now);
      if (outcome.status === "not checked" && outcome.pending) {
        for (const each of outcome.pending) pending.add(each);
        waiting.push([rule, target]);
        continue;
      }
      (target.outcomes ??= new Map()).set(rule, outcome);
      if (outcome.status === "not applicable" && outcome.reason !== undefined)
        unavailable.push({ kind: target.kind, label: rule.id, reason: outcome.reason });
    }
    await Promise.all([...pending].map((each) => each.load()));
    open = waiting;
  }
  return { ...observation, unavailable };
}

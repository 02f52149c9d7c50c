import type { Context } from "../../provider/context";
import type { Effect } from "../../provider/effects";
import { explainRefusal, obstacleIn } from "../../provider/refusal";
import type { Repository } from "../../provider/repositories";
import { applicableRulesets, liveRulesets, subjectOf } from "../rulesets/applicable";
import { orgRuleset } from "../rulesets/rulesets";
import { textsOf, type Value } from "./definitions";

/** A repository's values by name in lower case. */
export type ValueMap = Map<string, Value | undefined>;

export interface ValueChange {
  repository: Repository;
  before: ValueMap;
  after: ValueMap;
  /** What else changes. */
  becomes?: Pick<Repository, "name" | "visibility">;
}

export function valueMap(values: Record<string, Value>): ValueMap {
  return new Map(Object.entries(values).map(([name, value]) => [name.toLowerCase(), value]));
}

/** An organization whose plan lacks rulesets has none. */
async function rulesetsOf(context: Context): ReturnType<typeof liveRulesets> {
  const { api, org } = context;
  try {
    return await liveRulesets(context, "org");
  } catch (error) {
    const explained = await explainRefusal(error, { api, access: orgRuleset.access({}), org });
    if (obstacleIn(explained)) return [];
    throw explained;
  }
}

/** The organization's active rulesets, as they are now, that would start or stop applying to these repositories. */
export async function rulesetEffects(changes: ValueChange[], context: Context): Promise<Effect[]> {
  if (changes.length === 0) return [];
  const rulesets = await rulesetsOf(context);
  return changes.flatMap(({ repository, before, after, becomes }) => {
    const applyingWith = (values: ValueMap, changed?: typeof becomes): Set<(typeof rulesets)[number]> => {
      const properties = Object.fromEntries([...values].map(([name, value]) => [name, textsOf(value)]));
      return new Set(applicableRulesets(rulesets, { ...subjectOf(repository, properties), ...changed }));
    };
    const [applied, applying] = [applyingWith(before), applyingWith(after, becomes)];
    return rulesets
      .filter((ruleset) => applied.has(ruleset) !== applying.has(ruleset))
      .map((ruleset): Effect => ({
        is: applying.has(ruleset) ? "covered" : "uncovered",
        who: repository.name,
        what: `the ruleset ${ruleset.name}`,
      }));
  });
}

import type { Evaluation } from "../../policy/evaluate";
import type { Target, Unseen } from "../../policy/objects";
import type { ActiveRule } from "../../policy/policy";
import { groupBy, RESULTS, type Result, type Rule, type Tally } from "../report/model";

interface Judgement {
  rule: ActiveRule;
  repository?: string;
  result: Result;
}

const WORST_FIRST = Object.keys(RESULTS) as Result[];

function judgementsIn({ violations, passed, notChecked, excepted }: Evaluation): Judgement[] {
  const of = (rule: ActiveRule, targets: (Target | Unseen)[], result: Result): Judgement[] =>
    targets.map(({ repository }) => ({ rule, repository, result }));
  return [
    ...violations.flatMap(({ rule, target, heirs }) => [...of(rule, [target], "f"), ...of(rule, heirs, "i")]),
    ...notChecked.flatMap(({ rule, target }) => of(rule, [target], "u")),
    ...excepted.flatMap(({ rule, target, heirs }) => of(rule, [target, ...heirs], "e")),
    ...passed.flatMap(({ rule, target }) => of(rule, [target], "p")),
  ];
}

/** What each rule has found, in all and in each repository. */
export function talliesOf(evaluation: Evaluation): {
  repositories: string[];
  tallyOf: (rule: ActiveRule) => Tally & Pick<Rule, "results">;
} {
  const all = judgementsIn(evaluation);
  const repositories = [...new Set(all.flatMap(({ repository }) => repository ?? []))].sort();
  const byRule = groupBy(all, ({ rule }) => rule);
  const tallyOf = (rule: ActiveRule): Tally & Pick<Rule, "results"> => {
    const own = byRule.get(rule) ?? [];
    const size = (letters: string): number => own.filter(({ result }) => letters.includes(result)).length;
    const byRepository = groupBy(own, ({ repository }) => repository);
    const worstIn = (name: string): Result =>
      WORST_FIRST.find((worst) => byRepository.get(name)?.some(({ result }) => result === worst)) ?? "-";
    const results = repositories.some((name) => byRepository.has(name))
      ? repositories.map(worstIn).join("")
      : undefined;
    return { passed: size("p"), failed: size("fi"), excepted: size("e"), unchecked: size("u"), results };
  };
  return { repositories, tallyOf };
}

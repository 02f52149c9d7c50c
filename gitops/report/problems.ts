import type { Position, Problem } from "../../datafiles";
import type { Report, Rule, Source } from "./model";
import { placeOf } from "./wording";

const INVALID_DATA: Rule = {
  id: "invalid-data",
  title: "Problems in the data",
  description: "The data files cannot be read as they are.",
  level: "error",
  fails: true,
  isBadInput: true,
  symbol: "!",
};

/** The problems of data files, as the findings of `validate`. */
export function problemReport(problems: Problem[], sourceOf: (at: Position) => Source): Report {
  const findings = problems.map((problem) => {
    const source = sourceOf(problem);
    return { rule: INVALID_DATA, subject: { label: placeOf(source), source }, message: problem.message };
  });
  return { command: "validate", targets: [], clean: "Valid", checked: 0, findings, notChecked: [], notes: [] };
}

import { invalid, sameName } from "../../kit";
import type { AuditEvent } from "./store";

export const DAY_MS = 24 * 3600 * 1000;

type Test = (event: AuditEvent) => boolean;

/** The first and the last millisecond of a day or of a second. */
function spanOf(text: string): [number, number] {
  const start = /^\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\d(Z|[+-]\d\d:\d\d))?$/.test(text) ? Date.parse(text) : NaN;
  if (Number.isNaN(start)) throw invalid("phrase", `"${text}" is not a recognized date or time.`);
  return [start, start + (text.includes("T") ? 1000 : DAY_MS) - 1];
}

function created(text: string): Test {
  const [, operator = "", from = "", to = from] = /^([<>]=?)?(.*?)(?:\.\.(.*))?$/.exec(text) ?? [];
  const [[start], [, end]] = [spanOf(from), spanOf(to)];
  const ranges: Record<string, [number, number] | undefined> = {
    ">": [end + 1, Infinity],
    ">=": [start, Infinity],
    "<": [0, start - 1],
    "<=": [0, end],
  };
  const [first, last] = ranges[operator] ?? [start, end];
  return (event) => first <= event["@timestamp"] && event["@timestamp"] <= last;
}

function testOf(qualifier: string, value: string): Test {
  if (qualifier === "created") return created(value);
  if (qualifier === "action") return ({ action }) => action === value || action.startsWith(`${value}.`);
  if (["actor", "user", "repo", "org"].includes(qualifier)) {
    return ({ [qualifier]: name }) => typeof name === "string" && sameName(name, value);
  }
  // The log cannot be searched by text.
  return () => false;
}

/** An event must pass every qualifier. One that is repeated means any of its values, except for `created`. */
export function parsePhrase(phrase: string): { matches: Test; hasDate: boolean } {
  const groups = new Map<string, Test[]>();
  for (const [index, word] of (phrase.match(/\S+/g) ?? []).entries()) {
    const [, not, qualifier = "", value = ""] = /^(-)?(\w+):"?(.*?)"?$/.exec(word) ?? [];
    const test = testOf(qualifier, value);
    const group = not || qualifier === "created" ? String(index) : qualifier;
    groups.set(group, [...(groups.get(group) ?? []), not ? (event) => !test(event) : test]);
  }
  const all = [...groups.values()];
  return {
    matches: (event) => all.every((tests) => tests.some((test) => test(event))),
    hasDate: /(^|\s)created:/.test(phrase),
  };
}

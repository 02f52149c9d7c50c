import { z } from "zod";
import { CharterError } from "../api/errors";
import { noSuch } from "../api/suggest";
import { printable } from "../api/text";
import { isRecord } from "../provider/compare";
import type { Props } from "../provider/fields";
import { kinds } from "../resources";
import { POLICY_VERSION, policyFormat, type Exception, type TokenRule } from "./format";
import { RELEASED_RULES } from "./released";
import type { Rule, Severity } from "./rule";
import { shippedRules } from "./rules";
import { withNewerRules } from "./scope";
import { SOURCES } from "./sources";

/** A rule that is on, with the policy's severity and options. */
export interface ActiveRule extends Omit<Rule, "options"> {
  options: Props;
  custom: boolean;
  /** In the default scope a released rule checks all that it always has, whatever `applies` says. */
  sparesNothing?: boolean;
}

export interface Policy {
  /** The file that it came from. */
  source?: string;
  /** The SHA-256 of that file's text. */
  digest?: string;
  /** The most severe first. */
  rules: ActiveRule[];
  /** Shipped rules that are newer than the first release, and that nothing has asked for. They do not run. */
  newer: ActiveRule[];
  /** It covers every kind and rule, and not only those of the first release. */
  coversAll: boolean;
  /** The ids of the rules that are off. */
  off: string[];
  failOn: Severity;
  exceptions: Exception[];
  tokenRequests: TokenRule[];
}

type Parsed = z.output<typeof policyFormat>;

/** Validates what a policy file exports, and reports all problems at once. */
export function resolvePolicy(given: unknown = { version: 1 }, source?: string): Policy {
  const refusal = (problems: string[]): CharterError =>
    new CharterError([`${source ?? "the policy"} cannot be used:`, ...problems].map(printable).join("\n  "));
  if (isRecord(given) && typeof given.version === "number" && given.version > POLICY_VERSION) {
    throw refusal([`It has version ${given.version}, which needs a newer pulumi-charter. Upgrade.`]);
  }
  const parsed = policyFormat.safeParse(given);
  if (!parsed.success) throw refusal(parsed.error.issues.map((issue) => describe(issue, given)));

  const { failOn, exceptions, tokenRequests } = parsed.data;
  const own = parsed.data.customRules as Rule[];
  // A rule that a later version ships must not break a file that has used its id.
  const all: Rule[] = [...shippedRules.filter(({ id }) => !own.some((rule) => rule.id === id)), ...own];
  const problems = crossCheck(parsed.data, all);
  const rules = all.flatMap((rule): ActiveRule[] => {
    const { severity = rule.severity, options = {} } = parsed.data.rules[rule.id] ?? {};
    const { data = {}, error } = z.strictObject(rule.options ?? {}).safeParse(options);
    problems.push(...(error?.issues ?? []).map((issue) => describe(issue, options, ["rules", rule.id, "options"])));
    return severity === "off" ? [] : [{ ...rule, severity, options: data, custom: own.includes(rule) }];
  });
  if (problems.length > 0) throw refusal(problems);
  const off = all.map(({ id }) => id).filter((id) => !rules.some((rule) => rule.id === id));
  const newer = rules.filter(({ id, custom }) => !custom && !RELEASED_RULES.has(id));
  const released = rules.filter((rule) => !newer.includes(rule));
  return withNewerRules(
    { source, rules: released, newer, coversAll: false, off, failOn, exceptions, tokenRequests },
    { all: parsed.data.version > 1, rules: Object.keys(parsed.data.rules) },
  );
}

function crossCheck({ rules, customRules, exceptions }: Parsed, all: Rule[]): string[] {
  const ids = all.map(({ id }) => id);
  const observable = [
    ...kinds.filter((kind) => kind.list !== undefined).map(({ name }) => name),
    ...Object.keys(SOURCES),
  ];
  const ofSettings = Object.keys(rules).map((id) => !ids.includes(id) && `rules: ${noSuch("rule", id, ids)}`);
  const ofCustom = customRules.flatMap(({ id, kinds: named }, index) => [
    customRules.findIndex((rule) => rule.id === id) < index && `customRules: two rules have the id "${id}".`,
    ...named
      .filter((name) => !observable.includes(name))
      .map((name) => `customRules[${index}] (${id}): for rules, ${noSuch("kind", name, observable)}`),
  ]);
  const ofExceptions = exceptions.map(({ rule: id, kind }, index) => {
    const named: readonly string[] | undefined = all.find((rule) => rule.id === id)?.kinds;
    if (!named) return `exceptions[${index}]: ${noSuch("rule", id, ids)}`;
    return kind && !named.includes(kind) && `exceptions[${index}]: ${id} looks at ${named.join(", ")}, not at ${kind}.`;
  });
  return [...ofSettings, ...ofCustom, ...ofExceptions].filter((problem) => typeof problem === "string");
}

/** Such as `exceptions[0].reason (secret-too-old): is required`. */
function describe({ path, message }: z.core.$ZodIssue, given: unknown, prefix: string[] = []): string {
  const location = z.core.toDotPath([...prefix, ...path]);
  const [list = "", index] = path;
  const entries = isRecord(given) ? given[String(list)] : undefined;
  const entry: unknown = Array.isArray(entries) && typeof index === "number" ? entries[index] : undefined;
  const name = isRecord(entry) ? (entry.rule ?? entry.id) : undefined;
  return `${location}${typeof name === "string" ? ` (${name})` : ""}${location && ": "}${message}`;
}

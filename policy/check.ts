import { CharterError, messageOf } from "../api/errors";
import { redact } from "../api/masking";
import { MASK, printable } from "../api/text";
import { hasUnknown } from "../provider/compare";
import { holdsCredential } from "../provider/credential-like";
import type { Props } from "../provider/fields";
import type { Target } from "./objects";
import type { ActiveRule } from "./policy";
import type { RuleContext } from "./rule";

export type Outcome =
  { status: "passed" } | { status: "broken"; message?: string } | { status: "not checked"; reason: string };

class ValueUnavailable extends Error {}

/** Runs one rule on one object. If the rule reads an unknown value, its result is ignored, even if it catches the error. */
export function checkOne(rule: ActiveRule, target: Target, now: number): Outcome {
  const { kind, org, repository, builtIn, fields } = target;
  const unknown = new Set<string>();
  const omitted = new Set<string>();
  let lastAbsent = "a value";
  const object = new Proxy<Props>(
    { ...structuredClone(fields), kind, org, repository, builtIn },
    {
      get(values, name: string): unknown {
        if (values[name] === undefined) lastAbsent = name;
        if (!hasUnknown(values[name]) && (name in values || !target.partial)) return values[name];
        unknown.add(name);
        throw new ValueUnavailable();
      },
    },
  );
  const known: RuleContext["known"] = (value) => {
    if (value !== undefined) return value;
    omitted.add(lastAbsent);
    throw new ValueUnavailable();
  };
  const ruleError = (what: string): CharterError =>
    new CharterError(printable(`the rule ${rule.id} failed on ${target.label}: ${withoutSecrets(what, target)}`));

  let verdict: unknown;
  try {
    verdict = rule.check(object as never, { now, options: rule.options, known } as never);
  } catch (error) {
    if (unknown.size + omitted.size === 0) throw ruleError(messageOf(error));
  }
  if (verdict instanceof Promise) {
    verdict.catch(() => undefined);
    throw ruleError("its check must not be async.");
  }
  if (unknown.size > 0) return { status: "not checked", reason: target.whyUnknown?.([...unknown]) ?? "It is unknown." };
  if (omitted.size > 0)
    return { status: "not checked", reason: `The server does not tell ${[...omitted].join(", ")}.` };
  if (verdict === undefined || verdict === null || verdict === false || verdict === "") return { status: "passed" };
  if (verdict === true) return { status: "broken" };
  if (typeof verdict === "string")
    return { status: "broken", message: rule.custom ? withoutSecrets(verdict, target) : verdict };
  throw ruleError(`its check must return a sentence, true, false or nothing, not a value of type ${typeof verdict}.`);
}

function withoutSecrets(text: string, { secrets = [] }: Target): string {
  const rest = redact(text, secrets);
  return holdsCredential(rest) ? `${MASK} (masked, as the text holds a credential)` : rest;
}

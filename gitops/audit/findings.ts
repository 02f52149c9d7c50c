import { hasExpired, type Evaluation, type Violation } from "../../policy/evaluate";
import type { Exception } from "../../policy/format";
import type { Target, Unseen } from "../../policy/objects";
import type { ActiveRule, Policy } from "../../policy/policy";
import { SEVERITIES } from "../../policy/rule";
import { bySubject, groupBy, inOrder, type Report, type ReportSubject, type Rule } from "../report/model";
import { listed } from "../report/wording";

const LEVELS = { high: "error", medium: "warning", low: "note" } as const;

function reportRule({ id, title = id, severity, reason, fix }: ActiveRule, { failOn }: Policy): Rule {
  const fails = SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(failOn);
  return { id, title, description: reason, fix, severity, level: LEVELS[severity], fails, symbol: "!" };
}

function subjectOf(target: Target | Unseen): ReportSubject {
  return { label: target.label, kind: target.kind, ...("origin" in target && target.origin) };
}

function messageOf({ message, expired }: Violation): string | undefined {
  return [message, expired && `Its exception expired on ${expired.expires}.`].filter(Boolean).join(" ") || undefined;
}

function exceptionNote(exception: Exception, hidden: Target[], now: number): string[] {
  const { rule, expires, reason } = exception;
  if (hasExpired(exception, now)) return [`An exception to \`${rule}\` expired on ${expires}: ${reason}`];
  if (hidden.length === 0) return [];
  return [`Excepted from \`${rule}\` until ${expires}: ${listed(hidden.map(({ label }) => label))}. Reason: ${reason}`];
}

/** Converts a policy's evaluation into findings and notes. */
export function policyFindings(
  policy: Policy,
  { violations, notChecked, excepted }: Evaluation,
  now: number,
): Pick<Report, "findings" | "notChecked" | "notes"> {
  const rules = new Map(policy.rules.map((rule) => [rule, reportRule(rule, policy)]));
  const findings = violations.map((violation) => ({
    rule: rules.get(violation.rule) as Rule,
    subject: subjectOf(violation.target),
    message: messageOf(violation),
  }));
  const gaps = [...groupBy(notChecked, ({ target }) => target)].flatMap(([target, entries]) =>
    [...groupBy(entries, ({ reason }) => reason)].map(([reason, alike]) => ({
      subject: subjectOf(target),
      fields: alike.map(({ rule }) => rule.id),
      reason,
    })),
  );
  const notes = [
    policy.source === undefined
      ? "No policy file: the shipped rules ran as they are."
      : `Policy: \`${policy.source}\`.`,
    ...(policy.off.length > 0 ? [`Rules that are off: ${policy.off.join(", ")}.`] : []),
    ...policy.exceptions.flatMap((exception) => exceptionNote(exception, excepted.get(exception) ?? [], now)),
  ];
  return { findings: inOrder(findings, [...rules.values()]), notChecked: gaps.sort(bySubject), notes };
}

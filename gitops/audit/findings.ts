import type { Evaluation, Violation } from "../../policy/evaluate";
import { hasExpired, shownName } from "../../policy/exceptions";
import type { Exception } from "../../policy/format";
import type { Target, Unseen } from "../../policy/objects";
import type { ActiveRule, Policy } from "../../policy/policy";
import { SEVERITIES } from "../../policy/rule";
import { bySubject, groupBy, inOrder, type Finding, type Report, type ReportSubject, type Rule } from "../report/model";
import { listed } from "../report/wording";
import { talliesOf } from "./tallies";

const LEVELS = { high: "error", medium: "warning", low: "note" } as const;
const NO_POLICY_FILE = "No policy file: the shipped rules ran as they are.";

function reportRule({ id, title = id, severity, reason, fix, area, cis }: ActiveRule, { failOn }: Policy): Rule {
  const fails = SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(failOn);
  return { id, title, description: reason, fix, severity, level: LEVELS[severity], fails, symbol: "!", area, cis };
}

function subjectOf(target: Target | Unseen): ReportSubject {
  const { label, kind, repository } = target;
  return { label, kind, repository, ...("fields" in target && { object: shownName(target), ...target.origin }) };
}

function messageOf({ message, expired }: Pick<Violation, "message" | "expired">): string | undefined {
  return [message, expired && `Its exception expired on ${expired.expires}.`].filter(Boolean).join(" ") || undefined;
}

function exceptionNote(exception: Exception, hidden: { target: Target }[], now: number): string[] {
  const { rule, expires, reason } = exception;
  if (hasExpired(exception, now)) return [`An exception to \`${rule}\` expired on ${expires}: ${reason}`];
  if (hidden.length === 0) return [];
  const labels = listed(hidden.map(({ target }) => target.label));
  return [`Excepted from \`${rule}\` until ${expires}: ${labels}. Reason: ${reason}`];
}

/** Converts a policy's evaluation into findings and notes. */
export function policyFindings(
  policy: Policy,
  evaluation: Evaluation,
  now: number,
): Required<Pick<Report, "findings" | "excepted" | "notChecked" | "notes" | "rules" | "repositories">> {
  const { violations, notChecked, excepted } = evaluation;
  const { repositories, tallyOf } = talliesOf(evaluation);
  const rules = new Map(policy.rules.map((rule) => [rule, { ...reportRule(rule, policy), ...tallyOf(rule) }]));
  const findingOf = (found: Pick<Violation, "rule" | "target" | "heirs" | "message" | "expired">): Finding => ({
    rule: rules.get(found.rule) as Rule,
    subject: subjectOf(found.target),
    message: messageOf(found),
    inheritedBy: found.heirs.length > 0 ? found.heirs.flatMap(({ repository }) => repository ?? []).sort() : undefined,
  });
  const hidden = excepted.map(({ exception: { reason, expires }, ...found }) => ({
    ...findingOf(found),
    exception: { reason, expires },
  }));
  const gaps = [...groupBy(notChecked, ({ target }) => target)].flatMap(([target, entries]) =>
    [...groupBy(entries, ({ reason }) => reason)].map(([reason, alike]) => ({
      subject: subjectOf(target),
      fields: alike.map(({ rule }) => rule.id),
      reason,
    })),
  );
  const byException = groupBy(excepted, ({ exception }) => exception);
  const notes = [
    policy.source === undefined ? NO_POLICY_FILE : `Policy: \`${policy.source}\`.`,
    ...(policy.off.length > 0 ? [`Rules that are off: ${policy.off.join(", ")}.`] : []),
    ...policy.exceptions.flatMap((exception) => exceptionNote(exception, byException.get(exception) ?? [], now)),
  ];
  const order = [...rules.values()];
  return {
    findings: inOrder(violations.map(findingOf), order),
    excepted: inOrder(hidden, order),
    notChecked: gaps.sort(bySubject),
    notes,
    rules: order,
    repositories,
  };
}

/** A plan sees too little of the organization to tell this. */
export function unusedExceptionNotes({ unused }: Evaluation, now: number): string[] {
  return unused
    .filter((exception) => !hasExpired(exception, now))
    .map(({ rule, kind, name, repository, org }) => {
      const conditions = Object.entries({ kind, name, repository, org }).filter(([, value]) => value !== undefined);
      const narrowed = conditions.map(([key, value]) => ` ${key} \`${value ?? ""}\``).join(",");
      return `An exception to \`${rule}\`${narrowed && ` for${narrowed}`} matches nothing in this audit's scope. Correct it, or remove it.`;
    });
}

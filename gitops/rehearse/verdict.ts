import { Secrets } from "../../api/masking";
import { LOCATION_INPUTS } from "../../provider/fields";
import { NOT_COPIED, type LoggedRequest } from "../../sandbox";
import type { Unread } from "../clone";
import { summarize } from "../clone/unread";
import { describeStep, type Plan } from "../plan/plan";
import type { Verdict } from "../plan/report";
import { rule } from "../plan/rules";
import { bySubject, groupBy, type Finding, type NotChecked, type Rule } from "../report/model";
import { count, listed } from "../report/wording";
import { nameOf } from "../stacks/resource";
import type { Applied } from "./apply";
import type { Audit } from "./audits";

const RULES = {
  failed: rule("rehearsal-failed", "!", "error", "Failed in the rehearsal", "The step failed on a copy of the server."),
  broken: rule("rehearsal-audit-broken", "!", "error", "Against the policy", "The copy breaks a rule only afterwards."),
  added: rule("rehearsal-audit-new", "+", "warning", "New in the audit", "The copy breaks a rule only afterwards."),
  gone: rule("rehearsal-audit-resolved", "-", "note", "Resolved in the audit", "The copy no longer breaks a rule."),
  left: rule(
    "rehearsal-audit-unchanged",
    "!",
    "note",
    "Still in the audit",
    "The copy breaks a rule before and after.",
  ),
  write: rule("rehearsal-write", "~", "note", "Write in the rehearsal", "The request went to a copy of the server."),
};

export interface Rehearsal extends Applied {
  writes: LoggedRequest[];
  before: Audit;
  after: Audit;
  unread: Unread[];
  /** Why the gate ended the program. */
  refusal?: string;
  /** Takes the sandboxes' addresses out of a message. */
  withoutAddresses: (text: string) => string;
}

/** With `enforce`, a new finding of the audit fails the plan if the policy says so. */
export function verdictOf(plan: Plan, rehearsal: Rehearsal, enforce: boolean): Verdict {
  const { writes, before, after, unread, withoutAddresses } = rehearsal;
  const names = new Secrets().add(secretNames(plan));
  const hide = (text: string): string => names.mask(text, { quoting: true });
  const steps = stepResults(plan, rehearsal);
  const audited = compared(before, after, enforce).map(({ subject, message = "", ...finding }) => ({
    ...finding,
    subject: { ...subject, label: hide(subject.label) },
    message: hide(message),
  }));
  const written = writes.map(({ method, path, status }) => ({
    rule: RULES.write,
    subject: { label: `${method} ${hide(path)} (${status})` },
    details: { method, path: hide(path), status },
  }));
  const unaudited = after.notChecked.map(({ subject, fields, reason }) => ({
    subject: { ...subject, label: hide(subject.label) },
    fields,
    reason: `In the audit of the copy: ${hide(withoutAddresses(reason))}`,
  }));
  return {
    findings: [...steps.findings, ...audited, ...written],
    notChecked: [...steps.notChecked, ...unaudited],
    notes: [
      `Rehearsed on a copy: ${count(writes.length, "write")}, ${count(steps.findings.length, "failure")}. ` +
        `The audit has ${count(before.findings.length, "finding")} before and ${after.findings.length} after.`,
      ...summarize(unread).map(({ label, reason }) => hide(`The copy lacks ${label}: ${reason}`)),
    ],
  };
}

/** The secret inputs that appear in a path or a label. These are masked however short they are. */
function secretNames({ steps }: Plan): unknown[] {
  return steps.flatMap(({ kind, secret, before, after }) =>
    (kind?.fields ?? [])
      .filter(({ name, identity }) => secret.includes(name) && (identity ?? LOCATION_INPUTS.includes(name)))
      .flatMap(({ name }) => [before?.inputs[name], after?.inputs[name]]),
  );
}

function stepResults(plan: Plan, { ok, failures, done, otherErrors, refusal, withoutAddresses }: Rehearsal): Audit {
  const findings: Finding[] = [];
  const notChecked: NotChecked[] = [];
  const steps = new Map(plan.steps.map((step) => [step.urn, step]));
  for (const [urn, error] of failures) {
    const step = steps.get(urn);
    const subject = step ? describeStep(plan, step) : { label: nameOf(urn), urn, stack: plan.stack.name };
    const message = withoutAddresses(error)
      .replace(/^[^]*?\bcannot (?=create|update|delete|read|plan)/, "Cannot ")
      .replace(/, request id [\w-]+/g, "");
    if (message.includes(NOT_COPIED)) notChecked.push({ subject, reason: message });
    else findings.push({ rule: RULES.failed, subject, message });
  }
  if (ok && !refusal) return { findings, notChecked };
  if (refusal || failures.size === 0 || otherErrors.some((text) => /program/i.test(text))) {
    const reason = `The rehearsal did not finish: ${refusal ?? withoutAddresses(otherErrors.join(" ").replace(/\s+/g, " "))}`;
    notChecked.push({ subject: { label: "The program", stack: plan.stack.name }, reason });
  }
  for (const step of plan.steps) {
    if (step.op === "same" || done.has(step.urn) || failures.has(step.urn)) continue;
    notChecked.push({ subject: describeStep(plan, step), reason: "Not rehearsed, as an earlier step failed." });
  }
  return { findings: findings.sort(bySubject), notChecked };
}

/** The findings that `other` lacks. Duplicates count, as two objects can have the same label. */
function findingsOnlyIn({ findings }: Audit, other: Audit): Finding[] {
  const keyOf = ({ rule, subject }: Finding): string => `${rule.id} ${subject.label}`;
  const others = groupBy(other.findings, keyOf);
  return findings.filter((finding) => !others.get(keyOf(finding))?.pop());
}

function compared(before: Audit, after: Audit, enforce: boolean): Finding[] {
  const named = ({ title, id, severity = "" }: Rule): string => `${title} (${id}, ${severity})`;
  const under = (rule: Rule, { rule: broken, subject, message }: Finding): Finding => ({
    rule,
    subject,
    message: [`${named(broken)}.`, message].filter(Boolean).join(" "),
    details: { policyRule: broken.id },
  });
  const added = findingsOnlyIn(after, before);
  const unchanged = after.findings.filter((each) => !added.includes(each));
  return [
    ...added.map((each) => under(enforce && each.rule.fails ? RULES.broken : RULES.added, each)),
    ...findingsOnlyIn(before, after).map((each) => under(RULES.gone, each)),
    // These are not what the change is about, so each rule gets one entry.
    ...[...groupBy(unchanged, ({ rule }) => named(rule))].map(([label, findings]) => ({
      rule: RULES.left,
      subject: { label },
      message: listed(findings.map(({ subject }) => subject.label)),
      details: { policyRule: findings[0]?.rule.id, count: findings.length },
    })),
  ];
}

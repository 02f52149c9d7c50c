import { CharterError } from "../../api/errors";
import type { Environment } from "../../api/settings";
import { printable } from "../../api/text";
import { anchorOf, type Sources } from "./anchor";
import { listChangeOf } from "./lists";
import { scrub } from "./masking";
import {
  groupBy,
  statusOf,
  type FieldChange,
  type PathChange,
  type Report,
  type ReportSubject,
  type Rule,
  type Status,
} from "./model";

interface ListEntries {
  /** Of a list, the entries that only `after` has. */
  added?: unknown[];
  /** Of a list, the entries that only `before` has. */
  removed?: unknown[];
}

export interface JsonChange extends FieldChange, ListEntries {
  paths?: (PathChange & ListEntries)[];
}

export interface JsonFinding extends ReportSubject, Pick<Rule, "level" | "fails" | "severity" | "fix"> {
  /** The rule's id. */
  rule: string;
  /** The rule's position in `rules`. Two rules can share an id, as a policy's own may be called `delete`. */
  ruleIndex?: number;
  message?: string;
  changes: JsonChange[];
  /** Some rules add more, such as the `claims` of `contested`. */
  [detail: string]: unknown;
}

export interface JsonNotChecked extends ReportSubject {
  /** Absent when nothing of it was checked. */
  fields?: string[];
  reason: string;
}

/** docs/drift.md describes it. Add optional keys freely; any other change takes a new `version`. */
export interface JsonReport {
  version: 1;
  command: string;
  /** The stacks, or the organization. */
  targets: string[];
  status: Status;
  /** How many resources or objects were checked. */
  checked: number;
  /** The number of findings, by rule id. */
  counts: Record<string, number>;
  findings: JsonFinding[];
  notChecked: JsonNotChecked[];
  notes: string[];
  /** The rules that have findings. */
  rules?: Rule[];
  /** What `before` and `after` mean, such as `declared` and `live`. */
  sides?: [before: string, after: string];
  /** The summary, such as `No drift`, of a report that has nothing else to show. */
  summaryIfClean?: string;
  /** The file that SARIF results point to. */
  file?: string;
}

/** `JSON.stringify` leaves some characters that control a terminal; their escapes mean the same in JSON. */
export function toJson(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2).replace(/[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g, printable)}\n`;
}

function changeOf(change: FieldChange): JsonChange {
  return { ...withEntries(change), paths: change.paths?.map(withEntries) };
}

function withEntries<Change extends FieldChange | PathChange>(change: Change): Change & ListEntries {
  const list = listChangeOf(change);
  return { ...change, added: list?.added, removed: list?.removed };
}

export function renderJson(report: Report, file?: string): string {
  const { command, targets, checked, findings, notChecked, notes, sides, clean } = report;
  const counts = [...groupBy(findings, ({ rule }) => rule.id)].map(([id, { length }]) => [id, length] as const);
  const rules = [...new Set(findings.map(({ rule }) => rule))];
  return toJson({
    version: 1,
    command,
    targets,
    status: statusOf(report),
    checked,
    counts: Object.fromEntries(counts),
    findings: findings.map(({ rule, subject, message, changes = [], details }) => ({
      rule: rule.id,
      ruleIndex: rules.indexOf(rule),
      level: rule.level,
      fails: rule.fails,
      severity: rule.severity,
      fix: rule.fix,
      ...subject,
      message,
      ...details,
      changes: changes.map(changeOf),
    })),
    notChecked: notChecked.map(({ subject, fields, reason }) => ({ ...subject, fields, reason })),
    notes,
    rules,
    sides,
    summaryIfClean: findings.length + notChecked.length === 0 ? clean : undefined,
    file,
  } satisfies JsonReport);
}

/** The form in which a report leaves the library: masked, and exactly what its JSON text parses to. */
export function publish(report: Report, { env, ...sources }: Sources & { env?: Environment }): JsonReport {
  return JSON.parse(renderJson(scrub(report), anchorOf(sources, env))) as JsonReport;
}

/** The inverse of `renderJson`, without the details that only JSON shows. */
export function fromJson(report: JsonReport): Report {
  requireReport(report);
  const { command, targets, checked, notes, sides, rules = [], summaryIfClean = "No findings" } = report;
  // A report that was saved without `rules` has only what its findings say of them.
  const inferred = new Map(
    report.findings.map(({ rule: id, level, fails, severity, fix }): [string, Rule] => [
      id,
      { id, title: id, description: id, level, fails, severity, fix, symbol: "!" },
    ]),
  );
  const findings = report.findings.map((finding) => ({
    rule: rules[finding.ruleIndex ?? -1] ?? (inferred.get(finding.rule) as Rule),
    subject: subjectOf(finding),
    message: finding.message,
    changes: finding.changes,
  }));
  const notChecked = report.notChecked.map((gap) => ({
    subject: subjectOf(gap),
    fields: gap.fields,
    reason: gap.reason,
  }));
  return { command, targets, clean: summaryIfClean, sides, checked, findings, notChecked, notes };
}

function requireReport(report: unknown): void {
  const { version, targets, findings, notChecked, notes } = Object(report) as Record<string, unknown>;
  if (typeof version === "number" && version > 1) {
    throw new CharterError(`the report has version ${version}, which needs a newer pulumi-charter.`);
  }
  if (version !== 1 || ![targets, findings, notChecked, notes].every(Array.isArray)) {
    throw new CharterError("this is not a report. Pass the object that drift, plan or audit resolves to.");
  }
}

function subjectOf({ label, kind, name, urn, stack }: ReportSubject): ReportSubject {
  return { label, kind, name, urn, stack };
}

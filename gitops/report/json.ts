import { CharterError } from "../../api/errors";
import type { Environment } from "../../api/settings";
import { printable } from "../../api/text";
import { anchorOf, type Sources } from "./anchor";
import { listChangeOf } from "./lists";
import { scrub } from "./masking";
import {
  groupBy,
  statusOf,
  type Author,
  type FieldChange,
  type Finding,
  type PathChange,
  type Provenance,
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

export interface JsonFinding
  extends
    ReportSubject,
    Pick<Rule, "level" | "fails" | "severity" | "fix">,
    Pick<Finding, "inheritedBy" | "exception"> {
  /** The rule's id. */
  rule: string;
  /** The rule's position in `rules`. Two rules can share an id, as a policy's own may be called `delete`. */
  ruleIndex?: number;
  message?: string;
  changes: JsonChange[];
  /** With the option `who`: the latest first, or empty if nobody can be named. */
  who?: Author[];
  /** Some rules add more, such as the `claims` of `contested`. */
  [detail: string]: unknown;
}

export interface JsonNotChecked extends ReportSubject {
  /** Absent when nothing of it was checked. */
  fields?: string[];
  reason: string;
}

/** docs/drift.md describes it. Add optional keys freely; any other change takes a new `version`. */
export interface JsonReport extends Partial<Provenance> {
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
  /** The rules that have findings. In an audit, all that ran. */
  rules?: Rule[];
  /** The repositories that the rules' `results` stand for. */
  repositories?: string[];
  /** Findings that an exception hides. */
  excepted?: JsonFinding[];
  /** What `before` and `after` mean, such as `declared` and `live`. */
  sides?: [before: string, after: string];
  /** The summary, such as `No drift`, of a report that has nothing else to show. */
  summaryIfClean?: string;
  /** The file that SARIF results without a `source` point to. */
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
  const rules = [...new Set([...findings.map(({ rule }) => rule), ...(report.rules ?? [])])];
  const findingOf = ({ rule, subject, changes = [], details, ...rest }: Finding): JsonFinding => ({
    rule: rule.id,
    ruleIndex: rules.indexOf(rule),
    level: rule.level,
    fails: rule.fails,
    severity: rule.severity,
    fix: rule.fix,
    ...subject,
    ...rest,
    ...details,
    changes: changes.map(changeOf),
  });
  return toJson({
    version: 1,
    command,
    targets,
    ...report.provenance,
    status: statusOf(report),
    checked,
    counts: Object.fromEntries(counts),
    findings: findings.map(findingOf),
    excepted: report.excepted?.map(findingOf),
    notChecked: notChecked.map(({ subject, fields, reason }) => ({ ...subject, fields, reason })),
    notes,
    rules,
    repositories: report.repositories,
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
  const findingOf = (finding: JsonFinding): Finding => ({
    rule: rules[finding.ruleIndex ?? -1] ?? (inferred.get(finding.rule) as Rule),
    subject: subjectOf(finding),
    message: finding.message,
    changes: finding.changes,
    inheritedBy: finding.inheritedBy,
    exception: finding.exception,
    who: finding.who,
  });
  const notChecked = report.notChecked.map((gap) => ({
    subject: subjectOf(gap),
    fields: gap.fields,
    reason: gap.reason,
  }));
  const { generatedAt, server = "", toolVersion = "", policy, repositories } = report;
  return {
    command,
    targets,
    clean: summaryIfClean,
    sides,
    checked,
    findings: report.findings.map(findingOf),
    excepted: report.excepted?.map(findingOf),
    notChecked,
    notes,
    provenance: generatedAt === undefined ? undefined : { generatedAt, server, toolVersion, policy },
    rules: rules.filter(({ passed }) => passed !== undefined),
    repositories,
  };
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

function subjectOf({ label, kind, name, urn, stack, repository, object, source }: ReportSubject): ReportSubject {
  return { label, kind, name, urn, stack, repository, object, source };
}

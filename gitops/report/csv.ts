import { stringify } from "csv-stringify/sync";
import { printable } from "../../api/text";
import type { Finding, Report, ReportSubject, Rule } from "./model";
import { authorLines, changeLine, placeOf, summaryOf, wordChanges } from "./wording";

const COLUMNS = [
  ...["record", "rule", "severity", "kind", "repository", "object", "label", "stack", "source", "message", "changes"],
  ...["inheritedBy", "exception", "expires", "fix", "cis", "passed", "failed", "excepted", "unchecked"],
  ...["generatedAt", "server", "toolVersion", "policy", "who"],
];

type Row = Record<string, string | number | undefined>;

/** One table. The column `record` says what a row is, and every row says where it comes from. */
export function renderCsv(report: Report): string {
  const rows: Row[] = [
    ...report.findings.map((finding) => ({ record: "finding", ...ofFinding(finding) })),
    ...(report.excepted ?? []).map((finding) => ({ record: "excepted", ...ofFinding(finding) })),
    ...report.notChecked.map(({ subject, fields, reason }) => ({
      record: "not checked",
      ...ofSubject(subject),
      [report.command === "drift" ? "changes" : "rule"]: fields?.join(" "),
      message: reason,
    })),
    ...(report.rules ?? []).map((rule) => {
      const { title, passed, failed, excepted, unchecked } = rule;
      return { record: "rule", ...ofRule(rule), message: title, passed, failed, excepted, unchecked };
    }),
    ...report.notes.map((message) => ({ record: "note", message })),
    { record: "summary", label: report.targets.join(", "), message: summaryOf(report) },
  ];
  return csvTable(
    COLUMNS,
    rows.map((row) => ({ ...report.provenance, ...row })),
  );
}

/** No cell becomes a formula. */
export function csvTable(columns: string[], rows: Row[]): string {
  return stringify(
    rows.map((row) => columns.map((column) => cellOf(row[column]))),
    { header: true, columns, quoted_string: true, escape_formulas: true, record_delimiter: "windows" },
  );
}

/** Some spreadsheets skip leading spaces before they look for a formula. */
function cellOf(value: Row[string]): Row[string] {
  return typeof value === "string" ? printable(value).trimStart() : value;
}

function ofRule({ id, severity, fix, cis }: Rule): Row {
  return { rule: id, severity, fix, cis: cis?.join(" ") };
}

function ofSubject({ kind, repository, object, label, stack, source }: ReportSubject): Row {
  return { kind, repository, object, label, stack, source: source && placeOf(source) };
}

function ofFinding(finding: Finding): Row {
  const { rule, subject, message, inheritedBy, exception } = finding;
  return {
    ...ofRule(rule),
    ...ofSubject(subject),
    message,
    changes: wordChanges(finding).map(changeLine).join("; "),
    who: authorLines(finding).join("; ") || undefined,
    inheritedBy: inheritedBy?.join(" "),
    exception: exception?.reason,
    expires: exception?.expires,
  };
}

import { printable } from "../../api/text";
import { listChangeOf } from "./lists";
import { groupBy, statusOf, type FieldChange, type Report } from "./model";

/** `JSON.stringify` leaves some characters that steer a terminal; their escapes mean the same in JSON. */
export function toJson(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2).replace(/[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g, printable)}\n`;
}

function changeOf(change: FieldChange): object {
  const list = listChangeOf(change);
  return { ...change, positions: undefined, added: list?.added, removed: list?.removed };
}

/** docs/drift.md describes it. Add to it freely; any other change takes a new `version`. */
export function renderJson(report: Report): string {
  const { command, targets, checked, findings, notChecked, notes } = report;
  const counts = [...groupBy(findings, ({ rule }) => rule.id)].map(([id, { length }]) => [id, length] as const);
  return toJson({
    version: 1,
    command,
    targets,
    status: statusOf(report),
    checked,
    counts: Object.fromEntries(counts),
    findings: findings.map(({ rule, subject, message, changes = [], details }) => ({
      rule: rule.id,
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
  });
}

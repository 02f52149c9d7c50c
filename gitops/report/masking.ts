import { knownSecrets } from "../../api/masking";
import { MASK } from "../../api/text";
import { hasUnknown, isRecord, UNKNOWN } from "../../provider/compare";
import { credentialSign } from "../../provider/credential-like";
import type { FieldChange, Finding, Report, ReportSubject } from "./model";

export const UNKNOWN_TEXT = "[known after apply]";

const PUBLIC_NAMES = ["kind", "name", "urn", "stack"];

/** Every value enters a report through this function, which masks secrets. */
export function fieldChange(field: string, before: unknown, after: unknown, secret: boolean): FieldChange {
  const unknown = hasUnknown(after) || undefined;
  const side = (value: unknown): unknown => {
    if (value === undefined || value === null) return undefined;
    return secret ? MASK : mapTexts(value, (text) => (text === UNKNOWN ? UNKNOWN_TEXT : text));
  };
  return { field, before: side(before), after: side(after), secret: secret || undefined, unknown };
}

function mapTexts(value: unknown, map: (text: string) => string): unknown {
  if (typeof value === "string") return map(value);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, map));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapTexts(item, map)]));
}

/**
 * Masks the command's known secrets, and `secrets`, in every text of a report. The exceptions are our own words and
 * the names of stacks and resources, which Pulumi keeps in plain text and programs match on.
 *
 * An outside edit can put a credential into a field that nobody marked, so values of that form are masked too.
 */
export function scrub(report: Report, secrets: Iterable<unknown> = []): Report {
  const known = knownSecrets().add([...secrets]);
  const masked = <Value>(value: Value): Value => mapTexts(value, (text) => known.mask(text)) as Value;
  const maskSubject = (subject: ReportSubject): ReportSubject => ({
    ...masked(subject),
    ...Object.fromEntries(Object.entries(subject).filter(([key]) => PUBLIC_NAMES.includes(key))),
  });
  const maskChange = ({ field, note, ...values }: FieldChange): FieldChange => {
    const hide = (text: string): string => {
      const sign = credentialSign(text);
      if (sign) note ??= `masked, as ${sign}`;
      return sign ? MASK : text;
    };
    // The name of an input is our own word. Any other heading may quote a value.
    const heading = /^\w+$/.test(field) ? field : masked(field);
    return { field: heading, ...(mapTexts(masked(values), hide) as typeof values), note: masked(note) };
  };
  const maskFinding = ({ rule, subject, changes, ...texts }: Finding): Finding => ({
    ...masked(texts),
    rule,
    subject: maskSubject(subject),
    changes: changes?.map(maskChange),
  });
  const { command, targets, clean, sides, findings, notChecked, rules, excepted, ...rest } = report;
  return {
    ...masked(rest),
    command,
    targets,
    clean,
    sides,
    rules,
    findings: findings.map(maskFinding),
    excepted: excepted?.map(maskFinding),
    notChecked: notChecked.map(({ subject, fields, ...texts }) => ({
      ...masked(texts),
      subject: maskSubject(subject),
      fields,
    })),
  };
}

import { MASK, maskAll } from "../../api/text";
import { hasUnknown, isRecord, UNKNOWN } from "../../provider/compare";
import { credentialSign } from "../../provider/credential-like";
import type { FieldChange, Report } from "./model";

export const UNKNOWN_TEXT = "[known after apply]";

/** Shorter texts are too often a part of others by chance, where a mask would give them away. */
const SHORTEST_WHOLE = 6;
const SHORTEST_PART = 12;

/** The one way for a value into a report. */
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

/** Masks known secrets wherever they turn up in a text. */
export function scrubber(secrets: Iterable<string>): (text: string) => string {
  const whole = new Set([...secrets].filter((secret) => secret.trim().length >= SHORTEST_WHOLE));
  const parts = [...whole].filter(({ length }) => length >= SHORTEST_PART);
  return (text) => (whole.has(text) ? MASK : maskAll(text, parts));
}

/**
 * Reports get posted, and an outside edit can put a credential into a field that nobody marked. This masks the known
 * `secrets` wherever they are, and values that have the form of a credential.
 */
export function scrub(report: Report, secrets: Iterable<string>): Report {
  const known = scrubber(secrets);
  const scrubChange = (change: FieldChange): FieldChange => {
    let { note } = change;
    const hide = (text: string): string => {
      const rest = known(text);
      const sign = credentialSign(rest);
      if (sign) note ??= `masked, as ${sign}`;
      return sign ? MASK : rest;
    };
    return { ...change, before: mapTexts(change.before, hide), after: mapTexts(change.after, hide), note };
  };
  return {
    ...report,
    findings: report.findings.map((finding) => ({
      ...finding,
      message: finding.message && known(finding.message),
      changes: finding.changes?.map(scrubChange),
    })),
    notChecked: report.notChecked.map((entry) => ({ ...entry, reason: known(entry.reason) })),
    notes: report.notes.map(known),
  };
}

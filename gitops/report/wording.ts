import { MASK, printable } from "../../api/text";
import { entriesIn, listChangeOf } from "./lists";
import { UNKNOWN_TEXT } from "./masking";
import { groupBy } from "./model";
import type { FieldChange, NotChecked, Report, ReportSubject, Rule, Source } from "./model";

const MAX_VALUE = 200;
const CONTEXT = 40;
const MAX_ENTRIES = 50;

/** A change as people read it: each side on one line, and short. */
export interface WordedChange {
  field: string;
  /** Both are absent when neither side is known. */
  before?: string;
  after?: string;
  /** In place of the sides of a list: such as `+ web` and `- docs`. */
  added: string[];
  removed: string[];
  remarks: string[];
}

/** By hand, as `toLocaleString` first loads the locale data, which shows in a short scan. */
export function withCommas(number: number): string {
  return String(number).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function count(number: number, noun: string): string {
  return `${withCommas(number)} ${noun}${number === 1 ? "" : "s"}`;
}

export function titleOf({ command, targets }: Report): string {
  return `${command === "validate" ? "Validation" : capitalized(command)}${targets.length > 0 ? " of" : ""}`;
}

export function provenanceOf({ provenance }: Report): string[] {
  if (!provenance) return [];
  const { generatedAt, server, toolVersion, policy } = provenance;
  const made = `Made at \`${generatedAt}\` on \`${server}\` with pulumi-charter \`${toolVersion}\`.`;
  return [policy === undefined ? made : `${made} Policy: \`${policy}\`.`];
}

export function messageOf({ message, inheritedBy = [] }: Report["findings"][number]): string | undefined {
  if (inheritedBy.length === 0) return message;
  const heirs =
    inheritedBy.length === 1 ? "1 repository inherits" : `${withCommas(inheritedBy.length)} repositories inherit`;
  return [message, `${heirs} it: ${listed(inheritedBy)}.`].filter(Boolean).join(" ");
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The lines under the heading of a policy rule. */
export function adviceOf({ id, severity, fails, description, fix }: Rule): string[] {
  if (severity === undefined) return [];
  return [
    `Rule \`${id}\`, severity ${severity}${fails ? "" : ", which does not fail"}.`,
    description,
    `Fix: ${fix ?? ""}`,
  ];
}

/** The number that a heading or the summary gives for these findings. */
export function sizeOf(findings: Report["findings"]): number {
  const sizes = findings.map(({ rule, changes = [] }) =>
    rule.countsEntries ? changes.flatMap(({ before, after }) => [before, after].flatMap(entriesIn)).length : 1,
  );
  return sizes.reduce((sum, size) => sum + size, 0);
}

/** Such as `Changed: 2. Not checked: 3. Checked: 40.` It never calls an incomplete report clean. */
export function summaryOf({ findings, notChecked, checked, clean }: Report): string {
  const counts = [...groupBy(findings, ({ rule }) => capitalized(rule.severity ?? rule.title))].map(
    ([title, group]) => `${title}: ${withCommas(sizeOf(group))}`,
  );
  const verdict = counts.length > 0 ? counts : [notChecked.length > 0 ? "Incomplete" : clean];
  const gaps = notChecked.length > 0 ? [`Not checked: ${withCommas(notChecked.length)}`] : [];
  return `${[...verdict, ...gaps, `Checked: ${withCommas(checked)}`].join(". ")}.`;
}

/** The resource's name in the program, and its place in the data. The stack is named only where there are several. */
export function originOf({ name, stack, source }: ReportSubject, { targets }: Report): string {
  const resource = [name, targets.length > 1 && stack].filter(Boolean).join(" of ");
  return resource && source ? `${resource} at ${placeOf(source)}` : resource;
}

export function placeOf({ file, line, column }: Source): string {
  return `${file}:${line}:${column}`;
}

export function labelOf({ subject, fields }: NotChecked): string {
  return fields ? `${subject.label}: ${fields.join(", ")}` : subject.label;
}

/**
 * `oneSided` is for a created or deleted object, whose unset side is not printed. With `areWords`, the entries of a list
 * are phrases such as `team payments`, which need no quotes.
 */
export function wordChange(change: FieldChange, oneSided = false, areWords = false): WordedChange {
  const { field, note, reverts, replaces, names } = change;
  const list = listChangeOf(change);
  const kept = list?.kept
    ? `${withCommas(list.kept)} unchanged${list.reordered ? ", in another order" : ""}`
    : undefined;
  const { sides, remark } = list ? { sides: [], remark: kept } : differingParts(change);
  const unset = oneSided || sides.every((side) => side === undefined) ? undefined : "(not set)";
  const [before, after] = sides.map((side) => side ?? unset);
  const remarks = [note, remark, reverts && "reverts an outside edit", replaces && "forces the replacement"];
  const [added, removed] = [
    entryLines("+", list?.added ?? [], names, areWords),
    entryLines("-", list?.removed ?? [], names, areWords),
  ];
  return { field, before, after, added, removed, remarks: remarks.filter((text) => typeof text === "string") };
}

export function wordChanges({ rule, subject, changes = [] }: Report["findings"][number]): WordedChange[] {
  return changes.flatMap(byPath).map((change) => {
    const worded = wordChange(change, isOneSided(rule), rule.countsEntries);
    const { source } = change;
    // A value from a preset is not in the file that the finding names.
    if (source && source.file !== subject.source?.file) worded.remarks.push(`at ${placeOf(source)}`);
    return worded;
  });
}

/** Whether its findings are about a whole object that comes or goes. */
export function isOneSided({ symbol }: Rule): boolean {
  return symbol === "+" || symbol === "-";
}

function byPath(change: FieldChange): FieldChange[] {
  const { paths, note, reverts, replaces, names, source } = change;
  const shared = { note, reverts, replaces, names, source };
  return paths?.map(({ path, ...sides }) => ({ field: path, ...shared, ...sides })) ?? [change];
}

/** Whether it needs the legend that says what the sides are. */
export function showsBothSides(finding: Report["findings"][number]): boolean {
  if (finding.rule.countsEntries) return false;
  return wordChanges(finding).some(
    ({ before, after, added, removed }) =>
      (before !== undefined && after !== undefined) || added.length + removed.length > 0,
  );
}

/** Of long values, keeps the part that differs. */
function differingParts({ before, after, names }: FieldChange): { sides: (string | undefined)[]; remark?: string } {
  const sides = [before, after].map((side) => formatValue(side, names));
  if (sides.every((side) => (side?.length ?? 0) <= MAX_VALUE)) return { sides };
  const [left = "", right = ""] = sides;
  let common = 0;
  while (common < left.length && left[common] === right[common]) common++;
  return { sides: sides.map((side) => excerpt(side, Math.max(0, common - CONTEXT))), remark: "shortened" };
}

function formatValue(value: unknown, names?: FieldChange["names"]): string | undefined {
  if (value === undefined || value === MASK || value === UNKNOWN_TEXT) return value;
  if (names && Array.isArray(value)) return `[${value.map((entry) => formatValue(entry, names)).join()}]`;
  const name = typeof value === "number" ? names?.[value] : undefined;
  return printable(JSON.stringify(value) + (name === undefined ? "" : ` (${name})`));
}

/** Quotes are left off a plain name, but not off one that could pass for an id. */
function entryLines(sign: "+" | "-", entries: unknown[], names: FieldChange["names"], areWords: boolean): string[] {
  const lines = entries.slice(0, MAX_ENTRIES).map((entry) => {
    const isPlain = typeof entry === "string" && (areWords || /^(?!\d+$)[\w.*@/:-]+$/.test(entry));
    return `${sign} ${excerpt(isPlain ? printable(entry) : formatValue(entry, names), 0) ?? ""}`;
  });
  const more = entries.length - lines.length;
  return more > 0 ? [...lines, `${sign} and ${withCommas(more)} more, which --format json lists`] : lines;
}

function excerpt(text: string | undefined, start: number): string | undefined {
  if (text === undefined || text.length <= MAX_VALUE) return text;
  const end = start + MAX_VALUE;
  // A cut may fall inside a character of two code units.
  const part = text.slice(start, end).replace(/\p{Surrogate}/gu, "");
  return `${start > 0 ? "…" : ""}${part}${end < text.length ? "…" : ""}`;
}

/** Such as `value: "a" → "b" (reverts an outside edit)`. */
export function changeLine({ field, before, after, added, removed, remarks }: WordedChange): string {
  const sides = [...added, ...removed].join(", ") || [before, after].filter((side) => side !== undefined).join(" → ");
  return [sides ? `${field}: ${sides}` : field, remarks.length > 0 && `(${remarks.join("; ")})`]
    .filter(Boolean)
    .join(" ");
}

const MAX_NAMED = 10;

/** Joins the first names with commas, and counts the rest. */
/** One sentence for each author. `quote` sets the parts that come from the server. */
export function authorLines({ who = [] }: Report["findings"][number], quote = (text: string) => text): string[] {
  return who.map(({ actor, at, action, source, fields = [], entries, ambiguous }) => {
    const what = listed((entries ?? fields).map(quote));
    const evidence = source === "history" ? "from its history" : quote(action);
    return `${ambiguous ? "Possibly by" : "By"} ${quote(actor)} at ${quote(at)} (${evidence})${what && `: ${what}`}`;
  });
}

export function listed(names: string[]): string {
  const more = names.length - MAX_NAMED;
  return names.slice(0, MAX_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

import { createColors } from "picocolors";
import { printable } from "../../api/text";
import { groupBy, statusOf, type Finding, type Report, type Rule } from "./model";
import {
  adviceOf,
  authorLines,
  changeLine,
  labelOf,
  messageOf,
  originOf,
  provenanceOf,
  showsBothSides,
  sizeOf,
  summaryOf,
  titleOf,
  wordChanges,
} from "./wording";

const MAX_SUBJECTS = 10;
const COLOURS = { "+": "green", "-": "red", "~": "yellow", "±": "magenta", "!": "red", "?": "cyan" } as const;

type Colours = ReturnType<typeof createColors>;

export function renderText(report: Report, { color = false } = {}): string {
  const paint = createColors(color);
  const verdict = { clean: paint.green, incomplete: paint.yellow, findings: paint.red }[statusOf(report)];
  const paragraphs = [
    [paint.bold(printable(`${titleOf(report)} ${report.targets.join(", ")}`.trim()))],
    ...[...groupBy(report.findings, ({ rule }) => rule)].map(([rule, findings]) => [
      heading(rule, findings, report, paint),
      ...adviceOf(rule).map((line) => paint.dim(printable(`  ${line}`))),
      ...findings.flatMap((finding) => findingLines(finding, report, paint)),
    ]),
    notCheckedLines(report, paint),
    [...report.notes, ...provenanceOf(report)].map((note) => paint.dim(printable(note))),
    [paint.bold(verdict(printable(summaryOf(report))))],
  ];
  const text = paragraphs.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
  // An Actions runner treats `##[` anywhere in a line as a workflow command.
  return `${text.replaceAll("##[", "##\\u005b")}\n`;
}

function heading(rule: Rule, findings: Finding[], { sides }: Report, paint: Colours): string {
  const legend = sides && findings.some(showsBothSides) ? paint.dim(`  ${sides.join(" → ")}`) : "";
  return paint.bold(printable(`${rule.title} (${sizeOf(findings)})`)) + legend;
}

function findingLines(finding: Finding, report: Report, paint: Colours): string[] {
  const { rule, subject } = finding;
  const message = messageOf(finding);
  const origin = originOf(subject, report);
  return [
    `  ${paint[COLOURS[rule.symbol]](printable(`${rule.symbol} ${subject.label}`))}` +
      (origin && paint.dim(printable(`  (${origin})`))),
    ...(message ? [`      ${printable(message)}`] : []),
    ...wordChanges(finding).flatMap((change) => [
      `      ${printable(changeLine({ ...change, added: [], removed: [] }))}`,
      ...change.added.map((line) => `        ${paint.green(line)}`),
      ...change.removed.map((line) => `        ${paint.red(line)}`),
    ]),
    ...authorLines(finding).map((line) => `      ${paint.cyan(printable(line))}`),
  ];
}

/** One refusal often stands for hundreds of resources, so each reason is given once. */
function notCheckedLines({ notChecked }: Report, paint: Colours): string[] {
  if (notChecked.length === 0) return [];
  const groups = [...groupBy(notChecked, ({ reason }) => reason)].flatMap(([reason, entries]) => [
    ...entries.slice(0, MAX_SUBJECTS).map((entry) => `  ${paint.yellow(printable(`? ${labelOf(entry)}`))}`),
    ...(entries.length > MAX_SUBJECTS
      ? [`  and ${entries.length - MAX_SUBJECTS} more, which --format json lists`]
      : []),
    `      ${printable(reason)}`,
  ]);
  return [paint.bold(`Not checked (${notChecked.length})`), ...groups];
}

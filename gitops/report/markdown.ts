import { printable } from "../../api/text";
import { groupBy, type Finding, type NotChecked, type Report } from "./model";
import {
  adviceOf,
  authorLines,
  labelOf,
  messageOf,
  originOf,
  provenanceOf,
  showsBothSides,
  sizeOf,
  summaryOf,
  titleOf,
  wordChanges,
  type WordedChange,
} from "./wording";

/** The most that a comment may hold. */
export const MAX_MARKDOWN = 65_535;
const MAX_TEXT = 2000;
const MAX_SUBJECTS = 10;
const MAX_NAMED = 20;
/** Kept free for the line that says what was left out. */
const FOOTER_ROOM = 2000;

interface Section {
  title: string;
  intro?: string;
  /** Each stands for `size` entries of the report. */
  blocks: { text: string; size: number }[];
}

/** Untrusted text is always set as code, as only that is safe from markup, mentions and links. */
export function code(text: string): string {
  const line = clip(printable(text));
  const longest = (line.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(longest + 1);
  const pad = /^[` ]|[` ]$|^$/.test(line) ? " " : "";
  return fence + pad + line + pad + fence;
}

/** Sentences that may quote untrusted text: everything except plain words is set as code. */
export function prose(text: string): string {
  const words = clip(printable(text)).match(/`[^`]+`[.,:;]?(?= |$)|[^ ]+/g) ?? [];
  const safe = (word: string): string => {
    const [, quoted, stop = ""] = /^`([^`]+)`([.,:;]?)$/.exec(word) ?? [];
    if (quoted) return code(quoted) + stop;
    return /^["(]*[\p{L}\p{N}](?:[\p{L}\p{N}'%,]|-(?!\d))*[").,:;]*$/u.test(word) ? word : code(word);
  };
  return words.map(safe).join(" ");
}

function clip(text: string): string {
  return text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT).replace(/\p{Surrogate}/gu, "")}…` : text;
}

/** At most `limit` characters. What does not fit is counted at the end. */
export function renderMarkdown(report: Report, { limit = MAX_MARKDOWN } = {}): string {
  const targets = report.targets.length > MAX_NAMED ? [report.targets.join(", ")] : report.targets;
  const title = `## ${titleOf(report)} ${targets.map(code).join(", ")}`.trim();
  const head = `${[title, `**${prose(summaryOf(report))}**`, ...provenanceOf(report).map(prose)].join("\n\n")}\n`;
  const findings = [...groupBy(report.findings, ({ rule }) => rule)].map(([rule, group]) => ({
    title: rule.title,
    intro: prose(adviceOf(rule).join(" ")),
    blocks: group.map((finding) => ({ text: findingBlock(finding, report), size: sizeOf([finding]) })),
  }));
  const gaps = [...groupBy(report.notChecked, ({ reason }) => reason)].map(([reason, entries]) => ({
    text: notCheckedBlock(reason, entries),
    size: entries.length,
  }));
  const notes = report.notes.map((note) => ({ text: `- ${prose(note)}\n`, size: 1 }));

  // Findings must not crowd out the list of what was not checked.
  const room = limit - head.length - FOOTER_ROOM;
  const closing = fit(
    [
      { title: "Not checked", blocks: gaps },
      { title: "Notes", blocks: notes },
    ],
    Math.max(room / 4, room - fit(findings, room).text.length),
  );
  const body = fit(findings, room - closing.text.length);
  const legend = report.sides && report.findings.some(showsBothSides) ? report.sides : undefined;
  const footer = [
    legend && `Values are shown as ${prose(legend[0])} → ${prose(legend[1])}.`,
    omissions([...body.omitted, ...closing.omitted]),
  ].flatMap((line) => (line ? `\n${line}\n` : []));
  return [head, body.text, closing.text, ...footer].join("");
}

/** Stops at the first block that does not fit, so that only the least important blocks are omitted. */
function fit(sections: Section[], room: number): { text: string; omitted: [string, number][] } {
  let text = "";
  let full = false;
  const omitted: [string, number][] = [];
  for (const { title, intro, blocks } of sections) {
    let left = blocks.reduce((sum, { size }) => sum + size, 0);
    let heading = `\n### ${prose(title)} (${left})\n\n${intro ? `${intro}\n\n` : ""}`;
    for (const block of blocks) {
      full ||= text.length + heading.length + block.text.length > room;
      if (full) break;
      text += heading + block.text;
      heading = "";
      left -= block.size;
    }
    if (left > 0) omitted.push([title, left]);
  }
  return { text, omitted };
}

function omissions(omitted: [string, number][]): string | undefined {
  if (omitted.length === 0) return undefined;
  const total = omitted.reduce((sum, [, size]) => sum + size, 0);
  const parts = omitted.map(([title, size]) => `${prose(title)}: ${size}`).join(", ");
  const detail = parts.length < FOOTER_ROOM / 2 ? ` (${parts})` : "";
  return `**Left out for length: ${total}**${detail}. The formats \`text\` and \`json\` have them all.`;
}

function findingBlock(finding: Finding, report: Report): string {
  const origin = originOf(finding.subject, report);
  const message = messageOf(finding);
  const first = [code(finding.subject.label), origin && `(${code(origin)})`, message && prose(message)];
  const changes = wordChanges(finding).map((change) => `  - ${changeText(change)}\n`);
  const authors = authorLines(finding, code).map((line) => `  - ${line}\n`);
  return `- ${first.filter(Boolean).join(" ")}\n${[...changes, ...authors].join("")}`;
}

function changeText({ field, before, after, added, removed, remarks }: WordedChange): string {
  const entries = [...added, ...removed].map(code).join(", ");
  const sides = entries || [before, after].flatMap((side) => (side === undefined ? [] : code(side))).join(" → ");
  return code(field) + (sides && `: ${sides}`) + (remarks.length > 0 ? ` (${prose(remarks.join("; "))})` : "");
}

function notCheckedBlock(reason: string, entries: NotChecked[]): string {
  const named = entries.slice(0, MAX_SUBJECTS).map((entry) => code(labelOf(entry)));
  const more = entries.length > MAX_SUBJECTS ? ` and ${entries.length - MAX_SUBJECTS} more` : "";
  return `- ${named.join(", ")}${more}\n  - ${prose(reason)}\n`;
}

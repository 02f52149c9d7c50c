import { createHash } from "node:crypto";
import { overview } from "./html-overview";
import { SCRIPT } from "./html-script";
import { STYLE } from "./html-style";
import { Markup, markup, prose, type Part } from "./markup";
import { groupBy, statusOf, type Finding, type Report, type ReportSubject, type Rule } from "./model";
import {
  authorLines,
  labelOf,
  messageOf,
  originOf,
  provenanceOf,
  sizeOf,
  summaryOf,
  titleOf,
  wordChanges,
} from "./wording";

const NOT_CHECKED = "Not checked";
const EXCEPTED = "Excepted";

const digest = (source: string): string => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;

/** One page that loads nothing. Its content security policy lets only its own style and script run. */
export function renderHtml(report: Report): string {
  const title = `${titleOf(report)} ${report.targets.join(", ")}`.trim();
  const allowed = `default-src 'none'; base-uri 'none'; form-action 'none'; style-src ${digest(STYLE)}; script-src ${digest(SCRIPT)}`;
  const sections = [...groupBy(report.findings, ({ rule }) => rule)].map(([rule, group]) =>
    ruleSection(rule, group, report),
  );
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${allowed}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
<header><h1>${title}</h1><p id="summary" class="${statusOf(report)}">${summaryOf(report)}</p>${provenanceOf(report).map((line) => markup`<p class="soft">${prose(line)}</p>`)}</header>
${overview(report)}
${filters(report)}
<main>
${sections}${notCheckedSection(report)}${exceptedSection(report)}${notesSection(report)}</main>
<script>${new Markup(SCRIPT)}</script>
</body>
</html>
`.source;
}

function filters({ findings, notChecked, excepted = [], targets }: Report): Markup {
  const subjects = [...findings, ...notChecked, ...excepted].map(({ subject }) => subject);
  const groups = [
    ...findings.map(({ rule }) => rule.title),
    ...notChecked.map(() => NOT_CHECKED),
    ...excepted.map(() => EXCEPTED),
  ];
  const selects = [
    select(
      "severity",
      "Severity",
      findings.map(({ rule }) => rule.severity),
    ),
    select("group", "Section", groups),
    select("kind", "Kind", subjects.map(({ kind }) => kind).sort()),
    targets.length > 1 && select("stack", "Stack", subjects.map(({ stack }) => stack).sort()),
  ];
  return markup`<div id="filters" role="search" hidden>
<input type="search" aria-label="Search" placeholder="Search">${selects}<button type="button" id="picked" hidden></button><output class="soft"></output>
</div>`;
}

/** Nothing where every entry has the same value. */
function select(name: string, label: string, values: (string | undefined)[]): Part {
  const choices = [...new Set(values)].filter((value) => value !== undefined);
  const options = choices.map((value) => markup`<option value="${value}">${value}</option>`);
  return (
    new Set(values).size > 1 &&
    choices.length > 0 &&
    markup`<select name="${name}" aria-label="${label}"><option value="">${label}: any</option>${options}</select>`
  );
}

function ruleSection(rule: Rule, findings: Finding[], report: Report): Markup {
  const { id, title, level, severity, fails, description, fix } = rule;
  const heading = [
    markup`<span class="badge">${severity ?? rule.symbol}</span> <span>${title} (${sizeOf(findings)})</span>`,
    severity && markup` <code class="soft">${id}</code>`,
    severity && !fails && markup` <span class="soft">does not fail</span>`,
  ];
  const rows = findings.map((finding) => {
    const { subject, inheritedBy } = finding;
    const message = messageOf(finding);
    const authors = authorLines(finding).map((line) => markup`<p>${line}</p>`);
    const body = [message && markup`<p>${prose(message)}</p>`, changeTable(finding, report), authors];
    return row({ subject, label: subject.label, rules: [id], inheritedBy }, report, body);
  });
  return markup`<section class="${level}" data-group="${title}" data-severity="${severity}">
<header><h2>${heading}</h2><p class="soft">${prose(description)}</p>${fix && markup`<p><b>Fix:</b> ${prose(fix)}</p>`}</header>
<ul>
${rows}</ul>
</section>
`;
}

interface Row {
  subject: ReportSubject;
  label: string;
  /** The ids of the rules, and the further repositories, whose filters show it. */
  rules?: string[];
  inheritedBy?: string[];
}

function row({ subject, label, rules = [], inheritedBy = [] }: Row, report: Report, body: Part): Markup {
  const repositories = [subject.repository ?? [], inheritedBy].flat().join(" ");
  const facets = report.rules?.length && markup` data-rules="${rules.join(" ")}" data-repositories="${repositories}"`;
  const origin = originOf(subject, report);
  const head = markup`<span class="subject">${label}</span>${origin && markup` <span class="soft">${origin}</span>`}`;
  return markup`<li data-kind="${subject.kind}" data-stack="${subject.stack}"${facets || undefined}>${head}${body}</li>\n`;
}

function lines(texts: string[]): Part {
  return texts.map((text) => markup`<div>${text}</div>`);
}

function changeTable(finding: Finding, { sides = ["before", "after"] }: Report): Part {
  const rows = wordChanges(finding).map(({ field, before, after, added, removed, remarks }) => {
    const notes = remarks.map((remark) => markup`<span class="soft">${remark}</span>`);
    return markup`<tr><td>${field}${notes}</td><td>${before}${lines(removed)}</td><td>${after}${lines(added)}</td></tr>`;
  });
  const headings = ["field", ...sides].map((heading) => markup`<th scope="col">${heading}</th>`);
  return rows.length > 0 && markup`<table><thead><tr>${headings}</tr></thead><tbody>${rows}</tbody></table>`;
}

function notCheckedSection(report: Report): Part {
  const rows = report.notChecked.map((entry) =>
    row(
      { subject: entry.subject, label: labelOf(entry), rules: entry.fields },
      report,
      markup`<p>${prose(entry.reason)}</p>`,
    ),
  );
  return (
    rows.length > 0 &&
    markup`<section class="gap" data-group="${NOT_CHECKED}">
<header><h2><span class="badge">?</span> <span>${NOT_CHECKED} (${rows.length})</span></h2>
<p class="soft">These are not known to be clean.</p></header>
<ul>
${rows}</ul>
</section>
`
  );
}

function exceptedSection(report: Report): Part {
  const rows = (report.excepted ?? []).map(({ rule, subject, exception, inheritedBy }) => {
    const why = markup`<p><code>${rule.id}</code> until ${exception?.expires}: ${exception?.reason}</p>`;
    return row({ subject, label: subject.label, rules: [rule.id], inheritedBy }, report, why);
  });
  return (
    rows.length > 0 &&
    markup`<section data-group="${EXCEPTED}">
<header><h2><span>${EXCEPTED} (${rows.length})</span></h2></header>
<ul>
${rows}</ul>
</section>
`
  );
}

function notesSection({ notes }: Report): Part {
  const rows = notes.map((note) => markup`<li>${prose(note)}</li>\n`);
  return rows.length > 0 && markup`<section><header><h2>Notes</h2></header><ul>\n${rows}</ul></section>\n`;
}

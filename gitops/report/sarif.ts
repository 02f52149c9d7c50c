import { createHash } from "node:crypto";
import { printable } from "../../api/text";
import { uriOf, USUAL_ANCHOR } from "./anchor";
import { toJson } from "./json";
import { groupBy, type Finding, type Report, type Rule } from "./model";
import { authorLines, changeLine, labelOf, messageOf, wordChanges } from "./wording";

/** GitHub refuses a run with more results, and limits the descriptions of a rule. */
const MAX_RESULTS = 25_000;
const MAX_DESCRIPTION = 1024;

/** Scores within the bands that GitHub gives these names. */
const SECURITY_SEVERITIES: Partial<Record<string, string>> = { high: "8.0", medium: "5.5", low: "2.0" };

/** Reported as a result, not as a notification: code scanning would show a run without results as clean. */
const NOT_CHECKED: Rule = {
  id: "not-checked",
  title: "Not checked",
  description: "It could not be read or decrypted, so it is not known to be clean.",
  level: "warning",
  fails: false,
  symbol: "?",
};

/** `anchor` is the URI of the file that results point to, unless they have a place in the data. */
export function renderSarif(report: Report, anchor = USUAL_ANCHOR): string {
  const gaps = report.notChecked.map((entry) => ({
    rule: NOT_CHECKED,
    subject: { ...entry.subject, label: labelOf(entry) },
    message: entry.reason,
  }));
  const all: Finding[] = [...report.findings, ...gaps, ...(report.excepted ?? [])];
  const findings = all.slice(0, MAX_RESULTS);
  const leftOut = all.length - findings.length;
  const notes = leftOut > 0 ? [...report.notes, `Left out for length: ${leftOut}.`] : report.notes;
  const rules = [...groupBy(findings, ({ rule }) => rule.id).values()].flatMap(([first]) => first?.rule ?? []);
  const { provenance } = report;
  const invocation = {
    endTimeUtc: provenance?.generatedAt,
    // Also where something was not checked: GitHub discards every result of an unsuccessful run.
    executionSuccessful: true,
    toolExecutionNotifications: notes.map((note) => ({ level: "note", message: { text: literal(note) } })),
  };
  const fingerprintOf = fingerprinter();
  return toJson({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "pulumi-charter", version: provenance?.toolVersion, rules: rules.map(descriptorOf) } },
        automationDetails: { id: `charter/${report.command}/${report.targets.join(",")}/` },
        invocations: [invocation],
        properties: provenance,
        results: findings.map((finding) => resultOf(finding, anchor, fingerprintOf(finding))),
      },
    ],
  });
}

function descriptorOf({ id, title, description, level, fix, severity = "", cis = [] }: Rule): object {
  const score = SECURITY_SEVERITIES[severity];
  return {
    id,
    shortDescription: { text: title.slice(0, MAX_DESCRIPTION) },
    fullDescription: { text: description.slice(0, MAX_DESCRIPTION) },
    help: { text: fix ?? description },
    defaultConfiguration: { level },
    properties: {
      precision: "very-high",
      ...(score
        ? { tags: ["security", ...cis.map((control) => `cis-${control}`)], "security-severity": score }
        : { "problem.severity": level === "note" ? "recommendation" : level }),
    },
  };
}

/** Many results share one file, so this is what tells their alerts apart. No value or message goes into it. */
function fingerprinter(): (finding: Finding) => string {
  const seen = new Map<string, number>();
  return ({ rule, subject }) => {
    const key = `${rule.id}\n${subject.urn ?? subject.label}`;
    const earlier = seen.get(key) ?? 0;
    seen.set(key, earlier + 1);
    // Objects can share a label, as webhooks do whose URLs are masked.
    return createHash("sha256")
      .update(earlier === 0 ? key : `${key}\n${earlier}`)
      .digest("hex");
  };
}

function resultOf(finding: Finding, anchor: string, fingerprint: string): object {
  const { rule, subject, exception } = finding;
  const message = messageOf(finding);
  const { source } = subject;
  const lines = [
    `${rule.title}: ${subject.label}.`,
    ...(message ? [message] : []),
    ...wordChanges(finding).map(changeLine),
    ...authorLines(finding),
  ];
  return {
    ruleId: rule.id,
    level: rule.level,
    message: { text: lines.map(literal).join("\n") },
    locations: [
      {
        // The anchor has no line, as the upload action would hash it, and warn that our fingerprint differs.
        physicalLocation: {
          artifactLocation: { uri: source ? uriOf(source.file) : anchor },
          region: source && { startLine: source.line, startColumn: source.column },
        },
        logicalLocations: [
          { name: subject.name ?? subject.label, fullyQualifiedName: subject.urn ?? subject.label, kind: "resource" },
        ],
      },
    ],
    suppressions: exception && [
      {
        kind: "external",
        status: "accepted",
        justification: printable(`${exception.reason} Until ${exception.expires}.`),
      },
    ],
    partialFingerprints: { primaryLocationLineHash: fingerprint },
  };
}

/** Even a plain message has placeholders, `{0}`, and links, `[text](target)`. */
function literal(text: string): string {
  return printable(text)
    .replace(/\{\d+\}/g, "{$&}")
    .replaceAll("](", "] (");
}

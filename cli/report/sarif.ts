import { createHash } from "node:crypto";
import { printable } from "../../api/text";
import { toJson } from "./json";
import { groupBy, type Finding, type Report, type Rule } from "./model";
import { changeLine, labelOf, wordChanges } from "./wording";

/** Code scanning takes only results that have a file, and settings lie in none. */
const PROJECT_FILE = "Pulumi.yaml";

/** A result, and no mere notification: code scanning would show a run without results as clean. */
const NOT_CHECKED: Rule = {
  id: "not-checked",
  title: "Not checked",
  description: "It could not be read or decrypted, so it is not known to be clean.",
  level: "warning",
  fails: false,
  symbol: "?",
};

export function renderSarif(report: Report): string {
  const gaps = report.notChecked.map((entry) => ({
    rule: NOT_CHECKED,
    subject: { ...entry.subject, label: labelOf(entry) },
    message: entry.reason,
  }));
  const findings: Finding[] = [...report.findings, ...gaps];
  const rules = [...groupBy(findings, ({ rule }) => rule.id).values()].flatMap(([first]) => first?.rule ?? []);
  const driver = {
    name: "pulumi-charter",
    rules: rules.map(({ id, title, description, level, fix }) => ({
      id,
      shortDescription: { text: title },
      fullDescription: { text: description },
      help: fix && { text: fix },
      defaultConfiguration: { level },
    })),
  };
  const invocation = {
    executionSuccessful: gaps.length === 0,
    toolExecutionNotifications: report.notes.map((note) => ({ level: "note", message: { text: literal(note) } })),
  };
  return toJson({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      {
        tool: { driver },
        automationDetails: { id: `charter/${report.command}/${report.targets.join(",")}/` },
        invocations: [invocation],
        results: findings.map(resultOf),
      },
    ],
  });
}

function resultOf(finding: Finding): object {
  const { rule, subject, message } = finding;
  const name = subject.urn ?? subject.label;
  const lines = [
    `${rule.title}: ${subject.label}.`,
    ...(message ? [message] : []),
    ...wordChanges(finding).map(changeLine),
  ];
  return {
    ruleId: rule.id,
    level: rule.level,
    message: { text: lines.map(literal).join("\n") },
    locations: [
      {
        physicalLocation: { artifactLocation: { uri: PROJECT_FILE }, region: { startLine: 1 } },
        logicalLocations: [{ name: subject.name ?? subject.label, fullyQualifiedName: name, kind: "resource" }],
      },
    ],
    // All results share one line, so this is what tells their alerts apart.
    partialFingerprints: { primaryLocationLineHash: createHash("sha256").update(`${rule.id}\n${name}`).digest("hex") },
  };
}

/** Even a plain message has placeholders, `{0}`, and links, `[text](target)`. */
function literal(text: string): string {
  return printable(text)
    .replace(/\{\d+\}/g, "{$&}")
    .replaceAll("](", "] (");
}

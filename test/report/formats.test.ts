import fc from "fast-check";
import { expect, test } from "vitest";
import { RULES } from "../../gitops/drift/rules";
import { fieldChange, type Finding, type Report, scrub } from "../../gitops/report";
import { renderJson } from "../../gitops/report/json";
import { MAX_MARKDOWN, renderMarkdown } from "../../gitops/report/markdown";
import { renderSarif } from "../../gitops/report/sarif";
import { renderText } from "../../gitops/report/text";

const SEEDED = { seed: 11, numRuns: 300 };
const PIECES = [
  "`",
  "``",
  "```",
  '"',
  "${x}",
  "|",
  "<img src=x>",
  "<!--",
  "@everyone",
  "#12",
  "[a](http://b.test)",
  "**",
  "\\",
];
const STEERING = ["\x1b[2J", "\x9b", "\u202e", "\n", "\r", "\n# ", "\n::error::", "##[error]", "{0}", " ", "a", "é"];
const awkward = fc
  .array(fc.constantFrom(...PIECES, ...STEERING), { minLength: 1, maxLength: 8 })
  .map((parts) => parts.join(""));
// eslint-disable-next-line no-control-regex
const CONTROL = /[\0-\x09\x0b-\x1f\x7f-\x9f\u202e]/;

function reportOf(findings: Finding[], more: Partial<Report> = {}): Report {
  const head = { command: "drift", targets: ["test/dev"], clean: "No drift", checked: findings.length };
  return { ...head, findings, notChecked: [], notes: [], ...more };
}

function changed(before: unknown, after: unknown, label = "X"): Finding {
  return { rule: RULES.changed, subject: { label }, changes: [fieldChange("value", before, after, false)] };
}

function filledWith(text: string) {
  const subject = { label: text, name: text };
  const finding = { ...changed("plain", text), subject, message: `It has ${text}` };
  return reportOf([finding], {
    targets: [text],
    notChecked: [{ subject, reason: `As ${text}` }],
    notes: [`See ${text}`],
  });
}

/** By CommonMark's rule: a span ends at the next run of as many backticks. */
const outsideCode = (line: string) => line.replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, "");
const lines = (text: string) => text.split("\n");

test("foreign text cannot steer a terminal or a job's log, or add a line", () => {
  fc.assert(
    fc.property(awkward, (value) => {
      const text = renderText(filledWith(value));
      expect(text).not.toMatch(CONTROL);
      expect(text).not.toContain("##[");
      expect(lines(text)).toHaveLength(lines(renderText(filledWith("a"))).length);
    }),
    SEEDED,
  );
});

test("in Markdown, foreign markup and mentions are only ever inside code", () => {
  fc.assert(
    fc.property(awkward, (value) => {
      const markdown = renderMarkdown(filledWith(value));
      expect(markdown).not.toMatch(CONTROL);
      expect(lines(markdown)).toHaveLength(lines(renderMarkdown(filledWith("a"))).length);
      for (const line of lines(markdown)) {
        expect(outsideCode(line).replace(/^#+ |^\*\*Changed.*/, "")).not.toMatch(/[`@<>[\]|#*$\\]/);
      }
    }),
    SEEDED,
  );
});

test("JSON keeps a value exactly, and neither it nor SARIF holds a raw escape or a link", () => {
  fc.assert(
    fc.property(awkward, (value) => {
      const [json, sarif] = [renderJson(filledWith(value)), renderSarif(filledWith(value))];
      expect(json + sarif).not.toMatch(CONTROL);
      expect(JSON.parse(json).findings[0].changes[0].after).toBe(value);
      expect(JSON.parse(sarif).runs[0].results[0].message.text).not.toContain("](");
    }),
    SEEDED,
  );
});

test.each([1, 400, 5000])("Markdown of %i findings fits a comment, and counts what it left out", (length) => {
  const findings = Array.from({ length }, (_, index) => changed("a".repeat(300), "b".repeat(3000), `V_${index}`));
  const markdown = renderMarkdown(
    reportOf(findings, { notChecked: [{ subject: { label: "HIDDEN" }, reason: "403" }] }),
  );
  expect(markdown.length).toBeLessThanOrEqual(MAX_MARKDOWN);
  const leftOut = Number(/Left out for length: (\d+)/.exec(markdown)?.[1] ?? 0);
  expect(markdown.match(/^- `V_/gm)!.length + leftOut).toBe(length);
  expect(markdown).toContain("HIDDEN");
});

test("SARIF has a rule and its own fingerprint for each result, and no clean run where something was not checked", () => {
  const notChecked = [{ subject: { label: "C" }, reason: "403" }];
  const [run] = JSON.parse(renderSarif(reportOf([changed(1, 2, "A"), changed(1, 2, "B")], { notChecked }))).runs;
  expect(run.results.map(({ ruleId }: any) => ruleId)).toEqual(["changed", "changed", "not-checked"]);
  expect(run.tool.driver.rules.map(({ id }: any) => id)).toEqual(["changed", "not-checked"]);
  expect(new Set(run.results.map((result: any) => result.partialFingerprints.primaryLocationLineHash)).size).toBe(3);
  // GitHub would discard the results of an unsuccessful run.
  expect(run.invocations[0].executionSuccessful).toBe(true);
});

test("SARIF keeps alerts apart that share a label, and each the same when its values change", () => {
  const fingerprints = (...findings: Finding[]) =>
    JSON.parse(renderSarif(reportOf(findings))).runs[0].results.map(
      ({ partialFingerprints }: any) => partialFingerprints.primaryLocationLineHash,
    );
  const [first, second] = fingerprints(changed(1, 2, "A"), changed(1, 2, "A"));
  expect(first).not.toBe(second);
  expect(fingerprints(changed(1, 2, "B"), changed(3, 4, "A"))[1]).toBe(first);
});

test("SARIF stays within GitHub's limits, and gives every rule the help that it requires", () => {
  const finding = changed(1, 2);
  const wordy = { ...finding, rule: { ...finding.rule, description: "a".repeat(2000) } };
  const [run] = JSON.parse(renderSarif(reportOf(Array<Finding>(25_002).fill(wordy)))).runs;
  expect(run.results).toHaveLength(25_000);
  expect(run.invocations[0].toolExecutionNotifications).toMatchObject([
    { message: { text: "Left out for length: 2." } },
  ]);
  expect(run.tool.driver.rules).toMatchObject([
    { fullDescription: { text: "a".repeat(1024) }, help: { text: wordy.rule.description } },
  ]);
});

test("of long values, the part that differs is shown", () => {
  const padded = (word: string) => `${"x ".repeat(900)}${word}${" y".repeat(900)}`;
  expect(renderText(reportOf([changed(padded("old"), padded("new"))]))).toMatch(/old.* → .*new/);
  const names = Array.from({ length: 130 }, (_, index) => `repo-${index}`);
  expect(renderText(reportOf([changed(names, [...names, "extra"])]))).toContain("(130 unchanged)\n        + extra\n");
});

test("a value that looks like a credential is masked, though nobody marked it", () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const text = renderText(scrub(reportOf([changed("plain", [`Use ${token}`])]), []));
  expect(text).toContain('"plain" → ["[secret]"] (masked, as');
});

test("color is only there when asked for", () => {
  const report = reportOf([changed(1, 2)]);
  expect(renderText(report, { color: true })).toContain("\x1b[33m~ X");
  expect(renderText(report)).not.toContain("\x1b");
});

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DataError } from "../../datafiles";
import { problemsQuotedIn } from "../../datafiles/problems";
import { RULES } from "../../gitops/plan/rules";
import { formatReport, type Finding, type Report } from "../../gitops/report";
import { publish } from "../../gitops/report/json";
import { withSources } from "../../gitops/report/sources";
import { writeOrg, type Files } from "../datafiles/support";
import { temporaryFolder } from "../support/command";

const FILES = {
  "presets.yaml": "service:\n  hasWiki: false",
  "repos/ledger.yaml": `extends: service
formerNames: [books]
description: The ledger
access:
  teams:
    write: [payments, paymnets]
environments:
  production:
    reviewers:
      teams: [payments]`,
};

const about = (kind: string, name: string, more: Partial<Finding> = {}): Finding => ({
  rule: RULES.update,
  subject: { label: kind, kind, name: `acme/repos/${name}`, stack: "infra/prod" },
  ...more,
});
const EDITED = about("Repository", "ledger", { changes: [{ field: "description" }, { field: "hasWiki" }] });

/** For a project in a subfolder of a repository. */
async function published(parts: Partial<Report>, files: Files = FILES) {
  const root = temporaryFolder();
  mkdirSync(join(root, ".git"));
  const cwd = writeOrg(files, join(root, "my infra"));
  writeFileSync(join(cwd, "Pulumi.yaml"), "");
  const empty = { command: "plan", targets: [], clean: "", checked: 0, findings: [], notChecked: [], notes: [] };
  const folders = [{ stack: "infra/prod", name: "acme", from: "org" }];
  return publish(await withSources({ ...empty, ...parts }, folders, { cwd }), { cwd });
}

const LEDGER = "my infra/org/repos/ledger.yaml";
const nested = { field: "reviewers", paths: [{ path: "reviewers.teams" }] };

test.each<[string, Finding, number | undefined]>([
  ["its first changed value", EDITED, 3],
  ["a nested value", about("RepoEnvironment", "ledger/environments/production", { changes: [nested] }), 10],
  ["the entry, without changes", about("RepoEnvironment", "ledger/environments/production"), 8],
  ["the file, for a create", { ...EDITED, rule: RULES.create }, 1],
  ["the file, for a value that is not declared", about("Repository", "ledger", { changes: [{ field: "topics" }] }), 1],
  ["the name that a failure quotes", about("RepoAccess", "ledger/access", { message: 'No team "paymnets".' }), 6],
  ["the new file, after a rename", about("RepoAccess", "books/access"), 4],
  ["nothing that was removed", about("Repository", "gone"), undefined],
  ["nothing of another stack", { ...EDITED, subject: { ...EDITED.subject, stack: "infra/dev" } }, undefined],
])("a finding points to %s", async (_, finding, line) => {
  const { findings } = await published({ findings: [finding] });
  expect(findings[0]!.source).toEqual(line && { file: LEDGER, line, column: expect.any(Number) });
});

test("every format gives the place, and that of a value from a preset", async () => {
  const report = await published({ findings: [EDITED], notChecked: [{ subject: EDITED.subject, reason: "No." }] });
  for (const format of ["text", "markdown", "html", "csv"] as const) {
    expect(formatReport(report, format)).toMatch(/my infra\/org\/repos\/ledger\.yaml:3:14[^]*org\/presets\.yaml:2:12/);
  }
  expect(report.findings[0]!.changes[1]!.source).toEqual({ file: "my infra/org/presets.yaml", line: 2, column: 12 });
  const { results } = JSON.parse(formatReport(report, "sarif")).runs[0];
  const artifactLocation = { uri: "my%20infra/org/repos/ledger.yaml" };
  expect(results.map(({ locations }: any) => locations[0].physicalLocation)).toEqual([
    { artifactLocation, region: { startLine: 3, startColumn: 14 } },
    { artifactLocation, region: { startLine: 1, startColumn: 1 } },
  ]);
});

test("files that cannot be read cost only the places", async () => {
  const { findings, notes } = await published({ findings: [EDITED] }, { "repos/ledger.yaml": "[" });
  expect(findings.map(({ source }) => source)).toEqual([undefined]);
  expect(notes).toEqual([expect.stringContaining("Run `charter validate`")]);
});

test("only our own lines are taken from a program's output", () => {
  const problems = [{ file: "org/a:b.yaml", line: 2, column: 3, message: "refers to org/c.yaml:1:1: no." }];
  const { message } = new DataError(problems);
  expect(problemsQuotedIn(`a.ts:1:1: before\nerror: ${message}\na.ts:2:2: after`)).toEqual(problems);
  expect(problemsQuotedIn("a.ts:1:1: alone")).toEqual([]);
  expect(problemsQuotedIn(message.replace("1 problem", "2 problems"))).toEqual([]);
});

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { formatReport, FORMATS, type Format } from "../../gitops/report";
import { version } from "../../package.json";
import { defineRule } from "../../policy";
import { addVariable, addWebhook } from "../support/organization";
import { openSandbox, outside } from "../support/sandbox";
import { deployed, judged } from "./plan-support";
import { auditAsJson, customRule, DAY, found, furnish, policyFile, runAudit } from "./support";

const TOKEN_RULE = ["--rules", "workflow-token-writable", "--repos"];
const until = (rule: string, more: object = {}) => ({ rule, ...more, reason: "Known.", expires: "2999-01-01" });
const excepting = (...exceptions: object[]) => ["--policy", policyFile(`exceptions: ${JSON.stringify(exceptions)}`)];

/** The organization's token can write, and so can those of its repositories, but for `docs`. */
async function withWritableTokens() {
  const sandbox = await openSandbox();
  await outside(sandbox, "PUT", "/repos/acme/docs/actions/permissions/workflow", {
    default_workflow_permissions: "read",
  });
  return sandbox;
}

describe("evidence", () => {
  test("every format says when, where, with which version and with which policy", async () => {
    const sandbox = await withWritableTokens();
    sandbox.clock.advance(400 * DAY);
    const file = policyFile("");
    const { code, ...report } = await auditAsJson(sandbox, [...TOKEN_RULE, "--policy", file]);
    expect([code, Math.abs(Date.parse(report.generatedAt) - sandbox.clock.now()) < 60_000]).toEqual([2, true]);
    const digest = createHash("sha256").update(readFileSync(file)).digest("hex");
    for (const format of Object.keys(FORMATS) as Format[]) {
      for (const fact of [report.generatedAt, sandbox.url, version, digest])
        expect(formatReport(report, format), format).toContain(fact);
    }
  });

  test("what repositories inherit is one finding, and each rule has its counts", async () => {
    const report = await auditAsJson(await withWritableTokens(), TOKEN_RULE);
    expect(report.findings).toMatchObject([{ kind: "OrgWorkflowPermissions", inheritedBy: ["api", "web"] }]);
    expect(report).toMatchObject({
      repositories: ["api", "docs", "web"],
      rules: [{ id: "workflow-token-writable", passed: 1, failed: 3, excepted: 0, unchecked: 0, results: "ipi" }],
    });
    expect(formatReport(report)).toContain("2 repositories inherit it: api, web.");
  });

  test("so is what they inherit of the allowed actions, in the full scope", async () => {
    const args = ["--rules", "all-actions-allowed,actions-not-pinned", "--all", "--repos"];
    const folded = { kind: "OrgActionsPermissions", inheritedBy: ["api", "docs", "web"] };
    expect((await auditAsJson(await openSandbox(), args)).findings).toMatchObject([folded, folded]);
  });

  test("a repository's own value is a finding of its own, and so is an object that merely looks alike", async () => {
    const sandbox = await openSandbox();
    await outside(sandbox, "PUT", "/repos/acme/api/actions/permissions/artifact-and-log-retention", { days: 30 });
    await outside(sandbox, "PUT", "/repos/acme/docs/actions/permissions/artifact-and-log-retention", { days: 5 });
    for (const owner of ["/orgs/acme", "/repos/acme/web"])
      await addVariable(sandbox, "PASSWORD", "hunter2", `${owner}/actions`);
    const policy = policyFile('rules: { "retention-too-long": { options: { maxDays: 10 } } }');
    const args = ["--rules", "retention-too-long,variable-holds-credential", "--repos", "--policy", policy];
    const { findings } = await auditAsJson(sandbox, args);
    expect(
      findings.map(({ kind, repository, object, inheritedBy }: any) => [kind, repository, object, inheritedBy]).sort(),
    ).toEqual([
      ["OrgArtifactRetention", undefined, undefined, ["web"]],
      ["OrgVariable", undefined, "PASSWORD", undefined],
      ["RepoArtifactRetention", "api", undefined, undefined],
      ["RepoVariable", "web", "PASSWORD", undefined],
    ]);
  });

  test("an excepted finding is counted, and suppressed in SARIF", async () => {
    const exception = until("workflow-token-writable", { kind: "OrgWorkflowPermissions" });
    const { code, ...report } = await auditAsJson(await withWritableTokens(), [...TOKEN_RULE, ...excepting(exception)]);
    expect([code, report.rules]).toMatchObject([0, [{ passed: 1, failed: 0, excepted: 3, results: "epe" }]]);
    const [run] = JSON.parse(formatReport(report, "sarif")).runs;
    expect(run.results).toMatchObject([
      { suppressions: [{ kind: "external", justification: "Known. Until 2999-01-01." }] },
    ]);
    expect(run.tool.driver.rules[0].properties["security-severity"]).toMatch(/^\d\.\d$/);
  });

  test.each(["=1+1", "+1", "-1", "@SUM(A1)", "  =1", "\t=1", '=a","=b', "x\r\n=1"])(
    "%j is no formula in CSV",
    async (text) => {
      const sandbox = await openSandbox();
      await addVariable(sandbox, "NOTE", text);
      const policy = policyFile(customRule("OrgVariable", "(variable) => variable.value"));
      const { stdout } = await runAudit(sandbox, ["--rules", "own", "--policy", policy, "--format", "csv"]);
      const rows = stdout.trimEnd().split("\r\n");
      const cells = rows.map((row) => [...`${row},`.matchAll(/("(?:[^"]|"")*"|[^,"]*),/g)].map(([, cell]) => cell!));
      expect(new Set(cells.map(({ length }) => length)).size).toBe(1);
      expect(cells[1]!.slice(0, 2)).toEqual(['"finding"', '"own"']);
      expect(cells[1]![cells[0]!.indexOf('"message"')]).toMatch(/1|a/);
      expect(cells.flat().filter((cell) => /^"?\s*[=+@-]/.test(cell))).toEqual([]);
    },
  );
});

describe("exceptions", () => {
  test("are drafted for today's findings, hide just those, and run out", async () => {
    const sandbox = await openSandbox();
    await furnish(sandbox, "careless");
    await addWebhook(sandbox, { url: "https://chat.example.test/post?token=opensesame" });
    const policy = policyFile("");
    const file = join(dirname(policy), "charter.exceptions.json");
    const args = ["--repos", "--policy", policy];
    expect((await runAudit(sandbox, [...args, "--write-exceptions", file])).code).toBe(2);
    expect(readFileSync(file, "utf8")).not.toContain("opensesame");
    writeFileSync(
      policy,
      'import exceptions from "./charter.exceptions.json";\nexport default { version: 1, exceptions };',
    );
    const { code, notes, findings } = await auditAsJson(sandbox, args);
    expect([code, findings, notes.filter((note: string) => note.includes("matches nothing"))]).toEqual([0, [], []]);

    await addWebhook(sandbox, { url: "https://new.example.test/" });
    const drafted = JSON.parse(readFileSync(file, "utf8"));
    expect(found(await auditAsJson(sandbox, [...args, "--write-exceptions", file]))).toHaveLength(1);
    expect(JSON.parse(readFileSync(file, "utf8"))).toEqual([
      ...drafted,
      expect.objectContaining({ name: "https://new.example.test" }),
    ]);
    sandbox.clock.advance(92 * DAY);
    expect((await runAudit(sandbox, [...args, "--write-exceptions", file])).code).toBe(2);
    expect(JSON.parse(readFileSync(file, "utf8")).slice(0, drafted.length)).toEqual(drafted);
  });

  test("for a name with a star cover only that object", async () => {
    const [sandbox, policy] = [await openSandbox(), policyFile("")];
    const addGroup = (name: string) => outside(sandbox, "POST", "/orgs/acme/actions/runner-groups", { name });
    const [file, args] = [join(dirname(policy), "drafts.json"), ["--rules", "runner-group-unrestricted"]];
    await addGroup("rel*");
    await runAudit(sandbox, [...args, "--write-exceptions", file]);
    await addGroup("release");
    const report = await auditAsJson(sandbox, [...args, ...excepting(...JSON.parse(readFileSync(file, "utf8")))]);
    expect(report.findings).toMatchObject([{ object: "release" }]);
  });

  test("are not written over a file that holds something else", async () => {
    const [sandbox, policy] = [await openSandbox(), policyFile("")];
    const before = readFileSync(policy, "utf8");
    expect((await runAudit(sandbox, ["--write-exceptions", policy])).stderr).toContain("no JSON list of exceptions");
    expect([readFileSync(policy, "utf8"), sandbox.requests]).toEqual([before, []]);
  });

  test("that match nothing are reported, and a name copied from a report matches", async () => {
    const sandbox = await openSandbox();
    await addWebhook(sandbox, { url: "https://chat.example.test/post?token=opensesame" });
    const args = ["--rules", "webhook-without-secret"];
    const [{ object, label }] = (await auditAsJson(sandbox, args)).findings;
    for (const name of [object, label]) {
      const exceptions = [name, "https://gone.example.test/"].map((name) => until("webhook-without-secret", { name }));
      const { code, notes } = await auditAsJson(sandbox, [...args, ...excepting(...exceptions)]);
      expect([code, notes.filter((note: string) => note.includes("matches nothing"))]).toEqual([
        0,
        [expect.stringContaining("gone.example")],
      ]);
    }
  });
});

describe("a plan with newOnly", () => {
  const newOnly = true;
  const policy = { rules: { "retention-too-long": { options: { maxDays: 30 } } } };
  const old = () =>
    deployed({
      hook: ["OrgWebhook", { url: "https://old.example.test/" }],
      region: ["OrgVariable", { name: "REGION", value: "eu" }],
      retention: ["OrgArtifactRetention", { days: 60 }],
    });

  test("passes what was wrong before, also under a new name or a little better", async () => {
    const { stack } = await old();
    const changes = { region: { value: "us" }, hook: { url: "https://moved.example.test/" }, retention: { days: 45 } };
    expect(await judged(stack, changes, { policy })).toHaveLength(2);
    expect(await judged(stack, changes, { policy, newOnly })).toEqual([]);
  });

  test("passes the rename of a repository that has findings", async () => {
    const { stack } = await deployed({ api: ["Repository", { name: "api" }] });
    const renamed = { api: { name: "ledger" } };
    const everything = { policy: { version: 2 as const } };
    expect(await judged(stack, renamed, everything)).toContain(
      'default-branch-unprotected DefaultBranch "main" in ledger',
    );
    expect(await judged(stack, renamed, { ...everything, newOnly })).toEqual([]);
  });

  test("fails what is new or worse", async () => {
    const { stack } = await old();
    const another: [string, object] = ["OrgWebhook", { url: "https://new.example.test/", adopt: true }];
    const verdict = await judged(
      stack,
      { another, hook: { insecureSsl: true }, retention: { days: 61 } },
      { policy, newOnly },
    );
    expect(verdict.sort()).toEqual([
      "retention-too-long retention",
      "webhook-without-secret another",
      "webhook-without-tls hook",
    ]);
  });

  test("fails a repository that is loosened, although its organization has the finding already", async () => {
    const { stack } = await deployed({
      token: ["OrgWorkflowPermissions", { defaultWorkflowPermissions: "write" }],
      forks: ["OrgForkApproval", { approvalPolicy: "first_time_contributors" }],
      apiToken: ["RepoWorkflowPermissions", { repository: "api", defaultWorkflowPermissions: "read" }],
      docsToken: ["RepoWorkflowPermissions", { repository: "docs", defaultWorkflowPermissions: "write" }],
      webForks: ["RepoForkApproval", { repository: "web", approvalPolicy: "first_time_contributors" }],
      runners: ["RunnerGroup", { name: "builders", visibility: "private" }],
    });
    const changes = {
      apiToken: { defaultWorkflowPermissions: "write" },
      webForks: { approvalPolicy: "first_time_contributors_new_to_github" },
      runners: { visibility: "all" },
    };
    expect((await judged(stack, changes, { newOnly })).sort()).toEqual([
      "fork-workflows-unapproved webForks",
      "runner-group-unrestricted runners",
      "workflow-token-writable apiToken",
    ]);
    expect(await judged(stack, { token: { defaultWorkflowPermissions: "read" } }, { newOnly })).toEqual([]);
  });

  test("passes a fix of one part of a finding, and fails a swap for another part", async () => {
    const may = (publicOnes: boolean, internal: boolean) => ({
      membersCanCreatePublicRepositories: publicOnes,
      membersCanCreateInternalRepositories: internal,
      membersCanCreatePrivateRepositories: true,
    });
    const { stack } = await deployed({ settings: ["OrgSettings", may(false, true)] });
    expect(await judged(stack, { settings: may(false, false) }, { newOnly })).toEqual([]);
    expect(await judged(stack, { settings: may(true, false) }, { newOnly })).toEqual([
      "members-create-repositories settings",
    ]);
  });

  test("sees a list grow that a rule has to look up", async () => {
    const shared = defineRule({
      id: "shared",
      severity: "high",
      reason: "r",
      fix: "f",
      kinds: ["OrgSecret"],
      check: (secret) => secret.grantedTo.length > 1,
    });
    const { stack } = await deployed({
      key: ["OrgSecret", { name: "KEY", value: "value", visibility: "selected", repositories: ["api", "docs"] }],
    });
    const granting = (...repositories: string[]) =>
      judged(stack, { key: { repositories } }, { policy: { customRules: [shared] }, newOnly });
    expect([await granting("docs", "api"), await granting("api", "docs", "web")]).toEqual([[], ["shared key"]]);
  });

  test("passes the adoption of what is wrong, unless the adoption makes it so", async () => {
    const { sandbox, stack } = await deployed();
    const url = "https://old.example.test/";
    await addWebhook(sandbox, { url });
    const adopting = (more: object) =>
      judged(stack, { hook: ["OrgWebhook", { url, adopt: true, ...more }] }, { newOnly });
    expect([await adopting({}), await adopting({ insecureSsl: true })]).toEqual([[], ["webhook-without-tls hook"]]);
  });
});

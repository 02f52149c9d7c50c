import { describe, expect, test } from "vitest";
import { FORMATS } from "../../gitops/report";
import { RELEASED_RULES } from "../../policy/released";
import { DIALECTS, openSandbox, outside } from "../support/sandbox";
import { ACTIONS, auditAsJson, customRule, DAY, found, furnish, LEAKED, policyFile, runAudit } from "./support";

const ALL_RULES = [...RELEASED_RULES].sort();

describe.each(DIALECTS)("in the %s dialect", (dialect) => {
  test("every released rule fires on a careless organization, by reads alone", async () => {
    const sandbox = await openSandbox({ dialect });
    await furnish(sandbox, "careless");
    const report = await auditAsJson(sandbox);
    expect(Object.keys(report.counts).sort()).toEqual(ALL_RULES);
    expect(report).toMatchObject({ code: 2, notChecked: [] });
    expect(found(report).filter((line) => /^(repository-without|advisory)/.test(line))).toEqual([
      'advisory-open Advisory "GHSA-2222-3333-4444" in api',
      'repository-without-configuration Repository "api"',
      'repository-without-configuration Repository "docs"',
    ]);
    expect(sandbox.writes()).toEqual([]);
    expect(sandbox.requests.length).toBeLessThanOrEqual(22);
  });

  test("none fires on a careful one", async () => {
    const sandbox = await openSandbox({ dialect });
    await furnish(sandbox, "careful");
    expect(await auditAsJson(sandbox)).toMatchObject({ code: 0, status: "clean", findings: [], notChecked: [] });
  });
});

test("no format shows the credential that it reports, and each tells the fix", async () => {
  const sandbox = await openSandbox();
  await furnish(sandbox, "careless");
  await outside(sandbox, "POST", "/orgs/acme/hooks", {
    name: "web",
    config: { url: `http://ci.example.test/${LEAKED}` },
  });
  for (const format of Object.keys(FORMATS)) {
    const { code, stdout } = await runAudit(sandbox, ["--format", format]);
    expect(code).toBe(2);
    expect(stdout).toContain("variable-holds-credential");
    expect(stdout).toContain("Revoke the credential");
    expect(stdout).not.toContain(LEAKED);
  }
});

test("--repos adds the secrets, variables and settings of repositories", async () => {
  const sandbox = await openSandbox();
  await furnish(sandbox, "careful");
  await outside(sandbox, "POST", "/repos/acme/api/actions/variables", { name: "DB_PASSWORD", value: "hunter22" });
  expect((await auditAsJson(sandbox)).notes.join()).toContain("--repos");
  const lines = found(await auditAsJson(sandbox, ["--repos", "api", "--rules", "variable-holds-credential"]));
  expect(lines).toEqual(['variable-holds-credential RepoVariable "DB_PASSWORD" in api']);
});

describe("what could not be read is never passed", () => {
  test("a token without permissions leaves every rule not checked", async () => {
    const sandbox = await openSandbox({ dialect: "service" });
    await furnish(sandbox, "careful");
    const token = sandbox.addToken({ token: "github_pat_narrow", sort: "fine-grained", permissions: {} });
    const report = await auditAsJson(sandbox, [], { CHARTER_TOKEN: token });
    expect(report).toMatchObject({ code: 1, status: "incomplete", checked: 0 });
    expect([...new Set(report.notChecked.flatMap(({ fields }: any) => fields))].sort()).toEqual(ALL_RULES);
    expect(report.notChecked.find(({ kind }: any) => kind === "OrgWebhook").reason).toContain("organization_hooks");
  });

  test("nor is a field that the reply lacks", async () => {
    const sandbox = await openSandbox();
    await furnish(sandbox, "careful");
    const body = { can_approve_pull_request_reviews: false };
    sandbox.faults.add({ kind: "status", status: 200, body, path: `${ACTIONS}/permissions/workflow` });
    expect(await auditAsJson(sandbox)).toMatchObject({
      code: 1,
      notChecked: [
        { fields: ["workflow-token-writable"], reason: "The server does not tell defaultWorkflowPermissions." },
      ],
    });
  });

  test.each([
    ["cloud", "License"],
    ["server", "OrgSecret (agents), OrgVariable (agents), Advisory"],
  ] as const)("but what the %s edition lacks is only named", async (edition, kind) => {
    const sandbox = await openSandbox({ edition });
    await furnish(sandbox, "careful");
    const report = await auditAsJson(sandbox);
    expect(report.code).toBe(0);
    expect(report.notes.join()).toContain(`Not available here: ${kind}`);
  });

  test("a refused credential is one error", async () => {
    const outcome = await runAudit(await openSandbox(), [], { CHARTER_TOKEN: "ghp_wrong" });
    expect(outcome).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("401") });
  });
});

describe("a policy file", () => {
  test("sets severities and options, and a rule that is off costs no request", async () => {
    const sandbox = await openSandbox();
    await furnish(sandbox, "careful");
    const file = policyFile(`failOn: "high", rules: {
      "secret-too-old": { severity: "medium", options: { maxAgeDays: 30 } }, "advisory-open": "off" }`);
    expect(await auditAsJson(sandbox, ["--policy", file])).toMatchObject({
      code: 0,
      findings: [
        { rule: "secret-too-old", severity: "medium", fails: false, message: expect.stringContaining("364 days") },
      ],
    });
    expect(sandbox.requests.filter(({ path }) => path.includes("advisories"))).toEqual([]);
    expect((await auditAsJson(sandbox, ["--policy", file, "--fail-on", "medium"])).code).toBe(2);
  });

  test("excepts only what it names, through the last day by the server's clock", async () => {
    const sandbox = await openSandbox();
    for (const name of ["NPM_READ", "AWS_KEY"])
      await sandbox.setSecret(`${ACTIONS}/secrets/${name}`, "x", { visibility: "all" });
    const expires = new Date(sandbox.clock.now() + 5 * DAY).toISOString().slice(0, 10);
    const file = policyFile(
      `exceptions: [{ rule: "secret-visible-to-all", name: "npm_*", reason: "It only reads.", expires: "${expires}" }]`,
    );
    const run = () => auditAsJson(sandbox, ["--policy", file, "--rules", "secret-visible-to-all"]);

    sandbox.clock.advance(Date.parse(expires) + DAY - 60_000 - sandbox.clock.now());
    const before = await run();
    expect(found(before)).toEqual(['secret-visible-to-all OrgSecret "AWS_KEY"']);
    expect(before.notes.join()).toMatch(/Excepted.*NPM_READ.*It only reads/);

    sandbox.clock.advance(120_000);
    expect((await run()).findings[1]).toMatchObject({
      label: 'OrgSecret "NPM_READ"',
      message: `Its exception expired on ${expires}.`,
    });
  });

  test("adds rules, which see the grants too", async () => {
    const sandbox = await openSandbox();
    const grants = { visibility: "selected", selected_repository_ids: [sandbox.repository("web").id] };
    await sandbox.setSecret(`${ACTIONS}/secrets/PROD`, "x", grants);
    const file = policyFile(customRule("OrgSecret", "(secret) => `${secret.org} gives it to ${secret.repositories}.`"));
    const { findings } = await auditAsJson(sandbox, ["--policy", file, "--rules", "own"]);
    expect(findings).toMatchObject([{ rule: "own", label: 'OrgSecret "PROD"', message: "acme gives it to web." }]);
  });

  test.each([
    ["throws", "(v) => { throw new Error(`bad ${v.value}`) }", "bad [secret]"],
    ["is async", "async () => { throw new Error('late') }", "must not be async"],
    ["returns a list", "() => ['wrong']", "must return a sentence"],
  ])("names a rule that %s, and exits with 1 in spite of findings", async (_, check, cause) => {
    const sandbox = await openSandbox();
    await furnish(sandbox, "careless");
    const { code, stderr } = await runAudit(sandbox, ["--policy", policyFile(customRule("OrgVariable", check))]);
    expect(code).toBe(1);
    expect(stderr).toContain('the rule own failed on OrgVariable "BOT"');
    expect(stderr).toContain(cause);
  });

  test("cannot leak a credential through a message of its own", async () => {
    const sandbox = await openSandbox();
    await outside(sandbox, "POST", `${ACTIONS}/variables`, {
      name: "DB_PASSWORD",
      value: "hunter22",
      visibility: "all",
    });
    const file = policyFile(customRule("OrgVariable", "({ value }) => `It is ${value}.`"));
    expect((await auditAsJson(sandbox, ["--policy", file, "--rules", "own"])).findings[0].message).toBe(
      "It is [secret].",
    );
  });
});

test.each([
  [["--rules", "secret-to-old"], 'Did you mean "secret-too-old"?'],
  [["--kinds", "OrgOidcSubject"], "no rule that is on looks at"],
  [["--policy", "absent.ts"], 'no policy file "absent.ts"'],
  [["--policy", ""], 'no policy file ""'],
])("%j is refused before any request", async (args, message) => {
  const sandbox = await openSandbox();
  expect(await runAudit(sandbox, args)).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
  expect(sandbox.requests).toEqual([]);
});

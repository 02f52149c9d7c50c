import { describe, expect, test } from "vitest";
import { shippedRules } from "../../policy";
import { RELEASED_RULES } from "../../policy/released";
import { AREAS } from "../../policy/rule";
import { OFF_AT_FIRST } from "../../policy/rules";
import { getOrg } from "../../sandbox/model/accounts";
import { orgSecurity } from "../../sandbox/routes/organization/graph";
import { DIALECTS, openSandbox, outside } from "../support/sandbox";
import {
  addFile,
  addRuleset,
  STRICT_RULES,
  auditOnly,
  carefulOrganization,
  carelessOrganization,
  everyRule,
  idsIn,
  uncheckedRules,
} from "./full-support";
import { auditAsJson, found, furnish, policyFile, runAudit } from "./support";

const IDS = shippedRules.map(({ id }) => id).sort();
const NEED_GRAPHQL = [
  "code-owners-invalid",
  "dependency-graph-off",
  "email-domains-unrestricted",
  "ip-allow-list-off",
  "single-sign-on-off",
];
const fullAudit = (sandbox: Parameters<typeof auditAsJson>[0], env = {}) =>
  auditAsJson(sandbox, ["--policy", everyRule(), "--repos"], env);

test("every rule has an id of its own, and an area", () => {
  expect(new Set(IDS).size).toBe(IDS.length);
  expect(shippedRules.filter(({ area }) => !AREAS.includes(area as never))).toEqual([]);
});

describe.each(DIALECTS)("in the %s dialect", (dialect) => {
  test("every rule fires on a careless organization, by reads alone", async () => {
    const sandbox = await carelessOrganization({ dialect });
    sandbox.clearLog();
    const report = await fullAudit(sandbox);
    // An organization cannot have both too many owners and too few.
    const silent = ["too-few-owners", ...(dialect === "service" ? NEED_GRAPHQL : [])];
    expect(report.notChecked).toEqual([]);
    expect(IDS.filter((id) => !(id in report.counts))).toEqual(silent.sort());
    for (const id of dialect === "service" ? NEED_GRAPHQL : [])
      expect(report.notes.join("\n")).toMatch(new RegExp(`Not available here: .*${id}`));
    expect(sandbox.writes()).toEqual([]);
    const about = (id: string) =>
      report.findings.filter(({ rule }: any) => rule === id).map(({ label, message }: any) => `${label}: ${message}`);
    expect(about("too-many-repository-admins")).toEqual(['Repository "api": There are 4, and the limit is 3.']);
    expect(about("outside-collaborator-can-write")).toEqual(['Repository "api": They are no members: guest (admin).']);
    expect(about("ruleset-can-be-bypassed")).toEqual([expect.stringMatching(/in web: .*all owners/)]);
  });

  test("none fires on a careful one, whose protection comes only from the organization's ruleset", async () => {
    const report = await fullAudit(await carefulOrganization({ dialect }));
    expect([found(report), report.notChecked, report.code]).toEqual([[], [], 0]);
  });
});

test("a sole owner is too few", async () => {
  expect(found(await auditOnly(await openSandbox(), ["too-few-owners"]))).toEqual(["too-few-owners OrgMembers"]);
});

test("a credential without permissions passes no rule that needs one", async () => {
  const sandbox = await carelessOrganization();
  const token = sandbox.addToken({
    token: "github_pat_narrow",
    sort: "fine-grained",
    permissions: { metadata: "read" },
  });
  const report = await fullAudit(sandbox, { CHARTER_TOKEN: token });
  const told = new Set([...uncheckedRules(report), ...Object.keys(report.counts)]);
  // The cloud has no license.
  expect(IDS.filter((id) => !told.has(id))).toEqual(idsIn("License"));
  expect(uncheckedRules(report)).toEqual(
    expect.arrayContaining([
      ...idsIn("People"),
      "default-branch-unprotected",
      "two-factor-not-required",
      "single-sign-on-off",
      "app-too-powerful",
      "vulnerability-alerts-off",
      "code-owners-missing",
    ]),
  );
  expect(Object.keys(report.counts)).not.toContain("default-branch-unprotected");
});

test("a member is not told that there is no single sign-on, and an enterprise's counts", async () => {
  const sandbox = await openSandbox();
  sandbox.addMember("bo");
  sandbox.state(orgSecurity)[getOrg(sandbox.world).id] = { saml: "replaced" };
  const CHARTER_TOKEN = sandbox.addToken({ token: "ghp_member", sort: "classic", login: "bo" });
  expect(await auditOnly(sandbox, ["single-sign-on-off"])).toMatchObject({ code: 0, checked: 1 });
  expect(await auditOnly(sandbox, ["single-sign-on-off"], { CHARTER_TOKEN })).toMatchObject({ code: 1, findings: [] });
});

test.each([[[]], [["mutableReleases404"]]])(
  "immutable releases are judged for each repository, with the switches %j",
  async (switches) => {
    const sandbox = await openSandbox({ switches });
    await outside(sandbox, "PUT", "/repos/acme/api/immutable-releases");
    expect(found(await auditOnly(sandbox, ["releases-mutable"], {}, ["api,web"]))).toEqual([
      'releases-mutable Repository "web"',
    ]);
  },
);

test.each([true, false])("the organization's security policy counts for all, with GraphQL: %s", async (graphql) => {
  const sandbox = await openSandbox({ graphql });
  expect(found(await auditOnly(sandbox, ["security-policy-missing"]))).toEqual([
    'security-policy-missing Repository "web"',
  ]);
  sandbox.addRepository(".github", { visibility: "public" });
  await addFile(sandbox, ".github", "SECURITY.md", "Write to us.");
  expect(await auditOnly(sandbox, ["security-policy-missing"])).toMatchObject({ code: 0, checked: 2 });
});

test("what the Free plan lacks is a note, and no finding", async () => {
  const ids = [
    "default-branch-unprotected",
    "secret-scanning-off",
    "code-scanning-off",
    "single-sign-on-off",
    "member-dormant",
  ];
  const report = await auditOnly(await openSandbox({ plan: "free" }), ids);
  expect(report.notChecked).toEqual([]);
  expect(report.findings.map(({ label }: any) => /web/.test(label))).toEqual([true, true, true]);
  for (const id of ids) expect(report.notes.join("\n")).toMatch(new RegExp(`Not available here: .*${id}`));
});

test("an archived repository and one with Actions off are spared, but not in the default scope", async () => {
  const sandbox = await openSandbox();
  await furnish(sandbox, "careless");
  await outside(sandbox, "PUT", "/repos/acme/api/actions/permissions", { enabled: false });
  sandbox.repository("docs").archived = true;
  sandbox.clearLog();
  const heirs = ({ findings }: any) =>
    [...new Set(findings.flatMap(({ inheritedBy = [] }: any) => inheritedBy))].sort();
  const report = await auditAsJson(sandbox, ["--policy", everyRule(), "--repos"]);
  const lines = found(report);
  expect(heirs(report)).toEqual(["web"]);
  expect(lines.filter((line) => line.includes("docs"))).toEqual([]);
  expect(lines.filter((line) => / Repo\w+ in api/.test(line))).toEqual([]);
  expect(lines).toContain('default-branch-unprotected DefaultBranch "main" in api');
  expect(sandbox.requests.filter(({ path }) => /docs\/(branches|collaborators|vulnerability)/.test(path))).toEqual([]);
  expect(heirs(await auditAsJson(sandbox, ["--repos"]))).toEqual(["api", "docs", "web"]);
});

describe("the default scope", () => {
  test("has only the released rules, and asks for nothing new", async () => {
    const sandbox = await carelessOrganization();
    await outside(sandbox, "POST", "/repos/acme/web/hooks", { config: { url: "http://ci.example.test/" } });
    sandbox.clearLog();
    const report = await auditAsJson(sandbox, ["--repos"]);
    expect(Object.keys(report.counts).sort()).toEqual([...RELEASED_RULES].sort());
    const isNew = /graphql|rulesets|members|installations|collaborators|teams|protection|immutable|^\/repos\/.*hooks/;
    expect(sandbox.requests.filter(({ path }) => isNew.test(path))).toEqual([]);

    const ofRepository = async (...flags: string[]) =>
      found(
        await auditAsJson(sandbox, [
          "--repos",
          "web",
          "--rules",
          "webhook-without-tls,webhook-without-secret",
          ...flags,
        ]),
      ).filter((line) => line.includes("RepoWebhook"));
    expect(await ofRepository()).toEqual([]);
    expect(await ofRepository("--all")).toHaveLength(2);
  });

  test("gains a rule that is named, and --all leaves off those that start off", async () => {
    const sandbox = await openSandbox();
    const named = await auditAsJson(sandbox, ["--policy", policyFile('rules: { "actions-on-everywhere": "low" }')]);
    expect(Object.keys(named.counts).filter((id) => !RELEASED_RULES.has(id))).toEqual(["actions-on-everywhere"]);
    sandbox.clearLog();
    const all = await auditAsJson(sandbox, ["--all"]);
    expect(Object.keys(all.counts).filter((id) => OFF_AT_FIRST.has(id))).toEqual([]);
    expect(all.notes.join()).toMatch(/off until.*member-dormant.*--repos/);
    expect(sandbox.requests.filter(({ path }) => path.startsWith("/repos/") || path.includes("audit-log"))).toEqual([]);
  });

  test("a rule about branches is refused without --repos, and a kind of protection brings it in", async () => {
    const sandbox = await openSandbox();
    expect(await runAudit(sandbox, ["--rules", "default-branch-unprotected"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("Add --repos"),
    });
    expect(found(await auditAsJson(sandbox, ["--kinds", "BranchProtection", "--repos", "api"]))).toEqual([
      'default-branch-unprotected DefaultBranch "main" in api',
    ]);
  });
});

test("the rules about branches and files cost no request for each repository", async () => {
  const sandbox = await openSandbox({ repositories: 57 });
  await addRuleset(sandbox, STRICT_RULES);
  sandbox.clearLog();
  const ids = [
    ...idsIn("Branches"),
    "code-owners-missing",
    "merged-branches-kept",
    "secret-scanning-off",
    "vulnerability-alerts-off",
  ];
  const report = await auditOnly(sandbox, ids);
  expect([report.counts, report.notChecked]).toEqual([Object.fromEntries(ids.slice(-4).map((id) => [id, 60])), []]);
  expect(sandbox.requests.length).toBeLessThanOrEqual(35);
});

import { expect, onTestFinished, test } from "vitest";
import { resolveSettings, type Environment } from "../../api/settings";
import { RULES as DRIFT_RULES } from "../../gitops/drift/rules";
import type { Plan } from "../../gitops/plan/plan";
import { Progress } from "../../gitops/progress";
import { connectionsOf } from "../../gitops/rehearse/connections";
import { rehearsalEnvironment } from "../../gitops/rehearse/environment";
import { isForeign } from "../../gitops/rehearse/foreign";
import { cloneScopesOf } from "../../gitops/rehearse/clone-scopes";
import { Copies } from "../../gitops/rehearse/copies";
import { verdictOf, type Rehearsal } from "../../gitops/rehearse/verdict";
import { parseInputs } from "../../provider/inputs";
import { kindNamed } from "../../resources";
import type { Sandbox } from "../../sandbox";
import { firstCases } from "../support/cases";
import { inputsFor } from "../support/lifecycle";
import { openSandbox, outside, sessionOn, takeWrites } from "../support/sandbox";
import { type Program, type Props, Stack } from "../support/stack";

/** The plan of a stack that creates the whole program. */
function planOf(source: Sandbox, program: Program, env: Environment = {}, config: Environment = {}) {
  const steps = Object.entries(program).map(([name, [kindName, given]]) => {
    const kind = kindNamed(kindName);
    const { inputs } = parseInputs(kind.fields, [], given as Props);
    return { op: "create", urn: name, name, type: kindName, kind, secret: [], after: { inputs, unrevealed: [] } };
  });
  return {
    stack: { name: "dev", resources: [] },
    session: sessionOn(source, { env, config }),
    steps,
    refreshed: true,
  } as unknown as Plan;
}

async function copiesFor(plan: Plan, configKeys: string[] = []) {
  const copies = new Copies(connectionsOf(plan, configKeys));
  onTestFinished(() => copies.close());
  await copies.build(plan.session, await cloneScopesOf(plan), new Progress());
  return copies;
}

test("with every kind, the copy gets the writes that the server then gets", async () => {
  const source = await openSandbox();
  const program: Program = {};
  // One after another, as a repository needs no write for what it has just inherited from its organization.
  for (const each of firstCases) {
    program[each.kind] = [each.kind, await inputsFor(each, source), { dependsOn: Object.keys(program).slice(-1) }];
  }
  program.enterprise = ["CodeSecurityConfiguration", { enterprise: "acme-corp", name: "top" }];
  await outside(source, "POST", "/orgs/acme/repos", { name: "before" });
  await outside(source, "PATCH", "/repos/acme/before", { name: "after" });
  program.renamed = ["RepoVariable", { repository: "before", name: "A", value: "1" }];

  const copies = await copiesFor(planOf(source, program));
  expect(source.writes()).toEqual([]);
  await new Stack(copies.servers.get(source.url)!, copies.env).up(program);
  expect(source.writes()).toEqual([]);
  const rehearsed = copies.sandboxes.flatMap(takeWrites);
  await new Stack(source).up(program);
  const withoutIds = (writes: string[]) => writes.map((write) => write.replace(/\/\d+/g, "/ID")).sort();
  expect(withoutIds(rehearsed)).toEqual(withoutIds(takeWrites(source)));
  expect(rehearsed.length).toBeGreaterThan(firstCases.length / 2);
});

test("of repositories, only what the program's kinds use is read", async () => {
  const source = await openSandbox({ repositories: 50 });
  await copiesFor(planOf(source, { it: ["RepoWorkflowPermissions", { repository: "api" }] }));
  const reads = source.requests.filter(({ path }) => path.startsWith("/repos/"));
  expect(reads.map(({ path }) => path)).toEqual(["/repos/acme/api/actions/permissions/workflow"]);
});

test("a workflow can be disabled in the update that adds its file", async () => {
  const source = await openSandbox();
  const program: Program = {
    file: ["RepoFile", { repository: "api", path: ".github/workflows/new.yml", content: "on: push\n" }],
    workflow: ["RepoWorkflow", { repository: "api", workflow: "new.yml", enabled: false }],
  };
  const copy = (await copiesFor(planOf(source, program))).servers.get(source.url)!;
  await new Stack(copy).up(program);
  const { body } = await copy.call("GET", "/repos/acme/api/actions/workflows/new.yml");
  expect(body).toMatchObject({ state: "disabled_manually" });
});

test("every connection goes to a sandbox, with none of the real credentials", async () => {
  const source = await openSandbox();
  const real = {
    ...source.env,
    CHARTER_TOKEN: source.addToken({ token: "hush-token", sort: "classic" }),
    CHARTER_CLIENT_ID: "hush-id",
    CHARTER_CLIENT_SECRET: "hush-secret",
    CHARTER_BY_APP_APP_ID: "77",
    CHARTER_BY_APP_APP_PRIVATE_KEY: "hush-key",
    GITHUB_TOKEN: "hush-ambient",
    GH_TOKEN: "hush-ambient",
    PULUMI_ACCESS_TOKEN: "hush-backend",
    PULUMI_CONFIG_PASSPHRASE_FILE: "hush-file",
    DEPLOY_KEY: "the program's own",
  };
  const unused = await openSandbox();
  const config = { "charter:only-calls.baseUrl": unused.url, "charter:only-calls.token": "hush-config" };
  const plan = planOf(source, { it: ["OrgVariable", { name: "A", value: "1" }] }, real, config);
  const copies = await copiesFor(plan, Object.keys(config));
  const env = rehearsalEnvironment(real, copies.env, "/scratch");
  expect(JSON.stringify(env)).not.toContain("hush-");
  expect(env).toMatchObject({ DEPLOY_KEY: "the program's own", CHARTER_ORG: "acme", no_proxy: "127.0.0.1" });

  const [copy, other] = [copies.servers.get(source.url)!, copies.servers.get(unused.url)!];
  const manageUrl = copies.managementApis.get(source.manageUrl)!.url;
  expect(resolveSettings({ env })).toMatchObject({ baseUrl: copy.url, manageUrl, ...copy.oauth });
  expect(resolveSettings({ env }, "by-app")).toMatchObject({
    baseUrl: copy.url,
    token: undefined,
    app: { id: "4242" },
  });
  expect(resolveSettings({ env, config }, "only-calls")).toMatchObject({ baseUrl: other.url, token: other.token });
  expect(resolveSettings({ env }, "unheard-of")).toMatchObject({ baseUrl: copy.url, token: undefined });
  for (const name of ["CHARTER_BASE_URL", "CHARTER_MANAGE_URL"]) {
    expect(() => resolveSettings({ env: { ...env, [name]: source.url } })).toThrow(/not one of the rehearsal's/);
  }
});

test.each([
  ["pulumi-nodejs:dynamic/charter:OrgSecret", "a", false],
  ["pulumi:providers:pulumi-nodejs", "default", false],
  ["pulumi:providers:pulumi-nodejs", "mine", true],
  ["pulumi-nodejs:dynamic:Resource", "a", true],
  ["pulumi-nodejs:dynamic:Resource", "a::pulumi:providers:pulumi-nodejs::default", true],
  ["pulumi:providers:pulumi", "default", false],
  ["pulumi:providers:aws", "default", true],
  ["pulumi:pulumi:StackReference", "a", true],
  ["aws:s3/bucket:Bucket", "default", true],
])("%s named %s is foreign: %s", (type, name, expected) => {
  expect(isForeign(type, `urn:pulumi:dev::test::${type}::${name}`)).toBe(expected);
});

const QUIET: Rehearsal = {
  ok: true,
  failures: new Map(),
  done: new Set(),
  otherErrors: [],
  writes: [],
  before: { findings: [], notChecked: [] },
  after: { findings: [], notChecked: [] },
  unread: [],
  withoutAddresses: (text) => text,
};

test("a step that needs what could not be copied is not checked, and no failure", async () => {
  const source = await openSandbox();
  const program: Program = { hook: ["OrgWebhook", { url: "https://ci.example.test/" }] };
  const narrow = source.addToken({ token: "narrow", sort: "fine-grained", permissions: {} });
  const plan = planOf(source, program, { CHARTER_TOKEN: narrow });
  const copies = await copiesFor(plan);
  const { message } = await new Stack(copies.servers.get(source.url)!).up(program).catch((error) => error);
  const verdict = verdictOf(plan, { ...QUIET, ok: false, failures: new Map([["hook", message]]) }, false);
  expect(verdict).toMatchObject({ findings: [], notChecked: [{ reason: expect.stringMatching(/not in the copy/) }] });
});

test("a new finding of the audit fails only a plan that was given a policy", async () => {
  const rule = { id: "x", title: "X", description: "", level: "error", fails: true, symbol: "!" } as const;
  const after = { findings: [{ rule, subject: { label: "it" } }], notChecked: [] };
  const plan = planOf(await openSandbox(), {});
  const fails = (rehearsal: Partial<Rehearsal>, enforce: boolean) =>
    verdictOf(plan, { ...QUIET, ...rehearsal }, enforce).findings!.map(({ rule }) => rule.fails);
  expect([fails({ after }, true), fails({ after }, false), fails({ before: after, after }, true)]).toEqual([
    [true],
    [false],
    [false],
  ]);
});

test("a finding is new though an earlier one has its label", async () => {
  const finding = { rule: DRIFT_RULES.changed, subject: { label: 'OrgWebhook "http://ci.example.test"' } };
  const [before, after] = [[finding], [finding, { ...finding }]].map((findings) => ({ findings, notChecked: [] }));
  const { findings } = verdictOf(planOf(await openSandbox(), {}), { ...QUIET, before: before!, after: after! }, true);
  expect(findings?.map(({ rule }) => rule.id)).toEqual(["rehearsal-audit-broken", "rehearsal-audit-unchanged"]);
});

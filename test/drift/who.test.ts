import { describe, expect, test } from "vitest";
import { FORMATS, type Report } from "../../gitops/report";
import { fromJson, renderJson } from "../../gitops/report/json";
import { statusOf } from "../../gitops/report/model";
import { inputOf } from "../../provider/paths";
import { kindNamed } from "../../resources";
import { trails } from "../../resources/trails";
import type { Sandbox, SandboxOptions } from "../../sandbox";
import { getOrg } from "../../sandbox/kit";
import { addAuditEvent, auditEvents } from "../../sandbox/routes/audit-log/store";
import { seal } from "../../sandbox/routes/secrets/keys";
import { client } from "../sandbox/support";
import { openSandbox, served } from "../support/sandbox";
import { type Program, Stack } from "../support/stack";
import { inEveryFormat, scan, scanStates, SECRETS, VARIABLES } from "./support";

const WHO = { who: true };
const WEB = "/repos/acme/web";
const KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB";
const region: Program = { region: ["OrgVariable", { name: "REGION", value: "eu" }] };

/** An owner who edits by hand, some seconds after whatever came before. */
function person(sandbox: Sandbox, login: string) {
  sandbox.addMember(login, "owner");
  const api = client(sandbox, sandbox.addToken({ token: `token-of-${login}`, sort: "classic", login }));
  return async (method: string, path: string, body?: unknown) => {
    sandbox.clock.advance(10_000);
    const reply = await api(method, path, body);
    expect(reply.status, `${method} ${path}: ${JSON.stringify(reply.body)}`).toBeLessThan(300);
    return reply.body;
  };
}

async function deployed(program: Program, options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  const [mona, hubot] = [person(sandbox, "mona"), person(sandbox, "hubot")];
  for (const login of ["ana", "bo"]) sandbox.addMember(login);
  sandbox.addTeam("core");
  const stack = new Stack(sandbox);
  await stack.up(program);
  sandbox.clock.advance(120_000);
  return { sandbox, stack, mona, hubot };
}

/** By resource, each author as `actor what...`, with a question mark if another fits as well. */
function named({ findings }: Report) {
  const lines = findings.map(({ subject, who }) => [
    subject.name ?? subject.label,
    who!.map(({ actor, ambiguous, entries, fields }) =>
      [actor + (ambiguous ? "?" : ""), ...(entries ?? fields ?? [])].join(" "),
    ),
  ]);
  return Object.fromEntries(lines);
}

const searches = ({ requests }: Sandbox) => requests.filter(({ path }) => path.endsWith("/audit-log"));

test("every trail names inputs of its kind", () => {
  for (const [name, { fields = {}, entries = {} }] of trails) {
    const inputs = kindNamed(name).fields.map((field) => field.name);
    const traced = [...Object.keys(fields), ...Object.keys(entries)].map((path) => inputOf(path.replace(".*", "")));
    // Kinds of one family share a table.
    const optional = /Secret|Variable|ActionsPermissions/.test(name);
    expect(
      traced.filter((input) => inputs.includes(input)),
      name,
    ).not.toEqual([]);
    if (!optional) expect(inputs, name).toEqual(expect.arrayContaining(traced));
  }
});

test("one search names the author of each change, in every area", async () => {
  const repository = "web";
  const { sandbox, stack, mona, hubot } = await deployed({
    ...region,
    secret: ["RepoSecret", { repository, name: "KEY", value: "hush-1", family: "dependabot" }],
    gone: ["RepoVariable", { repository, name: "GONE", value: "1" }],
    hook: ["OrgWebhook", { url: "https://h.example/in", events: ["push"], active: true }],
    repo: ["Repository", { name: "ledger", description: "Books", topics: ["go"], archived: false }],
    team: ["Team", { name: "Treasury", privacy: "closed" }],
    mates: ["TeamMembers", { team: "core", members: ["ana", "bo"] }],
    access: ["RepoAccess", { repository, teams: { write: ["core"] } }],
    people: ["OrgMembers", { members: ["ana", "bo"] }],
    ruleset: [
      "RepoRuleset",
      {
        repository,
        name: "main",
        enforcement: "active",
        conditions: { refName: { include: ["~ALL"] } },
        rules: { deletion: true },
      },
    ],
    protection: ["BranchProtection", { repository, pattern: "main", enforceAdmins: true }],
    environment: ["RepoEnvironment", { repository, name: "prod", waitTimer: 5 }],
    key: ["DeployKey", { repository, key: KEY }],
    base: ["OrgSettings", { defaultRepositoryPermission: "read" }],
    token: ["RepoWorkflowPermissions", { repository, defaultWorkflowPermissions: "read" }],
    days: ["OrgArtifactRetention", { days: 30 }],
    group: ["RunnerGroup", { name: "builders", allowsPublicRepositories: false }],
    pages: ["RepoPages", { repository, buildType: "workflow" }],
  });
  const id = (name: string) => stack.resources.get(name)!.id;
  const { key, key_id } = await served(sandbox, `${WEB}/dependabot/secrets/public-key`);
  await mona("PATCH", `${VARIABLES}/REGION`, { value: "us" });
  await hubot("PUT", `${WEB}/dependabot/secrets/KEY`, { encrypted_value: seal("hush-2", key), key_id });
  await mona("DELETE", `${WEB}/actions/variables/GONE`);
  await mona("PATCH", `/orgs/acme/hooks/${id("hook")}`, { events: ["issues"] });
  await hubot("PATCH", `/orgs/acme/hooks/${id("hook")}`, { events: ["issues"], active: false });
  await mona("PUT", "/repos/acme/ledger/topics", { names: ["rust"] });
  await hubot("PATCH", "/repos/acme/ledger", { description: "No action records this" });
  await mona("PATCH", "/orgs/acme/teams/treasury", { name: "Money" });
  await mona("DELETE", "/orgs/acme/teams/core/memberships/ana");
  await hubot("PUT", "/orgs/acme/teams/core/memberships/bo", { role: "maintainer" });
  await hubot("PUT", "/orgs/acme/teams/core/repos/acme/web", { permission: "admin" });
  await mona("PUT", "/orgs/acme/teams/core/repos/acme/api", { permission: "admin" });
  await mona("PUT", "/orgs/acme/memberships/ana", { role: "admin" });
  await mona("PUT", `${WEB}/rulesets/${id("ruleset")}`, { enforcement: "disabled" });
  await hubot("PUT", `${WEB}/rulesets/${id("ruleset")}`, { rules: [] });
  const rest = { required_status_checks: null, required_pull_request_reviews: null, restrictions: null };
  await mona("PUT", `${WEB}/branches/main/protection`, { ...rest, enforce_admins: false });
  await hubot("PUT", `${WEB}/environments/prod`, { wait_timer: 0 });
  await mona("DELETE", `${WEB}/keys/${(await served(sandbox, `${WEB}/keys`))[0].id}`);
  await hubot("PATCH", "/orgs/acme", { default_repository_permission: "write" });
  await mona("PUT", "/orgs/acme/actions/permissions/workflow", { default_workflow_permissions: "write" });
  await hubot("PUT", `${WEB}/actions/permissions/workflow`, { default_workflow_permissions: "write" });
  await mona("PUT", "/orgs/acme/actions/permissions/artifact-and-log-retention", { days: 60 });
  await hubot("PATCH", `/orgs/acme/actions/runner-groups/${id("group")}`, {
    name: "builders",
    allows_public_repositories: true,
  });
  await mona("DELETE", `${WEB}/pages`);

  sandbox.clearLog();
  const plain = await scan(stack);
  const cost = sandbox.requests.length;
  sandbox.clearLog();
  const report = await scan(stack, WHO);
  expect(named(report)).toEqual({
    region: ["mona value"],
    secret: ["hubot value"],
    gone: ["mona"],
    hook: ["hubot active", "mona events"],
    repo: ["mona topics", "mona topics"],
    team: ["mona name"],
    mates: ["hubot bo", "mona ana"],
    access: ["hubot core"],
    people: ["mona ana"],
    ruleset: ["hubot rules.deletion", "mona enforcement"],
    protection: ["mona enforceAdmins"],
    environment: ["hubot waitTimer"],
    key: ["mona"],
    base: ["hubot defaultRepositoryPermission"],
    token: ["hubot defaultWorkflowPermissions"],
    days: ["mona days"],
    group: ["hubot allowsPublicRepositories"],
    pages: ["mona"],
  });
  expect(searches(sandbox)).toHaveLength(1);
  expect(sandbox.requests.length).toBeLessThanOrEqual(cost + 2);
  expect(report.findings.map(({ who, ...rest }) => rest)).toEqual(plain.findings);
});

describe("it does not guess", () => {
  test("an edit that was repaired, and the repair, do not count", async () => {
    const { stack, mona, hubot } = await deployed(region);
    await mona("PATCH", `${VARIABLES}/REGION`, { value: "us" });
    await stack.up(region, { refresh: true });
    await hubot("PATCH", `${VARIABLES}/REGION`, { value: "ap" });
    await stack.refresh();
    expect(named(await scan(stack, WHO))).toEqual({ region: ["hubot value"] });
  });

  test("nor does a write of ours that the state does not know", async () => {
    const { sandbox, stack, mona } = await deployed(region);
    const stale = stack.export();
    await mona("PATCH", `${VARIABLES}/REGION`, { value: "us" });
    await stack.up({ region: ["OrgVariable", { name: "REGION", value: "ap" }] });
    const report = await scanStates(sandbox, [stale], WHO);
    expect(named(report)).toEqual({ region: [] });
    expect(report.notes.join()).toContain("pulumi-charter made the last such change");
  });

  test("all who could have done it are shown, each once", async () => {
    const { stack, mona, hubot } = await deployed(region);
    for (const [index, edit] of [mona, hubot, mona].entries())
      await edit("PATCH", `${VARIABLES}/REGION`, { value: `v${index}` });
    const report = await scan(stack, WHO);
    expect(named(report)).toEqual({ region: ["mona? value", "hubot? value"] });
    expect(FORMATS.text(report)).toContain("Possibly by hubot at ");
  });

  test("an event about a namesake, another family or another field names nobody", async () => {
    const { sandbox, stack, mona } = await deployed({
      tier: ["RepoVariable", { repository: "web", name: "TIER", value: "1", family: "agents" }],
      repo: ["Repository", { name: "ledger", description: "Books", visibility: "private" }],
      secret: ["OrgSecret", { name: "KEY", value: "hush-1" }],
    });
    await mona("PATCH", `${WEB}/agents/variables/TIER`, { value: "2" });
    await mona("POST", `${WEB}/actions/variables`, { name: "TIER", value: "3" });
    await mona("PATCH", "/repos/acme/ledger", { description: "Other" });
    await mona("PUT", "/repos/acme/ledger/topics", { names: ["go"] });
    await sandbox.setSecret("/orgs/acme/dependabot/secrets/KEY", "hush-2");
    await sandbox.setSecret(`${WEB}/actions/secrets/KEY`, "hush-3");
    await sandbox.setSecret(`${SECRETS}/KEY`, "hush-4");
    // The log lags behind.
    expect(sandbox.state(auditEvents).pop()!.action).toBe("org.update_actions_secret");
    const report = await scan(stack, WHO);
    expect(named(report)).toEqual({ tier: [], repo: [], secret: [] });
    expect(report.notes.filter((note) => note.startsWith("Nobody is named"))).toEqual([
      expect.stringContaining("1 finding, as no action"),
      expect.stringContaining("2 findings, as no event fits"),
    ]);
  });

  test("a repository is followed through a rename, and the one that takes its name is not", async () => {
    const { stack, mona, hubot } = await deployed({
      tier: ["RepoVariable", { repository: "web", name: "TIER", value: "1" }],
    });
    await mona("PATCH", `${WEB}/actions/variables/TIER`, { value: "2" });
    await hubot("PATCH", WEB, { name: "site" });
    await hubot("POST", "/orgs/acme/repos", { name: "web" });
    await hubot("POST", `${WEB}/actions/variables`, { name: "TIER", value: "3" });
    expect(named(await scan(stack, WHO))).toEqual({ tier: ["mona value"] });
  });

  test("a log that is too busy to read back to the last write names nobody", async () => {
    const { sandbox, stack, mona, hubot } = await deployed(region);
    await mona("PATCH", `${VARIABLES}/REGION`, { value: "us" });
    sandbox.clock.advance(1000);
    for (let i = 0; i < 2100; i++)
      addAuditEvent(sandbox.world, getOrg(sandbox.world), "org.update_actions_variable", "bo", { key: "OTHER" });
    await hubot("PATCH", `${VARIABLES}/REGION`, { value: "us" });
    const report = await scan(stack, WHO);
    expect(named(report)).toEqual({ region: [] });
    expect(report.notes.join()).toContain("more than 2000 such events");
    expect(searches(sandbox)).toHaveLength(20);
  });

  test("an older state goes by the engine's stamp, and without one names nobody", async () => {
    const { sandbox, stack, mona } = await deployed(region);
    await mona("PATCH", `${VARIABLES}/REGION`, { value: "us" });
    const state = stack.export();
    const [resource] = state.deployment.resources;
    const modified = new Date(resource.outputs.__charter.writtenAt).toISOString();
    delete resource.outputs.__charter.writtenAt;
    expect(named(await scanStates(sandbox, [state], WHO))).toEqual({ region: [] });
    resource.modified = modified;
    expect(named(await scanStates(sandbox, [state], WHO))).toEqual({ region: ["mona value"] });
  });
});

test("an edit of four months ago is found, and an unmanaged object gets its latest creation", async () => {
  const { sandbox, stack, mona, hubot } = await deployed(region);
  await mona("PATCH", `${VARIABLES}/REGION`, { value: "us" });
  await mona("POST", VARIABLES, { name: "STRAY", value: "1", visibility: "all" });
  await mona("DELETE", `${VARIABLES}/STRAY`);
  await hubot("POST", VARIABLES, { name: "STRAY", value: "2", visibility: "all" });
  await mona("PUT", "/orgs/acme/teams/core/memberships/bo", {});
  sandbox.clock.advance(120 * 24 * 3600_000);
  expect(named(await scan(stack, { ...WHO, unmanaged: true, kinds: ["OrgVariable", "TeamMembers"] }))).toEqual({
    region: ["mona value"],
    'OrgVariable "STRAY"': ["hubot"],
    'TeamMembers "core": members "bo"': ["mona"],
  });
});

describe("without the log", () => {
  const conditions = { refName: { include: ["~ALL"] }, repositoryName: { include: ["~ALL"] } };
  const ruleset: Program = {
    ...region,
    ruleset: ["OrgRuleset", { name: "all", enforcement: "active", conditions, rules: { deletion: true } }],
  };

  test("a ruleset's history stands in, and the report says that the plan has no log", async () => {
    const { stack, mona, hubot } = await deployed(ruleset, { plan: "team" });
    const path = `/orgs/acme/rulesets/${stack.resources.get("ruleset")!.id}`;
    await mona("PATCH", `${VARIABLES}/REGION`, { value: "us" });
    await mona("PUT", path, { enforcement: "disabled" });
    await hubot("PUT", path, { rules: [] });
    await mona("PUT", path, {});
    const report = await scan(stack, WHO);
    expect(named(report)).toEqual({ region: [], ruleset: ["hubot rules.deletion", "mona enforcement"] });
    expect(report.notes).toContain("acme has no audit log API. This needs the Enterprise plan.");
    expect(FORMATS.text(report)).toContain("(from its history): enforcement");
  });

  test.each(["permission", "fault"])("a %s only adds a note", async (cause) => {
    const { sandbox, stack, mona } = await deployed(region);
    const permissions = { organization_actions_variables: "read" as const };
    const narrow = sandbox.addToken({ token: "narrow", sort: "fine-grained", permissions });
    const env = cause === "permission" ? { CHARTER_TOKEN: narrow } : {};
    if (cause === "fault") sandbox.faults.add({ kind: "html", path: "/orgs/acme/audit-log", times: "always" });
    expect(statusOf(await scan(stack, WHO, { env }))).toBe("clean");
    expect(searches(sandbox)).toEqual([]);

    await mona("PATCH", `${VARIABLES}/REGION`, { value: "us" });
    const report = await scan(stack, WHO, { env });
    expect([named(report), report.notChecked]).toEqual([{ region: [] }, []]);
    expect(report.notes.join()).toMatch(cause === "fault" ? /cannot be read.*502/ : /organization_administration/);
  });
});

test("every format names the author as text, and nothing secret comes out of an event", async () => {
  const { sandbox, stack, mona } = await deployed({
    hidden: ["OrgVariable", { name: "HUSH", value: "eu" }, { masked: ["name", "value"] }],
    hook: ["OrgWebhook", { url: "https://h.example/hush-old" }, { masked: ["url"] }],
    mates: ["TeamMembers", { team: "core", members: ["ana"] }, { masked: ["members"] }],
    ...region,
  });
  await mona("PATCH", `${VARIABLES}/HUSH`, { value: "hush-new" });
  await mona("PATCH", `/orgs/acme/hooks/${stack.resources.get("hook")!.id}/config`, { url: "https://h.example/hush" });
  await mona("DELETE", "/orgs/acme/teams/core/memberships/ana");
  await mona("PATCH", `${VARIABLES}/REGION`, { value: "us" });
  addAuditEvent(sandbox.world, getOrg(sandbox.world), "org.update_actions_variable", "<b>@all\u001b[2J", {
    key: "REGION",
    new_value: "hush-other",
  });
  sandbox.clearLog();
  const report = await scan(stack, WHO);
  expect(named(report)).toMatchObject({ hidden: ["mona value"], hook: ["mona url"], mates: [] });
  expect(inEveryFormat(report) + JSON.stringify(searches(sandbox))).not.toMatch(/hush|\bana\b/i);
  expect(inEveryFormat(report)).not.toContain("\u001b");

  const json = JSON.parse(renderJson(report));
  const { at } = json.findings.find(({ name }: any) => name === "hidden").who[0];
  expect(Math.abs(sandbox.clock.now() - 30_000 - Date.parse(at))).toBeLessThan(9000);
  for (const render of Object.values(FORMATS)) expect(render(fromJson(json))).toMatch(new RegExp(`mona[^]*${at}`));
  expect(FORMATS.html(report)).not.toContain("<b>@all");
  expect(FORMATS.markdown(report)).toMatch(/by `<b>@all[^`]*` at/);
});

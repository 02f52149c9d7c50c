import { describe, expect, test } from "vitest";
import type { Sandbox, SandboxOptions } from "../../sandbox";
import { registerRunner } from "../../sandbox/routes/runners/fleet";
import { groupQuirks } from "../../sandbox/routes/runners/groups";
import { orgFleet, orgId } from "../areas/runners/runners.cases";
import { openSandbox, served, takeWrites } from "../support/sandbox";
import { type Program, type Props, Stack } from "../support/stack";

const WIDER = "Access is wider than declared";
const group = (inputs?: Props): Program => ({ it: ["RunnerGroup", { name: "builders", ...inputs }] });

async function quirky(quirks: Props, options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  Object.assign(sandbox.state(groupQuirks), quirks);
  return { sandbox, stack: new Stack(sandbox) };
}

describe("a runner group", () => {
  test("that comes back as all fails every time, is made once, and can be corrected", async () => {
    const { sandbox, stack } = await quirky({ privateBecomesAll: true });
    for (const refresh of [false, false, true]) {
      await expect(stack.up(group({ visibility: "private" }), { refresh })).rejects.toThrow(
        /visibility: .*"all".*wider/,
      );
    }
    expect(orgFleet(sandbox).groups).toMatchObject([{}, { id: Number(stack.resources.get("it")!.id) }]);
    await stack.up(group({ visibility: "selected", repositories: ["api"] }));
    expect(await stack.refresh()).toEqual({});
    await stack.destroy();
    expect(orgFleet(sandbox).groups).toHaveLength(1);
  });

  test("that an update opens is given no runners", async () => {
    const { sandbox, stack } = await quirky({ privateBecomesAll: true });
    const runner = registerRunner(sandbox.world, orgId(sandbox), "one");
    await stack.up(group({ visibility: "selected" }));
    await expect(stack.up(group({ visibility: "private", runners: ["one"] }))).rejects.toThrow(WIDER);
    expect(runner.runner_group_id).toBe(1);
    expect(stack.outputs("it").drifted).toEqual(["runners", "visibility"]);
  });

  test("whose workflows are dropped for want of a plan says so", async () => {
    const { stack } = await quirky({ workflowsNeedEnterprise: true }, { plan: "team" });
    const program = group({ restrictedToWorkflows: true, selectedWorkflows: ["acme/web/ci.yml@main"] });
    await expect(stack.up(program)).rejects.toThrow(/restrictedToWorkflows: .*every workflow.*Enterprise plan.*wider/);
  });

  test("is made on Free where the server allows it, and else the plan is named", async () => {
    const lenient = await quirky({}, { plan: "free" });
    expect(await lenient.stack.up(group())).toEqual({ it: "create" });
    const { stack } = await quirky({ onlyDefaultOnFree: true }, { plan: "free" });
    await expect(stack.up(group())).rejects.toThrow(/may lack the permission.*On the Free plan/);
    expect(stack.resources.size).toBe(0);
  });
});

/** The next write is ignored, and answered with success and what `body` holds. */
function ignoreWrite(sandbox: Sandbox, method: string, body: unknown, status = 200) {
  sandbox.faults.add({ kind: "status", status, when: "before", method, body });
}

const HOOK = { url: "https://ci.example.test/hook" };
const HOSTED = { name: "large", imageId: "ubuntu-latest", size: "8-core", runnerGroupId: 1 };
const CONFIGURATION = { name: "standard", enforcement: "unenforced", secretScanning: "disabled" };
const hook = (id: string) => `/orgs/acme/hooks/${id}`;
const hookConfig = (id: string) => `${hook(id)}/config`;
const groupAt = (id: string) => `/orgs/acme/actions/runner-groups/${id}`;
const hosted = (id: string) => `/orgs/acme/actions/hosted-runners/${id}`;
const configuration = (id: string) => `/orgs/acme/code-security/configurations/${id}`;

test.each<[string, Props, Props, (id: string) => string, boolean]>([
  ["RunnerGroup", { name: "a" }, { name: "b" }, groupAt, false],
  ["RunnerGroup", { name: "a" }, { networkConfigurationId: "net" }, groupAt, false],
  ["RunnerGroup", { name: "a", allowsPublicRepositories: true }, { allowsPublicRepositories: false }, groupAt, true],
  ["HostedRunner", HOSTED, { size: "4-core" }, hosted, false],
  ["HostedRunner", HOSTED, { runnerGroupId: 7 }, hosted, true],
  ["OrgWebhook", HOOK, { contentType: "json" }, hookConfig, false],
  ["OrgWebhook", HOOK, { secret: "hush" }, hookConfig, true],
  ["OrgWebhook", { ...HOOK, insecureSsl: true }, { insecureSsl: false }, hookConfig, true],
  ["OrgWebhook", HOOK, { events: ["push", "issues"] }, hook, false],
  ["OrgWebhook", HOOK, { events: ["issues"] }, hook, true],
  ["OrgWebhook", HOOK, { active: false }, hook, true],
  ["CodeSecurityConfiguration", CONFIGURATION, { dependabotAlerts: "enabled" }, configuration, false],
  ["CodeSecurityConfiguration", CONFIGURATION, { codeSecurity: "enabled" }, configuration, false],
  ["CodeSecurityConfiguration", CONFIGURATION, { enforcement: "enforced" }, configuration, true],
])("a %s %j whose change to %j is ignored fails", async (kind, inputs, change, pathOf, widens) => {
  const { sandbox, stack } = await quirky({});
  const { groups } = orgFleet(sandbox);
  groups.push({ ...groups[0]!, id: 7, name: "Other", default: false });
  await stack.up({ it: [kind, inputs] });
  const { id } = stack.resources.get("it")!;
  ignoreWrite(sandbox, "PATCH", await served(sandbox, pathOf(id)));
  const failure = await stack.up({ it: [kind, { ...inputs, ...change }] }).then(String, ({ message }) => message);
  const [field] = Object.keys(change);
  expect(failure).toContain(`${field}: the server accepted the request, but`);
  expect(failure.includes(WIDER)).toBe(widens);
  expect(failure).not.toContain("hush");
  expect(stack.resources.get("it")).toMatchObject({ id, outputs: { drifted: [field] } });
});

test("a configuration's empty answer is checked, and so is its default", async () => {
  const { sandbox, stack } = await quirky({});
  const program = (inputs?: Props): Program => ({ it: ["CodeSecurityConfiguration", { ...CONFIGURATION, ...inputs }] });
  await stack.up(program());
  ignoreWrite(sandbox, "PATCH", undefined, 204);
  await expect(stack.up(program({ description: "new" }))).rejects.toThrow("description: the server accepted");
  ignoreWrite(sandbox, "PUT", { default_for_new_repos: "public" });
  await expect(stack.up(program({ defaultForNewRepos: "all" }))).rejects.toThrow(/defaultForNewRepos: .*"public"/);
  await stack.up(program({ defaultForNewRepos: "all" }));
  expect(await stack.refresh()).toEqual({});
});

test("a stale read of a hosted runner is no contradiction", async () => {
  const { sandbox, stack } = await quirky({});
  await stack.up({ it: ["HostedRunner", HOSTED] });
  const path = hosted(stack.resources.get("it")!.id);
  sandbox.faults.add({ kind: "status", status: 200, method: "GET", path, body: await served(sandbox, path) });
  await stack.up({ it: ["HostedRunner", { ...HOSTED, size: "4-core" }] });
  expect(await stack.refresh()).toEqual({});
});

test("labels that the server does not set or remove fail, and the next run repairs them", async () => {
  const { sandbox, stack } = await quirky({});
  const runner = registerRunner(sandbox.world, orgId(sandbox), "one");
  const program: Program = { it: ["OrgRunnerLabels", { runner: "one", labels: ["gpu"] }] };
  ignoreWrite(sandbox, "PUT", { labels: runner.labels });
  await expect(stack.up(program)).rejects.toThrow("labels: the server accepted");
  await stack.up(program);
  expect(runner.labels.at(-1)).toMatchObject({ name: "gpu" });
  ignoreWrite(sandbox, "DELETE", { labels: runner.labels });
  await expect(stack.destroy()).rejects.toThrow("still has some");
  expect(stack.resources.size).toBe(1);
});

test("a team that stays linked to its old group fails, and is not unlinked", async () => {
  const { sandbox, stack } = await quirky({});
  const { slug } = (await sandbox.call("POST", "/orgs/acme/teams", { name: "linked" })).body;
  const link = (id: number): Program => ({ it: ["ExternalGroupLink", { team: slug, group: id }] });
  await stack.up(link(41));
  sandbox.clearLog();
  ignoreWrite(sandbox, "PATCH", await served(sandbox, "/orgs/acme/external-group/41"));
  await expect(stack.up(link(42))).rejects.toThrow(/group: .*"Payments Engineers".*wider/);
  expect(takeWrites(sandbox)).toEqual([`PATCH /orgs/acme/teams/${slug}/external-groups`]);
});

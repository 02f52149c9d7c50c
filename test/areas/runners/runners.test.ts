import { describe, expect, test } from "vitest";
import type { Sandbox, SandboxOptions } from "../../../sandbox";
import { addCustomImage, registerRunner } from "../../../sandbox/routes/runners/fleet";
import { inheritGroup, orgFleet, orgId } from "./runners.cases";
import { openSandbox, outside, served, takeWrites } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";

const ACTIONS = "/orgs/acme/actions";

async function start(options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  return { sandbox, stack: new Stack(sandbox) };
}

const group = (inputs?: Props): Program => ({ it: ["RunnerGroup", { name: "builders", ...inputs }] });
const LARGE = { name: "large", imageId: "ubuntu-latest", size: "8-core", runnerGroupId: 1 };
const hosted = (inputs?: Props): Program => ({ it: ["HostedRunner", { ...LARGE, ...inputs }] });
const labels = (inputs?: Props): Program => ({
  it: ["OrgRunnerLabels", { runner: "one", labels: ["gpu"], ...inputs }],
});
const register = (sandbox: Sandbox, name: string) => registerRunner(sandbox.world, orgId(sandbox), name);

describe("RunnerGroup", () => {
  test("130 repositories are read in full and compared as a set", async () => {
    const { sandbox, stack } = await start({ repositories: 130 });
    const repositories = Array.from({ length: 130 }, (_, index) => `repo-${String(130 - index).padStart(4, "0")}`);
    await stack.up(group({ visibility: "selected", repositories }));
    sandbox.clearLog();
    expect(await stack.refresh()).toEqual({});
    // The organization, its groups, and two pages each of the group's repositories and of all that are in sight.
    expect(sandbox.requests).toHaveLength(6);
    orgFleet(sandbox).groups[1]!.repositoryIds.pop();
    expect(await stack.refresh()).toEqual({ it: ["repositories"] });
  });

  test("members that are not declared survive an update", async () => {
    const { sandbox, stack } = await start();
    await stack.up(group({ visibility: "selected" }));
    const { id } = stack.resources.get("it")!;
    const runner = register(sandbox, "one");
    await outside(sandbox, "PUT", `${ACTIONS}/runner-groups/${id}/runners/${runner.id}`);
    await outside(sandbox, "PUT", `${ACTIONS}/runner-groups/${id}/repositories/${sandbox.repository("api").id}`);
    expect(await stack.refresh()).toEqual({});
    await stack.up(group({ visibility: "selected", name: "deployers" }));
    expect(orgFleet(sandbox)).toMatchObject({
      groups: [{}, { name: "deployers", repositoryIds: [sandbox.repository("api").id] }],
      runners: [{ runner_group_id: Number(id) }],
    });
  });

  test("a renamed repository is no drift", async () => {
    const { sandbox, stack } = await start();
    await stack.up(group({ visibility: "selected", repositories: ["api"] }));
    await outside(sandbox, "PATCH", "/repos/acme/api", { name: "backend" });
    expect(await stack.refresh()).toEqual({});
  });

  test("an unknown runner fails before any write", async () => {
    const { sandbox, stack } = await start();
    await expect(stack.up(group({ runners: ["nope"] }))).rejects.toThrow('has no runner "nope"');
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("a create whose reply is lost makes one group", async () => {
    const { sandbox, stack } = await start();
    sandbox.faults.add({ kind: "drop", when: "after", method: "POST" });
    await stack.up(group());
    expect(takeWrites(sandbox)).toEqual([`POST ${ACTIONS}/runner-groups`]);
    expect(stack.resources.get("it")!.id).toBe(String(orgFleet(sandbox).groups[1]!.id));
  });

  test("the default group can be changed, and is never deleted", async () => {
    const { sandbox, stack } = await start();
    await stack.up(group({ name: "Default", visibility: "private", adopt: true }));
    await stack.destroy();
    expect(takeWrites(sandbox)).toEqual([`PATCH ${ACTIONS}/runner-groups/1`]);
    expect(orgFleet(sandbox).groups).toMatchObject([{ name: "Default", visibility: "private" }]);
  });

  test("an inherited group changes only where the enterprise allows, and is never deleted", async () => {
    const { sandbox, stack } = await start();
    const { id, name } = inheritGroup(sandbox);
    await stack.up(group({ name, visibility: "private", adopt: true }));
    for (const change of [{ name: "ours" }, { name, restrictedToWorkflows: true }]) {
      await expect(stack.preview(group({ visibility: "private", ...change }))).rejects.toThrow("set by the enterprise");
    }
    await stack.destroy();
    expect(takeWrites(sandbox)).toEqual([`PATCH ${ACTIONS}/runner-groups/${id}`]);
  });
});

describe("HostedRunner", () => {
  const together: Program = {
    group: ["RunnerGroup", { name: "builders" }],
    runner: [
      "HostedRunner",
      ({ group }) => ({ ...LARGE, runnerGroupId: group!.runnerGroupId, enableStaticIp: true }),
      { dependsOn: ["group"] },
    ],
  };

  test("is ready after up, and gone before its group is deleted", async () => {
    const { sandbox, stack } = await start();
    expect(await stack.preview(together)).toEqual({ group: "create", runner: "create" });
    await stack.up(together);
    expect(orgFleet(sandbox).hosted).toMatchObject([{ status: "Ready" }]);
    expect(stack.outputs("runner")).toMatchObject({ status: "Ready", publicIps: [expect.stringMatching(/\/28$/)] });
    await stack.destroy();
    expect(orgFleet(sandbox)).toMatchObject({ hosted: [], groups: [{ name: "Default" }] });
  });

  test.each([
    ["Stuck", "its status is Stuck"],
    ["Provisioning", "gave up waiting for the runner to be ready"],
  ])("that stays %s fails, is recorded, and is not made twice", async (status, reason) => {
    const { sandbox, stack } = await start();
    const release = sandbox.onExchange(({ request }) => {
      if (request.method !== "POST") return;
      sandbox.clock.advance(1000);
      Object.assign(orgFleet(sandbox).hosted[0]!, { status });
    });
    await expect(stack.up(hosted(), { env: { CHARTER_MAX_WAIT: "5" } })).rejects.toThrow(reason);
    release();
    expect(await stack.up(hosted(), { refresh: true })).toEqual({ it: "update" });
    expect(orgFleet(sandbox).hosted).toMatchObject([{ id: Number(stack.resources.get("it")!.id), status: "Ready" }]);
    expect(await stack.refresh()).toEqual({});
  });

  test("waits for a name that is being given up", async () => {
    const { sandbox, stack } = await start();
    await stack.up(hosted());
    const { id } = stack.resources.get("it")!;
    stack.resources.clear();
    await outside(sandbox, "DELETE", `${ACTIONS}/hosted-runners/${id}`);
    await stack.up(hosted());
    expect(orgFleet(sandbox).hosted).toMatchObject([{ status: "Ready" }]);
    expect(stack.resources.get("it")!.id).not.toBe(id);
  });

  test("an update sends only what changed", async () => {
    const { sandbox, stack } = await start();
    await stack.up(hosted({ maximumRunners: 5 }));
    sandbox.clearLog();
    await stack.up(hosted());
    await stack.up(hosted({ size: "4-core" }));
    expect(sandbox.writes().map(({ body }) => body)).toEqual([{ size: "4-core" }]);
  });

  test("goes from a version of a custom image back to the latest", async () => {
    const { sandbox, stack } = await start();
    const { id } = addCustomImage(sandbox.world, orgId(sandbox), "golden", ["1.0.0", "1.1.0"]);
    const custom = { imageId: String(id), imageSource: "custom" };
    const version = async () => (await served(sandbox, `${ACTIONS}/hosted-runners`)).runners[0].image_details.version;
    await stack.up(hosted({ ...custom, imageVersion: "1.0.0" }));
    expect(await version()).toBe("1.0.0");
    await stack.up(hosted(custom));
    expect(await version()).toBe("latest");
    expect(await stack.refresh()).toEqual({});
  });
});

describe("runner labels", () => {
  test("follow a runner that registers again under its name", async () => {
    const { sandbox, stack } = await start();
    const first = register(sandbox, "one");
    await stack.up(labels());
    await outside(sandbox, "DELETE", `${ACTIONS}/runners/${first.id}`);
    const second = register(sandbox, "one");
    await stack.up(labels(), { refresh: true });
    expect(second.labels.map(({ name }) => name)).toContain("gpu");
  });

  test("a runner's id in place of its name replaces nothing", async () => {
    const { sandbox, stack } = await start();
    const { id } = register(sandbox, "one");
    await stack.up(labels());
    sandbox.clearLog();
    expect(await stack.up(labels({ runner: id }))).toEqual({ it: "update" });
    expect(takeWrites(sandbox)).toEqual([]);
  });

  test("a read-only label, a missing runner and an ambiguous name are refused", async () => {
    const { sandbox, stack } = await start();
    await expect(stack.up(labels())).rejects.toThrow("register the runner first");
    register(sandbox, "one");
    await expect(stack.up(labels({ labels: ["linux"] }))).rejects.toThrow('"Linux" is read-only');
    register(sandbox, "ONE");
    await expect(stack.up(labels())).rejects.toThrow("Give an id");
    expect(takeWrites(sandbox)).toEqual([]);
  });
});

test.each<[Program, string]>([
  [group({ repositories: ["web"] }), 'repositories: can be given only with visibility "selected"'],
  [group({ selectedWorkflows: ["acme/web/ci.yml@main"] }), "needs restrictedToWorkflows"],
  [group({ restrictedToWorkflows: true, selectedWorkflows: ["acme/web/ci.yml"] }), "path@ref"],
  [group({ restrictedToWorkflows: true, selectedWorkflows: ["acme/web/../ci.yml@main"] }), 'not contain ".."'],
  [hosted({ maximumRunners: 0 }), "maximumRunners:"],
  [hosted({ name: "a b" }), "name: must be 1 to 64"],
  [hosted({ imageVersion: "1.0.0" }), 'only with imageSource "custom"'],
  [labels({ labels: ["a,b"] }), "no comma"],
])("bad input %# fails at preview", async (program, reason) => {
  const { sandbox, stack } = await start();
  await expect(stack.preview(program)).rejects.toThrow(reason);
  expect(sandbox.requests).toEqual([]);
});

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { configure as configurePrune } from "../../cli/commands/prune";
import { statusOf } from "../../gitops/report";
import { Lifecycle } from "../../provider/lifecycle";
import { kindNamed } from "../../resources";
import type { Sandbox } from "../../sandbox";
import { deployed, gist, scan, SECRETS, VARIABLES } from "../drift/support";
import { call } from "../support/calls";
import { runCommand, temporaryFolder } from "../support/command";
import { openSandbox, outside, served, sessionOn, takeWrites } from "../support/sandbox";
import { type Program, type Props, Stack } from "../support/stack";

const inApi = (inputs: Props = {}): Program => ({
  key: ["RepoSecret", { repository: "api", name: "KEY", value: "first-value", ...inputs }],
});
const valueIn = (sandbox: Sandbox, repository: string) =>
  sandbox.secretValue(`/repos/${repository}/actions/secrets/KEY`);

/** The state as the first release wrote it, which has no id of an owner and none of a listed repository. */
function asReleased(stack: Stack) {
  for (const { outputs } of stack.resources.values()) {
    for (const record of ["ownerId", "pins", "instance"]) delete outputs.__charter[record];
  }
}

describe.each([
  ["today's", () => {}],
  ["a released", asReleased],
])("with %s state, a repository that was transferred", (_, age) => {
  async function transferred() {
    const { sandbox, stack } = await deployed(inApi());
    age(stack);
    sandbox.addOrg("foxglove");
    await outside(sandbox, "POST", "/repos/acme/api/transfer", { new_owner: "foxglove" });
    sandbox.clock.advance(60_000);
    return { sandbox, stack };
  }

  test("gets no new value, is reported, and is released", async () => {
    const { sandbox, stack } = await transferred();
    for (const refresh of [false, true]) {
      await expect(stack.up(inApi({ value: "rotated" }), { refresh })).rejects.toThrow("transferred to foxglove");
    }
    await stack.up(inApi(), { refresh: true });
    expect((await scan(stack)).findings).toMatchObject([
      { message: expect.stringContaining("transferred to foxglove") },
    ]);
    await stack.up({});
    expect(takeWrites(sandbox)).toEqual([]);
    expect(valueIn(sandbox, "foxglove/api")).toBe("first-value");
  });

  test("is managed again once the program names its new owner", async () => {
    const { sandbox, stack } = await transferred();
    const moved = inApi({ repository: "foxglove/api", value: "rotated" });
    expect(await stack.up(moved, { refresh: true })).toEqual({ key: "update" });
    expect(valueIn(sandbox, "foxglove/api")).toBe("rotated");
    expect(await stack.refresh()).toEqual({});
  });

  test("is not reached through its old name by a new resource or an operation", async () => {
    const { sandbox } = await transferred();
    await expect(new Stack(sandbox).up(inApi({ name: "NEW" }))).rejects.toThrow("it is now foxglove/api");
    await expect(call(sandbox, "createRunnerRegistrationToken", { repository: "api" })).rejects.toThrow("foxglove");
    expect(sandbox.writes().filter(({ status }) => status !== 307)).toEqual([]);
  });
});

test("a transfer in the middle of a run is not followed by a write", async () => {
  const { sandbox, stack } = await deployed(inApi());
  sandbox.addOrg("foxglove");
  const stop = sandbox.onExchange(() => {
    stop();
    void sandbox.call("POST", "/repos/acme/api/transfer", { new_owner: "foxglove" });
    sandbox.clock.advance(5000);
  });
  await expect(stack.up(inApi({ value: "rotated" }))).rejects.toThrow("belongs to foxglove");
  expect(valueIn(sandbox, "foxglove/api")).toBe("first-value");
});

test("a renamed repository is followed and reported, and its namesake gets no write", async () => {
  const granted = (repositories: string[]): Program => ({
    shared: ["OrgSecret", { name: "SHARED", value: "rotated", visibility: "selected", repositories }],
  });
  const { sandbox, stack } = await deployed({ ...inApi(), ...granted(["api"]) });
  const grants = async () =>
    (await served(sandbox, `${SECRETS}/SHARED/repositories`)).repositories.map(({ name }: Props) => name);
  await outside(sandbox, "PATCH", "/repos/acme/api", { name: "legacy" });
  sandbox.addRepository("api");

  const report = await scan(stack);
  expect(statusOf(report)).toBe("clean");
  expect(report.notes).toEqual([expect.stringContaining("acme/api is now called acme/legacy")]);
  await stack.up({ ...inApi({ value: "rotated" }), ...granted(["api", "web"]) }, { refresh: true });
  expect([valueIn(sandbox, "acme/legacy"), valueIn(sandbox, "acme/api")]).toEqual(["rotated", undefined]);
  expect((await grants()).sort()).toEqual(["legacy", "web"]);

  await outside(sandbox, "PUT", `${SECRETS}/SHARED/repositories`, {
    selected_repository_ids: ["api", "web"].map((name) => sandbox.repository(name).id),
  });
  expect(gist(await scan(stack))).toContain("changed shared repositories");
  await stack.up(granted(["legacy", "api"]), { refresh: true });
  expect((await grants()).sort()).toEqual(["api", "legacy"]);
});

test("a secret follows its name to a repository that was deleted and made anew", async () => {
  const { sandbox, stack } = await deployed(inApi());
  await outside(sandbox, "DELETE", "/repos/acme/api");
  sandbox.addRepository("api");
  await expect(stack.up(inApi({ value: "rotated" }))).rejects.toThrow("--refresh");
  await stack.up(inApi(), { refresh: true });
  expect(valueIn(sandbox, "acme/api")).toBe("first-value");
});

test("the resources of a deleted repository stop no run, are never called clean, and leave with one edit", async () => {
  const variables = Array.from({ length: 12 }, (_, n) => [
    `v${n}`,
    ["RepoVariable", { repository: "api", name: `V${n}`, value: "v" }],
  ]);
  const { sandbox, stack } = await deployed(Object.fromEntries(variables));
  await outside(sandbox, "DELETE", "/repos/acme/api");
  await stack.up(
    { ...Object.fromEntries(variables), new: ["OrgVariable", { name: "NEW", value: "v" }] },
    { refresh: true },
  );
  expect(stack.outputs("v0").drifted).toContain("value");
  expect((await scan(stack)).notChecked).toHaveLength(12);
  await stack.up({}, { refresh: true });
  expect(stack.resources.size).toBe(0);
  expect(stack.announced.filter((text) => /leaves the state.*cannot be found/.test(text))).toHaveLength(12);
});

test("a file and a secret in an archived repository are released, with the reason", async () => {
  const file: Program = { file: ["RepoFile", { repository: "api", path: "a.txt", content: "a" }] };
  const { sandbox, stack } = await deployed({ ...inApi(), ...file });
  await outside(sandbox, "PATCH", "/repos/acme/api", { archived: true });
  await stack.up({});
  expect(stack.announced.filter((text) => /leaves the state.*archived/.test(text))).toHaveLength(2);
  expect(valueIn(sandbox, "acme/api")).toBe("first-value");
});

describe("a renamed organization", () => {
  const region = (value: string, more: Props = {}): Program => ({
    region: ["OrgVariable", { name: "REGION", value, ...more }],
  });
  const valueOf = async (sandbox: Sandbox, org: string) =>
    (await served(sandbox, `/orgs/${org}/actions/variables/REGION`))?.value;

  test("is followed, and a namesake gets no write", async () => {
    const { sandbox, stack } = await deployed(region("eu"));
    sandbox.renameOrg("acme", "apex");
    sandbox.addOrg("acme");
    await stack.up(region("us"), { refresh: true });
    expect([await valueOf(sandbox, "apex"), await valueOf(sandbox, "acme")]).toEqual(["us", undefined]);
    expect(stack.announced).toContainEqual(expect.stringContaining("acme is now called apex"));
  });

  test.each([
    ["a setting", {}, { CHARTER_ORG: "apex" }],
    ["an input", { org: "apex" }, {}],
  ])("takes its new name from %s without a write", async (_, inputs, env) => {
    const { sandbox, stack } = await deployed({ ...region("eu"), ...inApi() });
    sandbox.renameOrg("acme", "apex");
    const steps = await stack.up({ ...region("eu", inputs), ...inApi(inputs) }, { refresh: true, env });
    expect(Object.values(steps)).not.toContain("replace");
    expect(takeWrites(sandbox)).toEqual([]);
    expect(await stack.refresh({ env })).toEqual({});
  });

  test("has its id learned by the first read of a released state, with no write", async () => {
    const { sandbox, stack } = await deployed(region("eu"));
    asReleased(stack);
    expect(await stack.refresh()).toEqual({});
    expect(await stack.preview(region("eu"))).toEqual({ region: "same" });
    expect(takeWrites(sandbox)).toEqual([]);
    sandbox.renameOrg("acme", "apex");
    await stack.destroy();
    expect(await valueOf(sandbox, "apex")).toBeUndefined();
  });

  test.each([
    ["today's", () => {}, "clean"],
    ["a released", asReleased, "incomplete"],
  ])("does not make what %s state declares unmanaged", async (_, age, status) => {
    const { sandbox, stack } = await deployed(region("eu", { org: "acme" }));
    age(stack);
    sandbox.renameOrg("acme", "apex");
    const report = await scan(stack, { unmanaged: true, org: "apex", kinds: ["OrgVariable"] });
    expect(statusOf(report)).toBe(status);
  });

  test.each([
    ["today's", () => {}, 0],
    ["a released", asReleased, 1],
  ])("has nothing pruned that %s state declares under the old name", async (_, age, code) => {
    const { sandbox, stack } = await deployed({ ...region("eu", { org: "acme" }), ...inApi({ org: "acme" }) });
    age(stack);
    sandbox.renameOrg("acme", "apex");
    const folder = temporaryFolder();
    writeFileSync(join(folder, "state.json"), JSON.stringify(stack.export()));
    const files = ["--state", join(folder, "state.json"), "--list", join(folder, "list.json")];
    for (const kinds of ["OrgVariable", "RepoSecret"]) {
      const args = [...files, "--org", "apex", "--repos", "--kinds", kinds, "--allow-empty", "--max-deletes", "9"];
      expect(await runCommand(configurePrune, args, sandbox.env)).toMatchObject({ code });
    }
  });
});

test("another host name of the same server is no reason to delete, while another server is", async () => {
  const [sandbox, other] = [await openSandbox(), await openSandbox()];
  const secret = (inputs: Props): Program => ({ key: ["OrgSecret", { name: "KEY", adopt: true, ...inputs }] });
  const stack = new Stack(sandbox, {
    CHARTER_ALIAS_BASE_URL: sandbox.aliasUrl,
    CHARTER_ALIAS_TOKEN: sandbox.token,
    CHARTER_OTHER_BASE_URL: other.url,
    CHARTER_OTHER_TOKEN: other.token,
  });
  await sandbox.setSecret(`${SECRETS}/KEY`, "irreplaceable", { visibility: "private" });
  await stack.up(secret({}));
  await stack.up(secret({ connection: "alias" }));
  expect(takeWrites(sandbox)).toEqual([]);
  await stack.up(secret({ connection: "other", value: "elsewhere" }));
  expect(takeWrites(sandbox)).toEqual([`DELETE ${SECRETS}/KEY`]);
});

test("a rename that is held up does not take away what a new resource adopts", async () => {
  const { sandbox, stack } = await deployed({ old: ["OrgVariable", { name: "X", value: "v" }] });
  const lifecycle = new Lifecycle(sessionOn(sandbox));
  const kind = kindNamed("OrgVariable");
  const { id, outputs } = stack.resources.get("old")!;
  const refused = new Promise((resolve) => sandbox.onExchange(() => sandbox.writes().length > 0 && resolve(undefined)));
  sandbox.faults.add({ kind: "secondary-limit", seconds: 30, method: "PATCH" });
  const rename = lifecycle.update(kind, id, outputs, { name: "Z", value: "v" });
  await refused;
  await Promise.all([lifecycle.create(kind, { name: "X", value: "v", adopt: true }), rename]);
  expect((await served(sandbox, VARIABLES)).variables.map(({ name }: Props) => name)).toEqual(["X", "Z"]);
});

describe("a secret that was adopted without a value", () => {
  const program: Program = {
    key: ["OrgSecret", { name: "KEY", adopt: true }],
    region: ["OrgVariable", { name: "REGION", value: "eu" }],
  };

  test.each([
    [
      "widened",
      (sandbox: Sandbox) => sandbox.setSecret(`${SECRETS}/KEY`, "theirs", { visibility: "all" }),
      "changed key visibility",
    ],
    ["deleted", (sandbox: Sandbox) => outside(sandbox, "DELETE", `${SECRETS}/KEY`), "missing key"],
  ])("and is %s by hand stays reported, while other drift is repaired", async (_, edit, finding) => {
    const sandbox = await openSandbox();
    await sandbox.setSecret(`${SECRETS}/KEY`, "theirs", { visibility: "private" });
    const stack = new Stack(sandbox);
    await stack.up(program);
    await edit(sandbox);
    await outside(sandbox, "PATCH", `${VARIABLES}/REGION`, { value: "us" });
    for (const refresh of [true, false, true]) await stack.up(program, { refresh });
    expect((await served(sandbox, `${VARIABLES}/REGION`)).value).toBe("eu");
    expect(gist(await scan(stack))).toEqual([finding]);
    expect(stack.announced).toContainEqual(expect.stringMatching(/OrgSecret "KEY": warning: it stays drifted/));
  });
});

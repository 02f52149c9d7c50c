// Faults that the seeds have found, each in its smallest form.
import { expect, test } from "vitest";
import { asApp } from "../support/calls";
import { openSandbox, outside, served, takeWrites } from "../support/sandbox";
import { type Props, Stack } from "../support/stack";

test.each([{ exclude: ["new"] }, { continueOnError: true }])(
  "a renamed resource keeps the link of a team whose slug is out of date, with %j",
  async (flags) => {
    const sandbox = await openSandbox();
    const stack = new Stack(sandbox);
    const link = { team: "payments", group: 41 };
    await stack.up({ old: ["ExternalGroupLink", link] });
    await outside(sandbox, "PATCH", "/orgs/acme/teams/payments", { name: "Money" });
    await stack.up({ new: ["ExternalGroupLink", { ...link, adopt: true }] }, flags).catch(() => undefined);
    expect(stack.resources.has("old")).toBe(false);
    expect((await served(sandbox, "/orgs/acme/teams/money/external-groups")).groups).toHaveLength(1);
  },
);

test("an App follows a renamed organization's repository, though it is installed where the old name went", async () => {
  const sandbox = await openSandbox();
  const stack = new Stack(sandbox, { ...asApp(sandbox), CHARTER_ORG: "acme" });
  const secret = (value: string): Props => ({ key: ["RepoSecret", { repository: "api", name: "KEY", value }] });
  await stack.up(secret("one"));
  sandbox.renameOrg("acme", "apex");
  sandbox.addOrg("acme");
  sandbox.addRepository("api", { org: "acme" });
  sandbox.clearLog();
  await stack.up(secret("two"), { refresh: true });
  expect(takeWrites(sandbox).filter((write) => write.startsWith("PUT"))).toEqual([
    "PUT /repos/apex/api/actions/secrets/KEY",
  ]);
});

test("a deleted repository has no successor in the organization that took its owner's name", async () => {
  const sandbox = await openSandbox();
  const stack = new Stack(sandbox, { CHARTER_ORG: "acme" });
  const program: Props = { key: ["RepoSecret", { repository: "api", name: "KEY", value: "one" }] };
  await stack.up(program);
  await outside(sandbox, "DELETE", "/repos/acme/api");
  sandbox.renameOrg("acme", "apex");
  sandbox.addOrg("acme");
  sandbox.addRepository("api", { org: "acme" });
  sandbox.clearLog();
  await stack.up(program, { refresh: true });
  expect(takeWrites(sandbox)).toEqual([]);
});

test.each([
  ["through a second host name", { connection: "alias" }, {}],
  ["in a step that the run leaves out", {}, { exclude: ["new"] }],
])("a group whose create had no answer stays if another resource has it and renames it %s", async (_, edit, flags) => {
  const sandbox = await openSandbox();
  const alias = { CHARTER_ALIAS_BASE_URL: sandbox.aliasUrl, CHARTER_ALIAS_TOKEN: sandbox.token };
  const stack = new Stack(sandbox, { ...alias, CHARTER_ALIAS_ORG: "acme" });
  const group = (name: string, dependsOn: string[] = []): Props => ({
    new: ["RunnerGroup", { name, adopt: true, ...edit }, { dependsOn }],
  });
  await stack.up({ old: ["RunnerGroup", { name: "builders" }] });
  const old = stack.resources.get("old")!;
  const records = { ...old.outputs.__charter, id: undefined, instance: undefined, unfinished: true };
  stack.resources.set("old", { ...old, id: "made-up", outputs: { ...old.outputs, __charter: records } });
  await stack.up(group("builders"), { target: ["new"] });
  // The step of another group has the first host name's listing read before the rename.
  await stack.up({ other: ["RunnerGroup", { name: "others" }], ...group("makers", ["other"]) }, flags);
  expect(stack.resources.has("old")).toBe(false);
  expect(await served(sandbox, `/orgs/acme/actions/runner-groups/${old.id}`)).toBeDefined();
});

test("a secret stays that a resource outside the run has, under a name that its repository has lost", async () => {
  const sandbox = await openSandbox();
  const stack = new Stack(sandbox);
  const secret = (repository: string): Props => ["RepoSecret", { repository, name: "KEY", value: "v", adopt: true }];
  await stack.up({ old: secret("web") });
  await outside(sandbox, "PATCH", "/repos/acme/web", { name: "site" });
  await stack.up({ new: secret("site") }, { target: ["new"] });
  await outside(sandbox, "PATCH", "/repos/acme/site", { name: "www" });
  sandbox.addRepository("site");
  await stack.up({ new: secret("site") }, { target: ["old"] });
  expect(stack.resources.has("old")).toBe(false);
  expect(await served(sandbox, "/repos/acme/www/actions/secrets/KEY")).toBeDefined();
});

test("an owner whom a failed update has removed can be listed as a member", async () => {
  const sandbox = await openSandbox({ users: ["birch", "fir"], acceptInvitations: true });
  const stack = new Stack(sandbox);
  const people = (owners: string[], members: string[]): Props => ({
    people: ["OrgMembers", { owners: ["sandbox-admin", ...owners], members, maxRemovals: 2 }],
  });
  await stack.up(people(["birch", "fir"], []));
  sandbox.faults.add({ kind: "status", status: 422, method: "DELETE", path: /memberships/, skip: 1 });
  await expect(stack.up(people([], []))).rejects.toThrow("422");
  await stack.up(people([], ["birch", "fir"]));
  for (const login of ["birch", "fir"])
    expect(await served(sandbox, `/orgs/acme/memberships/${login}`)).toMatchObject({ role: "member" });
  expect(stack.outputs("people").__charter.memo).toBeUndefined();
});

test("a plan lists no delete of a variable that another resource has too, and renames first", async () => {
  const sandbox = await openSandbox();
  const stack = new Stack(sandbox);
  const variable = (name: string): Props => ({
    new: ["OrgVariable", { name, value: "1", visibility: "all", adopt: true }],
  });
  await stack.up({ old: variable("A").new });
  await stack.up(variable("A"), { target: ["new"] });
  const steps = await stack.forecast(variable("B"));
  expect(steps.find(({ name }) => name === "old")).toMatchObject({ removal: { decision: { is: "keep" } } });
  sandbox.clearLog();
  await stack.up(variable("B"));
  expect(takeWrites(sandbox)).toEqual(["PATCH /orgs/acme/actions/variables/A"]);
});

test.each([
  ["through a second host name", { connection: "alias" }],
  ["by its repository's new name", { repository: "core" }],
])("a variable stays that is declared %s, under the organization's old one", async (_, edit) => {
  const sandbox = await openSandbox();
  const alias = { CHARTER_ALIAS_BASE_URL: sandbox.aliasUrl, CHARTER_ALIAS_TOKEN: sandbox.token };
  const stack = new Stack(sandbox, { CHARTER_ORG: "acme", ...alias });
  const inputs = { repository: "api", name: "A", value: "1", adopt: true };
  await stack.up({ a: ["RepoVariable", inputs] });
  await outside(sandbox, "PATCH", "/repos/acme/api", { name: "core" });
  sandbox.renameOrg("acme", "apex");
  const run = stack.up({ a: ["RepoVariable", { ...inputs, ...edit }, { deleteBeforeReplace: true }] });
  await expect(run).rejects.toThrow("unknown repository");
  expect(await served(sandbox, "/repos/apex/core/actions/variables/A")).toBeDefined();
});

test("a variable that moves to another server is deleted first, though the names there are the same", async () => {
  const [sandbox, other] = [await openSandbox(), await openSandbox()];
  const stack = new Stack(sandbox, { CHARTER_OTHER_BASE_URL: other.url, CHARTER_OTHER_TOKEN: other.token });
  const inputs = { name: "A", value: "1", visibility: "all" };
  await stack.up({ a: ["OrgVariable", inputs] });
  await stack.up({ a: ["OrgVariable", { ...inputs, connection: "other" }, { deleteBeforeReplace: true }] });
  expect(takeWrites(sandbox).at(-1)).toBe("DELETE /orgs/acme/actions/variables/A");
  expect(takeWrites(other)).toEqual(["POST /orgs/acme/actions/variables"]);
});

test("a plan sees no conflict in an update of a secret that another resource gives up", async () => {
  const stack = new Stack(await openSandbox());
  const secret = (name: string, value: string) => ({ name, value, visibility: "all", adopt: true });
  await stack.up({ old: ["OrgSecret", secret("A", "one")] });
  await stack.up({ new: ["OrgSecret", secret("A", "one")] }, { target: ["new"] });
  const program: Props = {
    old: ["OrgSecret", secret("B", "one"), { deleteBeforeReplace: true }],
    new: ["OrgSecret", secret("A", "two")],
  };
  expect((await stack.forecast(program)).map(({ write }) => write?.doubt)).toEqual([undefined, undefined]);
  await stack.up(program);
  expect(stack.sandbox.secretValue("/orgs/acme/actions/secrets/A")).toBe("two");
});

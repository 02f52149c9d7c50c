import { expect, test } from "vitest";
import { takeInventory } from "../../../provider/inventory";
import { kindNamed } from "../../../resources";
import type { Sandbox } from "../../../sandbox";
import { addExternalGroup, externalGroups } from "../../../sandbox/routes/teams/external-groups";
import { teams } from "../../../sandbox/model/teams";
import { openSandbox, outside, sessionOn, takeWrites } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";

const linkOf = (team: string) => `/orgs/acme/teams/${team}/external-groups`;
const link = (inputs: Props = {}): Program => ({
  link: ["ExternalGroupLink", { team: "payments", group: 41, ...inputs }],
});
const team = (sandbox: Sandbox, name: string) => sandbox.state(teams).find(({ slug }) => slug === name)!;

async function fresh() {
  const sandbox = await openSandbox();
  return { sandbox, stack: new Stack(sandbox) };
}

test("a change of group is one PATCH, with no warning", async () => {
  const { sandbox, stack } = await fresh();
  await stack.up(link());
  sandbox.clearLog();
  await stack.up(link({ group: "Billing Engineers" }));
  expect(takeWrites(sandbox)).toEqual([`PATCH ${linkOf("payments")}`]);
  expect(team(sandbox, "payments").groupId).toBe(42);
  expect(stack.announced).toEqual([]);
});

test("unlinking warns with the count of all members, over every page", async () => {
  const { sandbox, stack } = await fresh();
  addExternalGroup(sandbox.world, { name: "All", members: Array.from({ length: 130 }, (_, i) => `person-${i}`) });
  await stack.up(link({ group: "All" }));
  await stack.destroy();
  expect(stack.announced).toEqual([expect.stringMatching(/warning.*130 members of "All".*removed from the org/)]);
  expect(team(sandbox, "payments").groupId).toBeNull();
});

test("a link whose group was deleted leaves the state without an error", async () => {
  for (const refresh of [true, false]) {
    const { sandbox, stack } = await fresh();
    await stack.up(link({ team: "interns", group: 77 }));
    sandbox.state(externalGroups).pop();
    sandbox.clearLog();
    await stack.up({}, { refresh });
    expect([stack.resources.size, takeWrites(sandbox)]).toEqual([0, []]);
  }
});

test("adopting and deleting one team's link leaves the group's other teams alone", async () => {
  const { sandbox, stack } = await fresh();
  for (const slug of ["payments", "billing"]) await outside(sandbox, "PATCH", linkOf(slug), { group_id: 41 });
  await stack.up(link({ team: "billing", adopt: true }));
  await stack.destroy();
  expect(takeWrites(sandbox)).toEqual([`DELETE ${linkOf("billing")}`]);
  expect(team(sandbox, "payments").groupId).toBe(41);
});

test("a name must match exactly one group, and the error says which were found", async () => {
  const { sandbox, stack } = await fresh();
  await expect(stack.up(link({ group: "Payments" }))).rejects.toThrow(
    /no group is named exactly "Payments".*: "Payments Engineers" \(id 41\)/,
  );
  addExternalGroup(sandbox.world, { id: 78, name: "Interns" });
  await expect(stack.up(link({ group: "Interns" }))).rejects.toThrow(/several groups.*\(id 77\).*\(id 78\)/);
  expect(takeWrites(sandbox)).toEqual([]);
});

test("a name is found on a later page, with one listing for all links", async () => {
  const { sandbox, stack } = await fresh();
  for (let i = 0; i < 150; i++) addExternalGroup(sandbox.world, { id: 5000 + i, name: `Group ${i}` });
  await stack.up({ ...link({ group: "Group 149" }), other: link({ team: "billing", group: "Group 14" }).link! });
  expect([team(sandbox, "payments").groupId, team(sandbox, "billing").groupId]).toEqual([5149, 5014]);
  expect(sandbox.requests.filter(({ path }) => path === "/orgs/acme/external-groups")).toHaveLength(2);
});

test.each([
  [{ team: "nobody" }, /team: unknown team "nobody"/],
  [{ group: 999 }, /no external group with the id 999/],
  [{ team: "platform" }, /no members added by hand/],
  [{ team: "a/b" }, /team: unknown team "a\/b"/],
])("%o is refused with its cause", async (inputs, message) => {
  const { sandbox, stack } = await fresh();
  team(sandbox, "platform").manualMembers.push("someone");
  await expect(stack.up(link(inputs))).rejects.toThrow(message);
  expect(stack.resources.size).toBe(0);
});

test("a 404 for a team that exists keeps the state, and names the edition and the permission", async () => {
  const { sandbox, stack } = await fresh();
  await stack.up(link());
  sandbox.faults.add({ kind: "status", status: 404, path: linkOf("payments"), times: "always" });
  await expect(stack.refresh()).rejects.toThrow(/this edition of the server lacks external groups.*members: write/);
  expect(stack.resources.size).toBe(1);
});

test.each([
  ["groups", 2, 5],
  ["teams", 4, 7],
])("links are listed by asking the %s when those are fewer", async (_, groupCount, requests) => {
  const { sandbox } = await fresh();
  sandbox.state(externalGroups).splice(groupCount);
  team(sandbox, "platform").manualMembers.push("someone");
  for (const slug of ["payments", "billing"]) await outside(sandbox, "PATCH", linkOf(slug), { group_id: 42 });
  const scope = { org: "acme", kinds: [kindNamed("ExternalGroupLink")], repositories: [] };
  const { items } = await takeInventory(sessionOn(sandbox), scope);
  expect(items.map(({ values }) => values)).toEqual([
    { team: "payments", group: 42 },
    { team: "billing", group: 42 },
  ]);
  expect(sandbox.requests).toHaveLength(requests);
});

/** The team `payments` is renamed to `treasury`, and a new team takes its slug. */
async function renamedWithNamesake() {
  const { sandbox, stack } = await fresh();
  await stack.up(link());
  team(sandbox, "payments").slug = "treasury";
  await outside(sandbox, "POST", "/orgs/acme/teams", { name: "payments" });
  sandbox.clearLog();
  return { sandbox, stack };
}

test("a renamed team is followed and reported, and its namesake gets no write", async () => {
  const { sandbox, stack } = await renamedWithNamesake();
  expect(await stack.refresh()).toEqual({});
  expect(stack.announced).toEqual([expect.stringContaining("team payments is now called treasury")]);
  await stack.up(link({ group: 42 }));
  await outside(sandbox, "DELETE", linkOf("treasury"));
  await stack.up(link({ group: 42 }), { refresh: true });
  await stack.destroy();
  expect(takeWrites(sandbox)).toEqual(["PATCH", "PATCH", "DELETE"].map((method) => `${method} ${linkOf("treasury")}`));
});

test("the team's new slug replaces nothing, and another team's does", async () => {
  const { sandbox, stack } = await renamedWithNamesake();
  expect([await stack.up(link({ team: "treasury" })), takeWrites(sandbox)]).toEqual([{ link: "update" }, []]);
  expect(await stack.up(link({ team: "billing" }))).toEqual({ link: "replace" });
  expect(takeWrites(sandbox)).toEqual([`PATCH ${linkOf("billing")}`, `DELETE ${linkOf("treasury")}`]);
});

test("a renamed group is followed, and its namesake does not pass for it", async () => {
  const { sandbox, stack } = await fresh();
  const program = link({ group: "Payments Engineers" });
  await stack.up(program);
  sandbox.state(externalGroups).find(({ id }) => id === 41)!.name = "Treasurers";
  addExternalGroup(sandbox.world, { id: 90, name: "Payments Engineers" });
  expect(await stack.refresh()).toEqual({});
  expect(stack.announced).toEqual([expect.stringContaining("is now called Treasurers")]);
  for (const [method, body] of [["PATCH", { group_id: 90 }], ["DELETE"]] as const) {
    await outside(sandbox, method, linkOf("payments"), body);
    expect(await stack.refresh()).toEqual({ link: ["group"] });
    await stack.up(program);
    expect(team(sandbox, "payments").groupId).toBe(41);
  }
});

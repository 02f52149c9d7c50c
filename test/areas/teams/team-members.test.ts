import { expect, test } from "vitest";
import type { SandboxOptions } from "../../../sandbox";
import { expectCloned } from "../../support/clone";
import { outside, served, takeWrites } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";
import { scene, TEAMS } from "./support";

const MEMBERSHIPS = `${TEAMS}/platform/memberships`;
const listing = (inputs: Props, dependsOn?: string[]): Program => ({
  it: ["TeamMembers", { team: "platform", ...inputs }, { dependsOn }],
});

test("a person in two roles fails at preview", async () => {
  const { stack } = await scene();
  await expect(stack.preview(listing({ maintainers: ["wren"], members: ["Wren"] }))).rejects.toThrow(
    /members: .*of maintainers/,
  );
});

test.each([
  ["nobody", /members: unknown user "nobody"/],
  ["finch", /members: "finch" is not in acme, and a team invites nobody/],
])("listing %s fails in a plan and before any write", async (login, message) => {
  const { sandbox, stack } = await scene();
  const program = listing({ maintainers: ["wren"], members: [login] });
  expect((await stack.forecast(program))[0]!.write!.doubt).toEqual({
    is: "failure",
    reason: expect.stringMatching(message),
  });
  await expect(stack.up(program)).rejects.toThrow(message);
  expect(takeWrites(sandbox)).toEqual([]);
});

test("someone who is no owner keeps control of the team that they create, and maintainers are added first", async () => {
  const { sandbox, tokenOf, rolesIn } = await scene();
  sandbox.addMember("robin");
  const stack = new Stack(sandbox, tokenOf("wren"));
  const lists = { team: "storage", members: ["robin"], maintainers: ["lark"], exclusive: true };
  await stack.up({ team: ["Team", { name: "Storage" }], ...listing(lists, ["team"]) });
  expect(takeWrites(sandbox).map((write) => write.split("/").at(-1))).toEqual(["teams", "lark", "robin"]);
  expect(rolesIn("storage")).toEqual({ wren: "maintainer", lark: "maintainer", another: "member" });
  expect(await stack.refresh()).toEqual({});
  const demoting = stack.up({
    team: ["Team", { name: "Storage" }],
    ...listing({ ...lists, members: ["wren"] }, ["team"]),
  });
  await expect(demoting).rejects.toThrow(/only control of the team/);
});

test("an invitee is pending in the team, with one invitation, and cannot leave the organization while listed", async () => {
  const { sandbox, stack, rolesIn } = await scene();
  const program = (members: string[]): Program => ({
    people: ["OrgMembers", { members }],
    ...listing({ maintainers: ["finch"] }, ["people"]),
  });
  expect((await stack.forecast(program(["finch"]))).map(({ write }) => write?.doubt?.is)).toEqual([
    undefined,
    "pending",
  ]);
  await stack.up(program(["finch"]));
  expect(await served(sandbox, `${MEMBERSHIPS}/finch`)).toMatchObject({ state: "pending", role: "maintainer" });
  expect(await served(sandbox, "/orgs/acme/invitations")).toHaveLength(1);
  await expectCloned(sandbox, stack, program(["finch"]));
  expect(await stack.refresh()).toEqual({});
  sandbox.acceptInvitation("finch");
  expect([await stack.refresh(), rolesIn("platform")]).toEqual([{}, { finch: "maintainer" }]);
  await expect(stack.up(program([]))).rejects.toThrow(/a TeamMembers resource still lists it/);
  expect(takeWrites(sandbox)).toEqual([]);
});

test("someone who left the organization is not invited back by a repair", async () => {
  const { sandbox, stack } = await scene();
  await stack.up(listing({ members: ["lark"] }));
  await outside(sandbox, "DELETE", "/orgs/acme/memberships/lark");
  await expect(stack.up(listing({ members: ["lark"] }), { refresh: true })).rejects.toThrow(/invites nobody/);
  expect(await served(sandbox, "/orgs/acme/invitations")).toEqual([]);
});

test("an owner matches either list for as long as they are one", async () => {
  const { sandbox, stack, rolesIn } = await scene();
  await outside(sandbox, "PUT", "/orgs/acme/memberships/wren", { role: "admin" });
  await stack.up(listing({ members: ["wren"] }));
  expect([await stack.refresh(), rolesIn("platform")]).toEqual([{}, { wren: "member" }]);
  await outside(sandbox, "PUT", `${MEMBERSHIPS}/wren`, { role: "maintainer" });
  expect(await stack.refresh()).toEqual({});
  await outside(sandbox, "PUT", "/orgs/acme/memberships/wren", { role: "member" });
  expect(await stack.refresh()).toEqual({ it: ["members"] });
});

test("an owner who is moved to the other list has that role once they are no owner", async () => {
  const { sandbox, stack, rolesIn } = await scene();
  await outside(sandbox, "PUT", "/orgs/acme/memberships/wren", { role: "admin" });
  await stack.up(listing({ maintainers: ["wren"] }));
  await stack.up(listing({ members: ["wren"] }));
  expect([await stack.refresh(), rolesIn("platform")]).toEqual([{}, { wren: "member" }]);
});

const PLAIN = { switches: ["plain-team-members"] };

test.each<[string, SandboxOptions, boolean]>([
  ["REST tells", {}, true],
  ["GraphQL tells", PLAIN, true],
  ["nothing tells", { ...PLAIN, graphql: false }, false],
])("the members of a child team are left alone where %s them apart", async (_, options, isTold) => {
  const { sandbox, stack, rolesIn, inventory } = await scene(options);
  sandbox.addTeam("Storage", { parent: "platform", members: ["wren", "lark"] });
  const program = listing({ members: ["wren"], exclusive: true });
  await stack.up(program);
  expect([takeWrites(sandbox), await stack.refresh()]).toEqual([[`PUT ${MEMBERSHIPS}/wren`], {}]);
  await expectCloned(sandbox, stack, program);
  const { items, unreadable } = await inventory("TeamMembers");
  expect(items.find(({ inputs }) => inputs.team === "platform")?.inputs.members).toEqual(isTold ? ["wren"] : undefined);
  expect(unreadable.some(({ reason }) => reason.includes("does not tell"))).toBe(!isTold);

  const stored = stack.resources.get("it")!;
  await stack.up(listing({ members: [] }));
  expect([rolesIn("platform"), rolesIn("storage")]).toEqual([{}, { wren: "member", lark: "member" }]);
  stack.resources.set("it", stored);
  expect(await stack.refresh()).toEqual(isTold ? { it: ["members"] } : {});
});

test("a member whom the server promotes is drift, and is demoted again", async () => {
  const { stack, rolesIn } = await scene({ switches: ["team-promotes-member"] });
  await stack.up(listing({ maintainers: ["wren"], members: ["lark"] }));
  await stack.up(listing({ members: ["lark"] }));
  expect(await stack.refresh()).toEqual({ it: ["members"] });
  await stack.up(listing({ members: ["lark"] }));
  expect(rolesIn("platform")).toEqual({ lark: "member" });
});

test("the members go with their team, and its namesake gets no write without a refresh", async () => {
  const { sandbox, stack, rolesIn } = await scene();
  await stack.up(listing({ members: ["wren"] }));
  await outside(sandbox, "DELETE", `${TEAMS}/platform`);
  sandbox.addTeam("Platform");
  sandbox.clearLog();
  await expect(stack.up(listing({ members: ["lark"] }))).rejects.toThrow(/gone.*--refresh/);
  expect([takeWrites(sandbox), await stack.refresh()]).toEqual([[], { it: "gone" }]);
  await stack.up(listing({ members: ["lark"] }));
  expect(rolesIn("platform")).toEqual({ lark: "member" });
});

test("a refresh costs one request for each further team, and a linked team is not exported", async () => {
  const { sandbox, stack, inventory } = await scene();
  const requestsFor = async (slugs: string[]) => {
    await stack.up(
      Object.fromEntries(
        slugs.map((team) => [team, ["TeamMembers", { team, maintainers: ["wren"], members: ["lark"] }]]),
      ),
    );
    sandbox.clearLog();
    await stack.refresh();
    return sandbox.requests.length;
  };
  const one = await requestsFor(["platform"]);
  expect(await requestsFor(["platform", "billing", "interns"])).toBe(one + 2);
  await outside(sandbox, "PATCH", `${TEAMS}/payments/external-groups`, { group_id: 41 });
  sandbox.clearLog();
  expect((await inventory("TeamMembers")).items.map(({ inputs }) => inputs.team).sort()).toEqual([
    "billing",
    "interns",
    "platform",
  ]);
  expect(sandbox.requests.map(({ path }) => path)).not.toContain(`${TEAMS}/payments/members`);
});

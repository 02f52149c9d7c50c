import { expect, test } from "vitest";
import { UNKNOWN } from "../../../provider/compare";
import { reportOn } from "../../plan/support";
import { expectCloned } from "../../support/clone";
import { outside, served, sessionOn, takeWrites } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";
import { scene, TEAMS } from "./support";

const storage = (inputs: Props = {}): Program => ({ it: ["Team", { name: "Storage", ...inputs }] });
const teams = (...all: Props[]): Program => Object.fromEntries(all.map((inputs) => [inputs.name, ["Team", inputs]]));

test("dropping the parent detaches, a detachment by hand is drift, and a parent that was never given stays", async () => {
  const { sandbox, stack } = await scene();
  await stack.up(storage({ parent: "platform" }));
  await outside(sandbox, "PATCH", `${TEAMS}/storage`, { parent_team_id: null });
  expect(await stack.refresh()).toEqual({ it: ["parent"] });
  await stack.up(storage({ parent: "platform" }));
  expect(sandbox.team("storage").parentId).toBe(sandbox.team("platform").id);
  await stack.up(storage());
  expect(sandbox.team("storage").parentId).toBeNull();
  await outside(sandbox, "PATCH", `${TEAMS}/storage`, { parent_team_slug: "billing" });
  await stack.up(storage({ description: "Bytes" }), { refresh: true });
  expect(await served(sandbox, `${TEAMS}/storage`)).toMatchObject({
    description: "Bytes",
    parent: { slug: "billing" },
  });
});

test.each([
  [[{ name: "A", parent: "a" }], /parent: .*cycle/],
  [
    [
      { name: "A", parent: "b" },
      { name: "B", parent: "c" },
      { name: "C", parent: "A" },
    ],
    /parent: .*cycle/,
  ],
  [[{ name: "A", parent: "platform", privacy: "secret" }], /privacy: .*has a parent/],
  [[{ name: "A", parent: UNKNOWN, privacy: "secret" }], /privacy: .*has a parent/],
  [
    [
      { name: "A", privacy: "secret" },
      { name: "B", parent: "a" },
    ],
    /parent: is a secret team/,
  ],
  [
    [
      { name: "B", parent: "a" },
      { name: "A", privacy: "secret" },
    ],
    /privacy: .*has child teams/,
  ],
  [[{ name: "!!" }], /name: must have a letter/],
  [[{ name: "A", reviewDelegation: { memberCount: 0 } }], /reviewDelegation\.memberCount/],
])("%j fails at preview", async (declared, message) => {
  const { sandbox, stack } = await scene();
  await expect(stack.preview(teams(...declared))).rejects.toThrow(message);
  expect(sandbox.requests).toEqual([]);
});

test.each([
  [{ name: "New", parent: "hidden" }, /parent: is a secret team/],
  [{ name: "New", parent: "nobody" }, /parent: unknown team "nobody"/],
  [{ name: "Platform", parent: "network", adopt: true }, /parent: .*cycle/],
  [{ name: "Platform", privacy: "secret", adopt: true }, /privacy: .*child teams: network/],
  [{ name: "Network", privacy: "secret", adopt: true }, /privacy: .*has a parent/],
  [{ name: "Hidden", parent: "platform", adopt: true }, /privacy: .*has a parent/],
])("%j fails in a plan and before any write, for what the server has", async (inputs, message) => {
  const { sandbox, stack } = await scene();
  sandbox.addTeam("Hidden", { privacy: "secret" });
  sandbox.addTeam("Network", { parent: "platform" });
  const [step] = await stack.forecast(teams(inputs));
  expect(step!.write!.doubt).toEqual({ is: "failure", reason: expect.stringMatching(message) });
  await expect(stack.up(teams(inputs))).rejects.toThrow(message);
  expect(takeWrites(sandbox)).toEqual([]);
});

test("a delete fails for child teams, and a plan allows for those that go first", async () => {
  const { sandbox, stack } = await scene();
  const child = (inputs: Props): Program => ({
    child: ["Team", { name: "Disks", ...inputs }, { dependsOn: inputs.parent ? ["it"] : [] }],
  });
  await stack.up({ ...storage(), ...child({ parent: "storage" }) });
  const doubts = async (program: Program) =>
    (await stack.forecast(program)).flatMap(({ removal }) => removal?.doubt?.reason ?? []);
  expect([await doubts({}), await doubts(child({}))]).toEqual([[], []]);
  sandbox.addTeam("Tapes", { parent: "storage" });
  expect(await doubts({})).toEqual([expect.stringContaining("disks, tapes")]);
  await expect(stack.destroy()).rejects.toThrow(/child teams would be deleted with it: tapes\./);
  expect(await served(sandbox, `${TEAMS}/tapes`)).toMatchObject({ parent: { slug: "storage" } });
});

test.each([[[]], [["old-team-slug-answers"]]])(
  "each rename is one PATCH and replaces nothing, with %j",
  async (switches) => {
    const { sandbox, stack } = await scene({ switches });
    const after = { dependsOn: ["it"] };
    const program = (name: string): Program => ({
      ...storage({ name }),
      linked: ["Team", { name: `${name} Sync` }],
      link: ["ExternalGroupLink", { team: `${name} Sync`, group: 41 }, { dependsOn: ["linked"] }],
      child: ["Team", ({ it }) => ({ name: "Disks", parent: it!.slug }), after],
      members: ["TeamMembers", { team: name, members: ["wren"] }, after],
    });
    await stack.up(program("Storage"));
    for (const [slug, name] of [
      ["storage", "Nörth Crew"],
      ["north-crew", "Vault"],
    ]) {
      sandbox.clearLog();
      expect(Object.values(await stack.preview(program(name!)))).not.toContain("replace");
      expect(Object.values(await stack.up(program(name!)))).not.toContain("replace");
      expect(takeWrites(sandbox).sort()).toEqual([`PATCH ${TEAMS}/${slug}`, `PATCH ${TEAMS}/${slug}-sync`]);
    }
    await stack.up({ ...program("Vault"), heir: ["Team", { name: "North Crew" }] });
    expect(await stack.refresh()).toEqual({});
    expect([stack.outputs("it").slug, stack.outputs("heir").slug]).toEqual(["vault", "north-crew"]);
  },
);

test("a namesake of a renamed team gets no write", async () => {
  const { sandbox, stack } = await scene();
  await stack.up(storage());
  await outside(sandbox, "PATCH", `${TEAMS}/storage`, { name: "Vault" });
  sandbox.addTeam("Storage");
  sandbox.clearLog();
  expect(await stack.refresh()).toEqual({ it: ["name"] });
  await stack.destroy();
  expect(takeWrites(sandbox)).toEqual([`DELETE ${TEAMS}/vault`]);
});

test("a secret team that the credential cannot see is neither gone nor left out in silence", async () => {
  const { stack, tokenOf, inventory } = await scene();
  await stack.up({
    ...storage({ privacy: "secret" }),
    members: ["TeamMembers", { team: "storage", members: ["lark"] }, { dependsOn: ["it"] }],
  });
  const env = tokenOf("wren");
  await expect(stack.refresh({ env })).rejects.toThrow(/it cannot be found, but may only be hidden/);
  await expect(stack.destroy({ env, target: ["it"] })).rejects.toThrow(/may only be hidden/);
  expect([...stack.resources.keys()]).toEqual(["it", "members"]);
  expect((await inventory("Team", env)).unreadable).toMatchObject([
    { reason: expect.stringContaining("secret teams") },
  ]);
});

test("an owner does not stay in the team that they create, even if the first try is cut short", async () => {
  const { sandbox, stack, rolesIn } = await scene({ switches: ["team-creator-blocks-link"] });
  sandbox.faults.add({ kind: "status", status: 403, method: "DELETE" });
  const program: Program = {
    ...storage(),
    link: ["ExternalGroupLink", { team: "storage", group: 41 }, { dependsOn: ["it"] }],
  };
  await expect(stack.up(program)).rejects.toThrow("403");
  expect(rolesIn("storage")).toEqual({ another: "maintainer" });
  await stack.up(program);
  expect([rolesIn("storage"), sandbox.team("storage").groupId, await stack.refresh()]).toEqual([{}, 41, {}]);
});

test("a parent that an App's create loses is set again", async () => {
  const { sandbox } = await scene({ switches: ["app-team-loses-parent"] });
  const stack = new Stack(sandbox, { CHARTER_TOKEN: sandbox.addToken({ token: "ghs_1", sort: "installation" }) });
  await stack.up(storage({ parent: "platform" }));
  expect(takeWrites(sandbox)).toEqual([`POST ${TEAMS}`, `PATCH ${TEAMS}/storage`]);
  expect(sandbox.team("storage").parentId).toBe(sandbox.team("platform").id);
});

test("review delegation is written, exported, cloned, repaired and turned off, and keeps what is not declared", async () => {
  const { sandbox, stack, inventory } = await scene();
  const declared = { memberCount: 2, excludedMembers: ["lark"], removeTeamRequest: false };
  const program = storage({ reviewDelegation: declared });
  await stack.up(program);
  const live = () => sandbox.team("storage").reviewDelegation!;
  expect(live()).toMatchObject({
    enabled: true,
    memberCount: 2,
    removeTeamRequest: false,
    excludedIds: [expect.any(Number)],
  });
  const listed = (await inventory("Team")).items.flatMap(({ inputs }) => inputs.reviewDelegation ?? []);
  expect(listed).toEqual([{ enabled: true, algorithm: "ROUND_ROBIN", memberCount: 2, notifyTeam: true }]);
  await expectCloned(sandbox, stack, program);
  live().algorithm = "LOAD_BALANCE";
  expect(await stack.refresh()).toEqual({});
  live().memberCount = 5;
  expect(await stack.refresh()).toEqual({ it: ["reviewDelegation"] });
  await stack.up(program);
  expect(live()).toMatchObject({ algorithm: "LOAD_BALANCE", memberCount: 2, removeTeamRequest: false });
  await stack.up(storage({ reviewDelegation: { ...declared, enabled: false } }));
  expect([live().enabled, await stack.refresh()]).toEqual([false, {}]);
});

test("without GraphQL, review delegation fails before any write, and all else works", async () => {
  const { sandbox, stack, inventory } = await scene({ graphql: false });
  await expect(stack.up(storage({ reviewDelegation: {} }))).rejects.toThrow(/GraphQL/);
  expect(await served(sandbox, `${TEAMS}/storage`)).toBeUndefined();
  await stack.up(storage({ permission: "admin" }));
  const { items, unreadable } = await inventory("Team");
  expect([
    items.flatMap(({ inputs, inherited }) => (inherited?.includes("permission") ? [] : inputs.permission)),
    unreadable,
  ]).toEqual([["admin"], []]);
});

test("an LDAP group is set and changed on a server, and refused elsewhere", async () => {
  const { sandbox, stack } = await scene({ edition: "server" });
  for (const ldapDn of ["cn=a", "cn=b"]) {
    await stack.up(storage({ ldapDn }));
    expect(sandbox.team("storage").ldap_dn).toBe(ldapDn);
  }
  const cloud = await scene({ edition: "cloud" });
  await expect(cloud.stack.up(storage({ ldapDn: "cn=a" }))).rejects.toThrow(/ldapDn: only GitHub Enterprise Server/);
  expect(takeWrites(cloud.sandbox)).toEqual([]);
});

test("a plan says who loses a deleted team, what a move changes, and what a team with an unknown name gains", async () => {
  const { sandbox } = await scene();
  sandbox.addTeam("Storage", { members: ["wren"] });
  sandbox.addTeam("Network", { parent: "platform" });
  const report = await reportOn(sessionOn(sandbox), {
    gone: { kind: "Team", before: { name: "Storage" } },
    moved: {
      kind: "Team",
      before: { name: "Network", parent: "platform" },
      after: { name: "Network", parent: "Billing" },
    },
    access: { kind: "RepoAccess", after: { repository: "api", teams: { admin: [UNKNOWN] } } },
  });
  const told = (id: string) => JSON.stringify(report.findings.filter(({ rule }) => rule.id === id));
  expect(told("loses-access")).toMatch(/the team storage, which is deleted.*wren/);
  expect(told("loses-access")).toMatch(/the access of the team platform.*team network/);
  expect(told("gains-access")).toMatch(/the access of the team billing.*team network/);
  expect(told("gains-access")).toContain("admin on api");
});

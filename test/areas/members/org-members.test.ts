import { describe, expect, test } from "vitest";
import { kindNamed } from "../../../resources";
import { listOrgMembers } from "../../../resources/members/data/people";
import { invoke } from "../../../provider/call";
import type { SandboxOptions } from "../../../sandbox";
import { accounts, findUser, getOrg } from "../../../sandbox/model/accounts";
import { addTeam, teamsOfUser } from "../../../sandbox/model/teams";
import { reportOn } from "../../plan/support";
import { inventoryOf } from "../../support/clone";
import { openSandbox, outside, served, sessionOn, takeWrites } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";

const AT = "/orgs/acme/memberships";
const WEEK = 7 * 24 * 3600 * 1000;
const program = (inputs: Props): Program => ({ it: ["OrgMembers", inputs] });

async function scene(options?: SandboxOptions) {
  const sandbox = await openSandbox({ users: ["newt"], ...options });
  for (const login of ["Wren", "finch"]) sandbox.addMember(login);
  const stack = new Stack(sandbox);
  async function standing(login: string) {
    const membership = await served(sandbox, `${AT}/${login}`);
    return membership && `${membership.state} ${membership.role}`;
  }
  async function deploy(inputs: Props) {
    await stack.up(program(inputs));
    return takeWrites(sandbox);
  }
  async function expectRefused(next: Program, reason: RegExp) {
    const step = (await stack.forecast(next)).find(({ name }) => name === "it");
    expect(step!.write!.doubt).toEqual({ is: "failure", reason: expect.stringMatching(reason) });
    await expect(stack.up(next)).rejects.toThrow(reason);
    expect(takeWrites(sandbox).filter((write) => write.includes("/orgs/acme/mem"))).toEqual([]);
  }
  return { sandbox, stack, standing, deploy, expectRefused };
}

test("a login in another case is no change", async () => {
  const { stack, deploy } = await scene();
  expect(await deploy({ members: ["wren"] })).toEqual([]);
  expect(await stack.refresh()).toEqual({});
  expect(await stack.up(program({ members: ["WREN"] }))).toEqual({ it: "same" });
});

test("nobody is removed when an invitation fails", async () => {
  const { sandbox, stack, deploy, standing } = await scene();
  await deploy({ members: ["wren", "finch"] });
  sandbox.faults.add({ kind: "status", status: 422, method: "PUT" });
  await expect(stack.up(program({ members: ["wren", "newt"] }))).rejects.toThrow("422");
  expect(takeWrites(sandbox)).toEqual([`PUT ${AT}/newt`]);
  expect(await standing("finch")).toBe("active member");
});

describe("bad input", () => {
  test("a person in two roles fails at preview", async () => {
    const { stack } = await scene();
    await expect(stack.preview(program({ owners: ["wren"], members: ["Wren"] }))).rejects.toThrow(/members.*owners/);
  });

  test.each(["nobody", "acme"])("the login %s fails in a plan and before any write", async (login) => {
    const { expectRefused } = await scene();
    await expectRefused(program({ members: ["newt", login] }), new RegExp(`members: unknown user "${login}"`));
  });
});

describe("an invitation", () => {
  test.each([[[]], [["lapsedInvitationBlocks"]], [["lapsedInvitationStays"]]])(
    "is no drift until it lapses, and is then sent again, with the switches %j",
    async (switches) => {
      const { sandbox, stack, deploy, standing } = await scene({ switches });
      await deploy({ members: ["newt"] });
      expect(await stack.refresh()).toEqual({});
      sandbox.clock.advance(WEEK);
      expect(await standing("newt")).toBeUndefined();
      expect(await stack.refresh()).toEqual({ it: ["members"] });
      await deploy({ members: ["newt"] });
      expect(await standing("newt")).toBe("pending member");
      sandbox.acceptInvitation("newt");
      expect(await standing("newt")).toBe("active member");
      expect(await stack.refresh()).toEqual({});
    },
  );

  test.each([[[]], [["invitationKeepsRole"]]])("changes its role and is cancelled, with %j", async (switches) => {
    const { deploy, standing } = await scene({ switches });
    await deploy({ owners: ["newt"] });
    await deploy({ members: ["newt"] });
    expect(await standing("newt")).toBe("pending member");
    await deploy({ members: [] });
    expect(await standing("newt")).toBeUndefined();
  });

  test.each([{ edition: "server" }, { acceptInvitations: true }] as const)(
    "is not awaited with %j",
    async (options) => {
      const { deploy, standing } = await scene(options);
      await deploy({ members: ["newt"] });
      expect(await standing("newt")).toBe("active member");
    },
  );

  test("to an email address is left alone, also by exclusive", async () => {
    const { sandbox, deploy } = await scene();
    await outside(sandbox, "POST", "/orgs/acme/invitations", { email: "a@example.test" });
    await outside(sandbox, "PUT", `${AT}/newt`);
    expect(await deploy({ members: ["wren", "finch"], exclusive: true })).toEqual([`DELETE ${AT}/newt`]);
  });
});

describe("a login that has changed hands", () => {
  test("follows the account, and the stranger gets nothing", async () => {
    const { sandbox, stack, deploy, standing } = await scene();
    await deploy({ members: ["wren"] });
    await outside(sandbox, "DELETE", `${AT}/wren`);
    sandbox.renameUser("wren", "jenny");
    sandbox.addUser("wren");
    await stack.up(program({ members: ["wren"] }), { refresh: true });
    expect([await standing("jenny"), await standing("wren")]).toEqual(["pending member", undefined]);
  });

  test("fails once the account is gone", async () => {
    const { sandbox, stack, deploy, expectRefused } = await scene();
    await deploy({ members: ["wren"] });
    await outside(sandbox, "DELETE", `${AT}/wren`);
    const data = sandbox.state(accounts);
    data.users = data.users.filter(({ login }) => login !== "Wren");
    sandbox.addUser("wren");
    await stack.refresh();
    await expectRefused(program({ members: ["wren"] }), /no longer the one/);
  });
});

describe("who stays", () => {
  test("everyone, after a destroy", async () => {
    const { sandbox, stack, deploy, standing } = await scene();
    await deploy({ owners: ["wren"], members: ["finch"] });
    await stack.destroy();
    expect(takeWrites(sandbox)).toEqual([]);
    expect(await standing("wren")).toBe("active admin");
  });

  test("a promoted member, with the teams, when demoted again or dropped from the program", async () => {
    const { sandbox, stack, deploy, standing } = await scene();
    for (const name of ["Core", "Ops"])
      await outside(sandbox, "POST", "/orgs/acme/teams", { name, maintainers: ["wren"] });
    expect(await deploy({ members: ["wren"] })).toEqual([]);
    expect(await deploy({ owners: ["wren"] })).toEqual([`PUT ${AT}/Wren`]);
    expect(await deploy({ members: ["wren"] })).toEqual([`PUT ${AT}/Wren`]);
    await stack.up({});
    expect(takeWrites(sandbox)).toEqual([]);
    expect(await standing("wren")).toBe("active member");
    const { world } = sandbox;
    const teams = teamsOfUser(world, getOrg(world).id, findUser(world, "wren")!.id);
    expect(teams.map(({ name }) => name)).toEqual(["Core", "Ops"]);
  });

  test("the caller", async () => {
    const { stack, deploy, expectRefused } = await scene();
    await deploy({ owners: ["sandbox-admin", "wren"] });
    await expectRefused(program({ owners: ["wren"], members: ["sandbox-admin"] }), /whose credential is in use/);
    expect(await deploy({ owners: ["wren"], exclusive: true })).toEqual([]);
    expect(await stack.refresh()).toEqual({});
  });

  test("the last owner, whom an invitee does not replace", async () => {
    const { sandbox, standing } = await scene();
    const stack = new Stack(sandbox, { CHARTER_TOKEN: sandbox.addToken({ token: "ghs_1", sort: "installation" }) });
    await expect(stack.up(program({ owners: ["newt"], members: ["sandbox-admin"] }))).rejects.toThrow("last owner");
    await stack.up(program({ owners: ["newt"], exclusive: true }));
    expect(takeWrites(sandbox)).toEqual([`PUT ${AT}/newt`]);
    await stack.up(program({ owners: ["newt", "wren"], exclusive: true }));
    expect([await standing("wren"), await standing("sandbox-admin")]).toEqual(["active admin", undefined]);
  });

  test("a member through an enterprise team", async () => {
    const { sandbox, stack, deploy } = await scene();
    sandbox.addMember("finch", "member", { enterpriseTeams: ["ent:all"], isIndirect: true });
    sandbox.addMember("wren", "member", { enterpriseTeams: ["ent:all"] });
    expect(await deploy({ members: [], exclusive: true })).toEqual([`DELETE ${AT}/Wren`]);
    expect(await stack.refresh()).toEqual({});
  });

  test("such a member is not exported", async () => {
    const { sandbox } = await scene();
    const { id } = sandbox.addMember("finch", "member", { enterpriseTeams: ["ent:all"], isIndirect: true });
    const team = { type: "enterprise", slug: "ent:all", members: { [id]: "member" } } as const;
    addTeam(sandbox.world, getOrg(sandbox.world).id, "All", team);
    const { listed } = await inventoryOf(sandbox, [kindNamed("OrgMembers")]);
    expect(listed[0].values).toEqual({ owners: ["sandbox-admin"], members: ["Wren"] });
  });
});

describe("an owner who has left is not demoted", () => {
  test.each([false, true])("with a refresh: %s", async (refreshes) => {
    const { sandbox, stack, deploy, expectRefused } = await scene();
    await deploy({ owners: ["wren"] });
    await outside(sandbox, "DELETE", `${AT}/wren`);
    if (refreshes) await stack.refresh();
    await expectRefused(program({ owners: [], members: ["wren"] }), /has left the organization/);
  });

  test("after the listing", async () => {
    const { sandbox, stack, deploy, standing } = await scene();
    await deploy({ owners: ["wren"] });
    sandbox.onExchange(() => {
      if (sandbox.requests.some(({ path }) => path === "/user")) void sandbox.call("DELETE", `${AT}/wren`);
    });
    await expect(stack.up(program({ members: ["wren"] }))).rejects.toThrow("while the run was under way");
    expect(await standing("wren")).toBeUndefined();
  });
});

test("an outsider's view is not taken for the whole, and nothing is written by it", async () => {
  const { sandbox, stack, deploy } = await scene();
  await deploy({ members: ["wren"] });
  const env = { CHARTER_TOKEN: sandbox.addToken({ token: "stranger", sort: "classic", login: "newt" }) };
  expect(await stack.refresh({ env })).toEqual({});
  await expect(stack.up(program({ members: ["wren", "finch"] }), { env })).rejects.toThrow("only public members");
  await expect(invoke(listOrgMembers, {}, sessionOn(sandbox, { env }))).rejects.toThrow("only public members");
  expect(takeWrites(sandbox)).toEqual([]);
});

test("a plan says who leaves, who is invited and who becomes an owner", async () => {
  const { sandbox } = await scene();
  const [before, after] = [{ members: ["wren", "finch"] }, { owners: ["wren"], members: ["newt"] }];
  const { findings } = await reportOn(sessionOn(sandbox), { it: { kind: "OrgMembers", before, after } });
  expect(findings.flatMap(({ changes = [] }) => changes)).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ field: "member of acme", before: ["finch"] }),
      expect.objectContaining({ field: "member of acme", after: ["newt"] }),
      expect.objectContaining({ field: "owner of acme", after: ["wren"] }),
    ]),
  );
});

test("1,500 members cost a request for each hundred, and five more", async () => {
  const { sandbox, stack, deploy } = await scene();
  const members = Array.from({ length: 1497 }, (_, index) => sandbox.addMember(`person-${index}`).login);
  await deploy({ members });
  expect(await stack.refresh()).toEqual({});
  expect(sandbox.requests.length).toBeLessThanOrEqual(20);
});

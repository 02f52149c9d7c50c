import { describe, expect, test } from "vitest";
import type { SandboxOptions } from "../../../sandbox";
import { kindNamed } from "../../../resources";
import { inventoryOf } from "../../support/clone";
import { openSandbox, outside, served, takeWrites } from "../../support/sandbox";
import { type Declaration, type Program, type Props, Stack } from "../../support/stack";
import { assign, holdersOf, ORG_ROLES, orgRoleId, REPO_ROLES } from "./support";

async function scene(options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  for (const login of ["wren", "lark"]) sandbox.addMember(login);
  sandbox.addUser("finch");
  sandbox.addTeam("keepers", { members: ["wren", "lark"] });
  sandbox.addTeam("storage", { parent: "keepers" });
  const methods = () => takeWrites(sandbox).map((write) => write.split(" ")[0]);
  return { sandbox, stack: new Stack(sandbox), methods };
}

const auditor = (more: Props = {}): Declaration => [
  "OrgRole",
  { name: "Auditor", permissions: ["read_audit_logs"], ...more },
];
const keeper = (more: Props = {}): Declaration => ["RepoRole", { name: "Keeper", baseRole: "write", ...more }];
const holders = (inputs: Props, dependsOn?: string[]): Declaration => ["OrgRoleAssignments", inputs, { dependsOn }];

test.each<[Declaration, RegExp]>([
  [keeper({ name: "Push" }), /name.*built-in role/],
  [keeper({ baseRole: "admin" }), /baseRole/],
  [auditor({ permissions: ["read audit logs"] }), /permissions/],
  [holders({ role: "all_repo_read", users: ["wren", "WREN"] }), /users.*List it once/],
])("%j fails at preview", async (it, message) => {
  const { stack } = await scene();
  await expect(stack.preview({ it })).rejects.toThrow(message);
});

test.each<[Declaration, RegExp]>([
  [keeper({ permissions: ["add_label", "read_audit_logs"] }), /unknown permission "read_audit_logs".*add_label/],
  [auditor({ permissions: ["read_minds"] }), /unknown permission "read_minds".*read_audit_logs/],
  [auditor({ permissions: ["add_label"] }), /baseRole: the repository permission "add_label" needs a base role/],
  [auditor({ name: "all_repo_read", adopt: true }), /predefined role.*OrgRoleAssignments/],
  [holders({ role: "wizard" }), /unknown organization role "wizard"/],
  [holders({ role: "all_repo_read", teams: ["keepers", "ghosts"] }), /unknown team "ghosts"/],
  [holders({ role: "all_repo_read", teams: ["keepers"], users: ["finch"] }), /"finch" is not a member/],
])("%j fails in a plan, and before any write", async (it, message) => {
  const { stack, methods } = await scene();
  const [step] = await stack.forecast({ it });
  expect(step!.write!.doubt).toEqual({ is: "failure", reason: expect.stringMatching(message) });
  await expect(stack.up({ it })).rejects.toThrow(message);
  expect(methods()).toEqual([]);
});

describe("a custom role", () => {
  test("keeps what the program leaves out, and cannot lose a base role that its permissions need", async () => {
    const { sandbox, stack, methods } = await scene();
    await stack.up({ it: auditor({ baseRole: "read", description: "Looks", permissions: ["add_label"] }) });
    sandbox.clearLog();
    await stack.up({ it: auditor({ permissions: undefined }) });
    await expect(stack.up({ it: auditor({ permissions: undefined, baseRole: "none" }) })).rejects.toThrow("base role");
    expect(methods()).toEqual([]);
    const live = await served(sandbox, `${ORG_ROLES}/${await orgRoleId(sandbox, "Auditor")}`);
    expect(live).toMatchObject({ base_role: "read", description: "Looks", permissions: ["add_label"] });
  });

  test("fails when the server keeps other permissions than were sent", async () => {
    const { sandbox, stack } = await scene();
    await stack.up({ it: keeper() });
    const body = await served(sandbox, `${REPO_ROLES}/${stack.resources.get("it")!.id}`);
    sandbox.faults.add({ kind: "status", status: 200, method: "PATCH", body });
    await expect(stack.up({ it: keeper({ permissions: ["add_label"] }) })).rejects.toThrow(
      "permissions: the server accepted",
    );
  });

  const granted = (org: string, repo: string): Program => ({
    org: auditor({ name: org }),
    repo: keeper({ name: repo }),
    holders: holders({ role: org, teams: ["keepers"] }, ["org"]),
    access: ["RepoAccess", { repository: "api", teams: { [repo]: ["keepers"] } }, { dependsOn: ["repo"] }],
  });

  test("is renamed with one PATCH, and its holders keep it", async () => {
    const { sandbox, stack, methods } = await scene();
    await stack.up(granted("Auditor", "Keeper"));
    sandbox.clearLog();
    expect(Object.values(await stack.preview(granted("Reader", "Warden")))).not.toContain("replace");
    expect(Object.values(await stack.up(granted("Reader", "Warden")))).not.toContain("replace");
    expect(methods()).toEqual(["PATCH", "PATCH"]);
    expect(await stack.refresh()).toEqual({});
    expect(await holdersOf(sandbox, "Reader")).toEqual({ teams: ["keepers"], users: [] });
    expect(await served(sandbox, "/repos/acme/api/teams")).toMatchObject([{ permission: "Warden" }]);
  });

  test("is not deleted while the program grants it, but a destroy deletes it", async () => {
    const { sandbox, stack, methods } = await scene();
    const program = granted("Auditor", "Keeper");
    await stack.up(program);
    sandbox.clearLog();
    const rest: Program = { holders: holders(program.holders![1]), access: ["RepoAccess", program.access![1]] };
    const removals = (await stack.forecast(rest)).flatMap(({ removal }) => removal?.doubt?.is ?? []);
    expect(removals).toEqual(["failure", "failure"]);
    const up = stack.up(rest);
    await expect(up).rejects.toThrow("named by a resource of the kind OrgRoleAssignments");
    await expect(up).rejects.toThrow("named by a resource of the kind RepoAccess");
    expect(methods()).toEqual([]);
    await stack.destroy();
    expect(await orgRoleId(sandbox, "Auditor")).toBeUndefined();
    expect(await served(sandbox, "/repos/acme/api/teams")).toMatchObject([{ permission: "push" }]);
  });

  test("that is deleted outside is made again, with its assignments", async () => {
    const { sandbox, stack } = await scene();
    await stack.up(granted("Auditor", "Keeper"));
    await outside(sandbox, "DELETE", `${ORG_ROLES}/${stack.resources.get("org")!.id}`);
    await outside(sandbox, "DELETE", `${REPO_ROLES}/${stack.resources.get("repo")!.id}`);
    expect(await stack.refresh()).toEqual({ org: "gone", repo: "gone", holders: "gone", access: ["teams"] });
    await stack.up(granted("Auditor", "Keeper"));
    expect(await stack.refresh()).toEqual({});
    expect(await holdersOf(sandbox, "Auditor")).toEqual({ teams: ["keepers"], users: [] });
  });
});

describe("assignments", () => {
  test("leave inherited holders alone, and give a direct role to one who is listed", async () => {
    const { sandbox, stack } = await scene();
    await assign(sandbox, "all_repo_read", "teams/keepers");
    await assign(sandbox, "all_repo_read", "teams/billing");
    const id = await orgRoleId(sandbox, "all_repo_read");
    sandbox.clearLog();
    const it = holders({ role: "ALL_REPO_READ", teams: ["keepers"], users: ["wren"], exclusive: true });
    await stack.up({ it });
    expect(takeWrites(sandbox)).toEqual([
      `PUT ${ORG_ROLES}/users/wren/${id}`,
      `DELETE ${ORG_ROLES}/teams/billing/${id}`,
    ]);
    expect(await stack.refresh()).toEqual({});
    await outside(sandbox, "DELETE", `${ORG_ROLES}/users/wren/${id}`);
    expect(await stack.refresh()).toEqual({ it: ["users"] });
  });

  test("are listed without inherited holders and unused roles, and predefined roles are built in", async () => {
    const { sandbox } = await scene();
    await assign(sandbox, "security_manager", "teams/keepers");
    const { listed } = await inventoryOf(sandbox, [kindNamed("OrgRoleAssignments")]);
    expect(listed.map(({ values }: Props) => values)).toEqual([{ role: "security_manager", teams: ["keepers"] }]);
    const roles = (await inventoryOf(sandbox, [kindNamed("OrgRole")])).listed;
    expect(new Set(roles.map(({ builtIn }: Props) => builtIn))).toEqual(new Set([true]));
  });

  test("wait for the step that adds a member, who then cannot be removed", async () => {
    const { sandbox, stack } = await scene({ edition: "server" });
    const program = (members: string[]): Program => ({
      members: ["OrgMembers", { members }],
      it: holders({ role: "all_repo_read", users: ["finch"] }, ["members"]),
    });
    const doubts = (await stack.forecast(program(["finch"]))).flatMap(({ write }) => write?.doubt?.is ?? []);
    expect(doubts).toEqual(["pending"]);
    await stack.up(program(["finch"]));
    await expect(stack.up(program([]))).rejects.toThrow(/OrgRoleAssignments resource still lists it/);
    expect(await holdersOf(sandbox, "all_repo_read")).toEqual({ teams: [], users: ["finch"] });
  });
});

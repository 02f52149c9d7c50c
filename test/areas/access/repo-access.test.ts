import { expect, test } from "vitest";
import type { SandboxOptions } from "../../../sandbox";
import { expectCloned } from "../../support/clone";
import { openSandbox, outside, served, takeWrites } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";
import { assign, ORG_ROLES, REPO_ROLES } from "../roles/support";

const REPO = "/repos/acme/ledger";
const KEEPERS = `/orgs/acme/teams/keepers${REPO}`;
const program = (inputs: Props): Program => ({ it: ["RepoAccess", { repository: "ledger", ...inputs }] });

async function scene(options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  sandbox.addRepository("ledger");
  sandbox.addMember("Wren");
  sandbox.addUser("finch");
  sandbox.addTeam("keepers", { members: ["Wren"] });
  const roleOf = async (login: string) =>
    (await served(sandbox, `${REPO}/collaborators/${login}/permission`)).role_name;
  const methods = () => takeWrites(sandbox).map((write) => write.split(" ")[0]);
  const queries = () => sandbox.requests.filter(({ path }) => path === "/graphql").length;
  return { sandbox, stack: new Stack(sandbox), roleOf, methods, queries };
}

test("a role change is one PUT and keeps the fork, which goes with a removal", async () => {
  const { sandbox, stack, roleOf, methods } = await scene({ acceptInvitations: true });
  await stack.up(program({ users: { pull: ["finch"] } }));
  sandbox.addRepository("ledger", { org: "finch", forkOf: "ledger" });
  sandbox.clearLog();
  await stack.up(program({ users: { push: ["finch"] } }));
  expect(methods()).toEqual(["PUT"]);
  sandbox.clock.advance(5000);
  expect(await roleOf("finch")).toBe("write");
  expect(await served(sandbox, "/repos/finch/ledger")).toBeDefined();
  await stack.up(program({ users: {} }));
  sandbox.clock.advance(5000);
  expect(await served(sandbox, "/repos/finch/ledger")).toBeUndefined();
});

test("another case is no change, and nobody is removed when an addition fails", async () => {
  const { sandbox, stack, roleOf, methods } = await scene();
  await stack.up(program({ users: { write: ["wren"] } }));
  expect(await stack.refresh()).toEqual({});
  sandbox.clearLog();
  await stack.up(program({ users: { push: ["WREN"] } }));
  expect(methods()).toEqual([]);
  await outside(sandbox, "PATCH", "/orgs/acme", { default_repository_permission: "write" });
  sandbox.addMember("lark");
  sandbox.clearLog();
  await expect(stack.up(program({ users: { read: ["lark"] } }))).rejects.toThrow(
    "lower than the organization's base permission",
  );
  expect(methods()).toEqual(["PUT"]);
  expect(await roleOf("wren")).toBe("write");
});

test("a preview and a refresh of a removal send no write", async () => {
  const { sandbox, stack, methods } = await scene();
  await stack.up(program({ teams: { push: ["keepers"] } }));
  sandbox.clearLog();
  expect(await stack.preview(program({ teams: {} }))).toEqual({ it: "update" });
  await stack.forecast(program({ teams: {} }));
  expect(await stack.refresh()).toEqual({});
  expect(methods()).toEqual([]);
});

test("readers keep their access when the repository is archived by a destroy", async () => {
  const { sandbox, stack, roleOf } = await scene();
  await outside(sandbox, "PATCH", "/orgs/acme", { default_repository_permission: "none" });
  await stack.up({
    ledger: ["Repository", { name: "ledger", adopt: true, onDelete: "archive" }],
    it: ["RepoAccess", { repository: "ledger", teams: { push: ["keepers"] } }, { dependsOn: ["ledger"] }],
  });
  sandbox.clearLog();
  await stack.destroy();
  expect(takeWrites(sandbox)).toEqual([`PATCH ${REPO}`]);
  expect(await served(sandbox, REPO)).toMatchObject({ archived: true });
  expect(await roleOf("wren")).toBe("write");
});

test("a lapsed invitation is drift, and is cancelled and sent again", async () => {
  const { sandbox, stack, methods } = await scene();
  const declared = program({ users: { write: ["finch"] } });
  await stack.up(declared);
  expect(await stack.refresh()).toEqual({});
  sandbox.clock.advance(8 * 24 * 3600 * 1000);
  expect(await stack.refresh()).toEqual({ it: ["users"] });
  sandbox.clearLog();
  await stack.up(declared);
  expect(methods()).toEqual(["DELETE", "PUT"]);
  expect(await served(sandbox, `${REPO}/invitations`)).toMatchObject([{ expired: false }]);
});

test.each<[string, SandboxOptions, Props]>([
  ["is read through GraphQL", {}, { it: ["users"] }],
  ["is not checked without GraphQL", { graphql: false }, {}],
  ["is not checked without sources", { switches: ["noPermissionSources"] }, {}],
])("a direct role behind a higher one %s", async (_, options, drift) => {
  const { sandbox, stack, roleOf, methods } = await scene(options);
  const declared = (role: string) => program({ teams: { maintain: ["keepers"] }, users: { [role]: ["wren"] } });
  await stack.up(declared("write"));
  expect(await stack.refresh()).toEqual({});
  sandbox.clearLog();
  await stack.up(declared("triage"));
  expect(methods()).toEqual(["PUT"]);
  await outside(sandbox, "PUT", `${REPO}/collaborators/wren`, { permission: "push" });
  expect(await stack.refresh()).toEqual(drift);
  await outside(sandbox, "DELETE", KEEPERS);
  expect(await roleOf("wren")).toBe("write");
});

test("GraphQL is not asked about outsiders", async () => {
  const { stack, queries } = await scene({ acceptInvitations: true });
  await stack.up(program({ users: { write: ["finch"] } }));
  await stack.refresh();
  expect(queries()).toBe(0);
});

test("an archived repository gives no false drift and gets no write", async () => {
  const { sandbox, stack, methods } = await scene({ switches: ["archivedTeamsRead", "archivedTakesTeams"] });
  await stack.up(program({ teams: { write: ["keepers"] } }));
  await outside(sandbox, "PATCH", REPO, { archived: true });
  sandbox.clearLog();
  expect(await stack.refresh()).toEqual({});
  await expect(stack.up(program({ teams: { admin: ["keepers"] } }))).rejects.toThrow("archived");
  expect(methods()).toEqual([]);
});

test("the caller's only admin access stays", async () => {
  const { sandbox, roleOf } = await scene();
  await outside(sandbox, "PUT", `${REPO}/collaborators/wren`, { permission: "admin" });
  sandbox.addToken({ token: "wren-token", sort: "classic", login: "Wren" });
  const stack = new Stack(sandbox, { CHARTER_TOKEN: "wren-token" });
  await stack.up(program({ users: {}, exclusive: true }));
  await expect(stack.up(program({ users: { write: ["wren"] } }))).rejects.toThrow("only admin access");
  expect(await roleOf("wren")).toBe("admin");
});

test.each<[Props, RegExp]>([
  [{ users: { read: ["wren"], write: ["Wren"] } }, /users.*List it once/],
  [{ teams: { write: ["keepers"] }, users: { read: ["nobody"] } }, /unknown user "nobody"/],
  [{ teams: { write: ["keepers", "ghosts"] } }, /unknown team "ghosts"/],
  [{ teams: { write: ["keepers"], wizard: ["platform"] } }, /unknown .*role "wizard"/],
])("%j fails before any write", async (inputs, message) => {
  const { stack, methods } = await scene();
  await expect(stack.up(program(inputs))).rejects.toThrow(message);
  expect(methods()).toEqual([]);
});

test.each(["cloud", "server"] as const)("holders of organization roles are no drift on %s", async (edition) => {
  const { sandbox, stack, methods } = await scene({ edition });
  await assign(sandbox, "all_repo_read", "teams/billing");
  await assign(sandbox, "security_manager", "teams/interns");
  sandbox.clearLog();
  await stack.up(program({ teams: { write: ["keepers"] }, exclusive: true }));
  expect(await stack.refresh()).toEqual({});
  expect(methods()).toEqual(["PUT"]);
  expect(await served(sandbox, `${REPO}/teams`)).toHaveLength(3);
});

test("a custom role is compared by its name, in any case", async () => {
  const { sandbox, stack, roleOf } = await scene();
  const role = { name: "Release Keeper", base_role: "maintain", permissions: [] };
  await outside(sandbox, "POST", REPO_ROLES, role);
  await stack.up(program({ teams: { "release keeper": ["keepers"], push: ["billing"] } }));
  expect(await roleOf("wren")).toBe("Release Keeper");
  expect(await stack.refresh()).toEqual({});
  await outside(sandbox, "PUT", KEEPERS, { permission: "maintain" });
  expect(await stack.refresh()).toEqual({ it: ["teams"] });
});

test("a custom role that is renamed outside is followed, and one that is deleted is drift", async () => {
  const { sandbox, stack, methods } = await scene();
  const { id } = await outside(sandbox, "POST", REPO_ROLES, { name: "Keeper", base_role: "write", permissions: [] });
  await stack.up(program({ teams: { Keeper: ["keepers"] } }));
  await outside(sandbox, "PATCH", `${REPO_ROLES}/${id}`, { name: "Warden" });
  sandbox.clearLog();
  expect(await stack.refresh()).toEqual({});
  expect(stack.announced.join()).toContain("Keeper is now called Warden");
  await stack.up(program({ teams: { Warden: ["keepers"] } }));
  expect(methods()).toEqual([]);
  await outside(sandbox, "DELETE", `${REPO_ROLES}/${id}`);
  expect(await stack.refresh()).toEqual({ it: ["teams"] });
});

test.each<SandboxOptions>([{}, { switches: ["orgRoleHidesGrant"] }, { edition: "server" }])(
  "a team that has an organization role too gets its own grant once, with %j",
  async (options) => {
    const { sandbox, stack, methods, roleOf } = await scene(options);
    await assign(sandbox, "all_repo_write", "teams/keepers");
    sandbox.clearLog();
    await stack.up(program({ teams: { triage: ["keepers"] } }));
    expect(await stack.refresh()).toEqual({});
    expect(methods()).toEqual(["PUT"]);
    await outside(sandbox, "DELETE", `${ORG_ROLES}/teams/keepers`);
    expect(await roleOf("wren")).toBe("triage");
  },
);

test("a security manager team that leaves the list keeps its grant, with a warning", async () => {
  const { sandbox, stack, methods } = await scene();
  await assign(sandbox, "security_manager", "teams/keepers");
  await stack.up(program({ teams: { write: ["keepers"] } }));
  sandbox.clearLog();
  await stack.up(program({ teams: {} }));
  expect(methods()).toEqual([]);
  expect(stack.announced.join()).toContain("it is a security manager team");
});

test("a pending invitation is changed in place, and cancelled when it leaves the list", async () => {
  const { sandbox, stack, methods } = await scene();
  await stack.up(program({ users: { read: ["finch"] } }));
  await stack.up(program({ users: { push: ["finch"] } }));
  expect(await served(sandbox, `${REPO}/invitations`)).toMatchObject([{ permissions: "write" }]);
  await stack.up(program({ users: {} }));
  expect(await served(sandbox, `${REPO}/invitations`)).toEqual([]);
  expect(methods()).toEqual(["PUT", "PATCH", "DELETE"]);
});

test("a copy has the custom roles and the members that a program's next grants need", async () => {
  const { sandbox, stack } = await scene();
  await outside(sandbox, "POST", REPO_ROLES, { name: "Keeper", base_role: "write", permissions: [] });
  await assign(sandbox, "all_repo_read", "teams/billing");
  const declared = program({ teams: { Keeper: ["keepers"] }, users: { triage: ["wren"] }, onDelete: "remove" });
  await stack.up(declared);
  await expectCloned(sandbox, stack, declared);
});

import { describe, expect, test } from "vitest";
import { openSandbox, outside, served, takeWrites } from "../support/sandbox";
import { type Program, type Props, Stack } from "../support/stack";

const USERS: [string, string, (name: string) => Props][] = [
  ["Team", "RepoAccess", (name) => ({ repository: "api", teams: { write: [name] } })],
  ["Team", "RepoEnvironment", (name) => ({ repository: "web", name: "live", reviewers: { teams: [name] } })],
  ["Team", "TeamMembers", (team) => ({ team, members: [] })],
  ["Repository", "RepoVariable", (repository) => ({ repository, name: "TIER", value: "1" })],
  ["Repository", "OrgSecret", (name) => ({ name: "KEY", value: "v", visibility: "selected", repositories: [name] })],
];

describe.each(USERS)("a %s is renamed, and a %s still has the old name", (kind, user, inputsFor) => {
  const owner = (name: string, dependsOn: string[] = []): Program[string] => [
    kind,
    { name, ...(kind === "Team" && { privacy: "closed" }) },
    { dependsOn },
  ];
  const naming = (name: string, after: string): Program[string] => [user, inputsFor(name), { dependsOn: [after] }];

  async function deployed() {
    const sandbox = await openSandbox();
    const stack = new Stack(sandbox);
    await stack.up({ first: owner("pay") });
    if (kind === "Team") await outside(sandbox, "PUT", "/orgs/acme/teams/pay/repos/acme/web", { permission: "pull" });
    await stack.up({ first: owner("pay"), user: naming("pay", "first") });
    return { sandbox, stack };
  }

  async function renamed() {
    const { sandbox, stack } = await deployed();
    await stack.up({ first: owner("fin"), user: naming("pay", "first") });
    sandbox.clearLog();
    return { sandbox, stack };
  }

  test("another one of that name fails at preview, and an up deletes nothing", async () => {
    const { sandbox, stack } = await renamed();
    const reverted = { second: owner("pay"), user: naming("pay", "second") };
    const message = /"pay" means the \w+ that now goes by "fin", but the program declares another/;
    await expect(stack.preview(reverted)).rejects.toThrow(message);
    await expect(stack.up(reverted)).rejects.toThrow(message);
    await expect(stack.up(reverted)).rejects.toThrow(message);
    expect(takeWrites(sandbox).filter((write) => write.startsWith("DELETE"))).not.toContainEqual(
      expect.stringMatching(/\/fin$/),
    );
    expect(await served(sandbox, kind === "Team" ? "/orgs/acme/teams/fin" : "/repos/acme/fin")).toBeDefined();
  });

  test("so it does where one run renames the first and makes the second", async () => {
    const { stack } = await deployed();
    const program = { first: owner("fin"), second: owner("pay", ["first"]), user: naming("pay", "second") };
    await expect(stack.preview(program)).rejects.toThrow(/now goes by "fin"/);
  });

  test("renaming it back is one write", async () => {
    const { sandbox, stack } = await renamed();
    await stack.up({ first: owner("pay"), user: naming("pay", "first") });
    expect(takeWrites(sandbox)).toEqual([expect.stringMatching(/^PATCH .*\/fin$/)]);
  });

  test("giving the new name stays with it", async () => {
    const { stack } = await renamed();
    const steps = await stack.up({ first: owner("fin"), second: owner("pay"), user: naming("fin", "first") });
    expect(steps).toEqual({ first: "same", second: "create", user: "update" });
  });

  test("a resource that adopts the first one under the old name is no other", async () => {
    const { stack } = await deployed();
    const adopting: Program[string] = [kind, { name: "pay", adopt: true }];
    expect(await stack.preview({ second: adopting, user: naming("pay", "second") })).toMatchObject({ user: "same" });
  });
});

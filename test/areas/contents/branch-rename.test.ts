import { expect, test } from "vitest";
import { addBranch, branchesOf, renameBranch } from "../../support/contents";
import { openSandbox, outside, takeWrites } from "../../support/sandbox";
import { type Program, Stack } from "../../support/stack";

const rename = (inputs = {}): Program => ({
  it: ["BranchRename", { repository: "docs", from: "master", to: "main", ...inputs }],
});

async function open() {
  const sandbox = await openSandbox();
  return { sandbox, stack: new Stack(sandbox) };
}

test("a rename that is done already takes no write", async () => {
  const { sandbox, stack } = await open();
  expect(await stack.up(rename({ repository: "web" }))).toEqual({ it: "create" });
  expect(takeWrites(sandbox)).toEqual([]);
});

test("with both branches there, it names them and changes neither", async () => {
  const { sandbox, stack } = await open();
  await addBranch(sandbox, "docs", "main");
  await expect(stack.up(rename())).rejects.toThrow('"master" and "main" both exist');
  expect([takeWrites(sandbox), stack.resources.size]).toEqual([[], 0]);
});

test("with neither branch there, it says so, and where the old one went", async () => {
  const { sandbox, stack } = await open();
  await expect(stack.up(rename({ from: "develop" }))).rejects.toThrow('neither a branch "develop" nor a branch "main"');
  await renameBranch(sandbox, "docs", "master", "trunk");
  await expect(stack.up(rename())).rejects.toThrow('"master" has been renamed to "trunk"');
  expect(takeWrites(sandbox)).toEqual([]);
});

test("the old name coming back is drift until someone deletes that branch", async () => {
  const { sandbox, stack } = await open();
  const program = rename({ revertOnDelete: true });
  await stack.up(program);
  sandbox.clearLog();
  await addBranch(sandbox, "docs", "master");
  expect(await stack.refresh()).toEqual({ it: ["from"] });
  await expect(stack.up(program)).rejects.toThrow("both exist");
  await expect(stack.destroy()).rejects.toThrow("both exist");
  await outside(sandbox, "DELETE", "/repos/acme/docs/git/refs/heads/master");
  expect(await stack.refresh()).toEqual({});
  expect(takeWrites(sandbox)).toEqual([]);
});

test("a new name that only redirects counts as gone", async () => {
  const { sandbox, stack } = await open();
  await stack.up(rename());
  await renameBranch(sandbox, "docs", "main", "trunk");
  expect(await stack.refresh()).toEqual({ it: "gone" });
});

test("a change of the new name does not run into another branch", async () => {
  const { sandbox, stack } = await open();
  await stack.up(rename());
  await addBranch(sandbox, "docs", "trunk");
  sandbox.clearLog();
  await expect(stack.up(rename({ to: "trunk" }))).rejects.toThrow("already");
  expect(takeWrites(sandbox)).toEqual([]);
});

test.each(["before", "after"] as const)("a reply that is lost %s the rename starts does no harm", async (when) => {
  const { sandbox, stack } = await open();
  sandbox.faults.add({ kind: "status", status: 502, when, method: "POST" });
  await stack.up(rename());
  expect(await branchesOf(sandbox, "docs")).toEqual({ names: ["main"], default: "main" });
  expect(takeWrites(sandbox)).toHaveLength(when === "before" ? 2 : 1);
});

test("the default branch takes an administrator, and the error says so", async () => {
  const { sandbox, stack } = await open();
  const token = sandbox.addToken({ token: "narrow", sort: "fine-grained", permissions: { contents: "write" } });
  await expect(stack.up(rename(), { env: { CHARTER_TOKEN: token } })).rejects.toThrow("administration=write");
});

test("a refresh that may not read branches fails and keeps the state", async () => {
  const { sandbox, stack } = await open();
  await stack.up(rename());
  sandbox.faults.add({ kind: "status", status: 404, path: /\/branches/, times: "always" });
  await expect(stack.refresh()).rejects.toThrow(/branches.*contents: read/);
  expect(stack.resources.size).toBe(1);
});

test.each(["", "a b", "a..b", "a*", "-a", "a/", "a/.b", "a.lock", "a@{1}", "HEAD", "refs/heads/a", "a\n", "master"])(
  "the new name %j fails at preview",
  async (to) => {
    const { sandbox, stack } = await open();
    await expect(stack.preview(rename({ to }))).rejects.toThrow("to: must");
    expect(sandbox.requests).toEqual([]);
  },
);

import { describe, expect, test } from "vitest";
import { deployed, scan } from "../../drift/support";
import { addBranch, fileAt, pushFile, renameBranch } from "../../support/contents";
import { outside, takeWrites } from "../../support/sandbox";
import type { Program } from "../../support/stack";

const file = (inputs = {}): Program => ({
  it: ["RepoFile", { repository: "web", path: "CODEOWNERS", content: "ours", ...inputs }],
});

/** The file went to `main`, and then `develop` became the default, with `theirs` at that path. */
async function switched(theirs: string | undefined, { released = false } = {}) {
  const { sandbox, stack } = await deployed(file());
  if (released) delete stack.outputs("it").__charter.memo;
  await addBranch(sandbox, "web", "develop");
  await pushFile(sandbox, "web", "CODEOWNERS", theirs, "develop");
  await outside(sandbox, "PATCH", "/repos/acme/web", { default_branch: "develop" });
  sandbox.clearLog();
  const texts = () =>
    Promise.all(["main", "develop"].map(async (branch) => (await fileAt(sandbox, "web", "CODEOWNERS", branch))?.text));
  return { sandbox, stack, texts };
}

describe("after a change of the default branch", () => {
  test.each([false, true])("only our file is updated and deleted (refresh: %s)", async (refresh) => {
    const { stack, texts } = await switched("theirs");
    await stack.up(file({ content: "newer", adopt: true }), { refresh });
    expect(await texts()).toEqual(["newer", "theirs"]);
    await stack.up({}, { refresh });
    expect(await texts()).toEqual([undefined, "theirs"]);
  });

  test("drift says so until the program names the branch", async () => {
    const { sandbox, stack } = await switched("theirs");
    await stack.up(file(), { refresh: true });
    expect(stack.announced).toEqual([expect.stringContaining('"develop" has another file at this path')]);
    const note = 'the default branch is now "develop", and the file is on "main"';
    expect((await scan(stack)).findings).toMatchObject([{ changes: [{ field: "branch", note }] }]);
    expect(await stack.up(file({ branch: "main" }))).toEqual({ it: "update" });
    expect([await stack.refresh(), takeWrites(sandbox)]).toEqual([{}, []]);
  });

  test("the file follows to where there is none, and the old copy stays", async () => {
    const { stack, texts } = await switched(undefined);
    await stack.up(file(), { refresh: true });
    expect([await texts(), await stack.refresh()]).toEqual([["ours", "ours"], {}]);
    await stack.destroy();
    expect(await texts()).toEqual(["ours", undefined]);
  });

  test("a state without the branch neither overwrites nor deletes another file", async () => {
    const { sandbox, stack } = await switched("theirs", { released: true });
    await stack.up(file(), { refresh: true });
    await expect(stack.up(file({ content: "newer" }))).rejects.toThrow("may be another branch's own");
    await stack.destroy();
    expect([takeWrites(sandbox), stack.resources.size]).toEqual([[], 0]);
  });
});

test("a state without the branch learns it with no write, and then follows its rename", async () => {
  const { sandbox, stack } = await deployed(file());
  delete stack.outputs("it").__charter.memo;
  expect([await stack.refresh(), takeWrites(sandbox)]).toEqual([{}, []]);
  expect(stack.outputs("it").__charter.memo).toEqual({ branch: "main" });
  await renameBranch(sandbox, "web", "main", "trunk");
  await pushFile(sandbox, "web", "CODEOWNERS", "by hand");
  await stack.up(file(), { refresh: true });
  expect((await fileAt(sandbox, "web", "CODEOWNERS", "trunk"))?.text).toBe("ours");
  expect(stack.outputs("it").__charter.memo).toEqual({ branch: "trunk" });
});

test("a branch that is declared is not noted, as it may be a secret", async () => {
  const { stack } = await deployed(file({ branch: "main" }));
  await stack.refresh();
  expect(stack.outputs("it").__charter.memo).toBeUndefined();
});

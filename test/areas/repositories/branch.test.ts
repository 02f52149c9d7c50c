import { expect, test } from "vitest";
import { openSandbox, outside, served, takeWrites } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";

const API = "/repos/acme/api";
const release = (inputs: Props = {}): Program => ({
  it: ["Branch", { repository: "api", name: "release", ...inputs }],
});

async function scene() {
  const sandbox = await openSandbox();
  const headOf = async (name: string) => (await served(sandbox, `${API}/branches/${name}`))?.commit.sha;
  const commit = (branch: string) =>
    outside(sandbox, "PUT", `${API}/contents/${branch}.txt`, { branch, message: "Add a file", content: "eA==" });
  return { sandbox, stack: new Stack(sandbox), headOf, commit };
}

test("a branch that has moved on keeps its head when its source or its name changes, and on destroy", async () => {
  const { sandbox, stack, headOf, commit } = await scene();
  await stack.up(release({ sourceBranch: "main" }));
  expect(await headOf("release")).toBe(await headOf("main"));
  const { sha } = (await commit("release")).commit;
  sandbox.clearLog();
  expect(await stack.up(release({ sourceBranch: "trunk" }), { refresh: true })).toEqual({ it: "same" });
  await stack.up(release({ name: "stable" }));
  await stack.destroy();
  expect(takeWrites(sandbox)).toEqual([`POST ${API}/branches/release/rename`]);
  expect(await headOf("stable")).toBe(sha);
});

test("it can start from a commit", async () => {
  const { stack, headOf, commit } = await scene();
  const sourceSha = await headOf("main");
  await commit("main");
  await stack.up(release({ sourceSha }));
  expect(await headOf("release")).toBe(sourceSha);
});

test.each([
  [{ sourceBranch: "nowhere" }, "sourceBranch: there is no such branch"],
  [{ repository: "blank" }, "the repository is empty"],
])("%j fails in a plan", async (inputs, reason) => {
  const { sandbox, stack } = await scene();
  sandbox.addRepository("blank", { empty: true });
  const [step] = await stack.forecast(release(inputs));
  expect(step!.write!.doubt).toEqual({ is: "failure", reason: expect.stringContaining(reason) });
});

test("it is never replaced, and neither the default branch nor one that was renamed outside is deleted", async () => {
  const { sandbox, stack } = await scene();
  await stack.up(release({ onDelete: "delete" }));
  sandbox.clearLog();
  await expect(stack.preview(release({ repository: "web" }))).rejects.toThrow("it holds history");
  await outside(sandbox, "PATCH", API, { default_branch: "release" });
  await expect(stack.destroy()).rejects.toThrow("it is the default branch");
  await outside(sandbox, "PATCH", API, { default_branch: "main" });
  await outside(sandbox, "POST", `${API}/branches/release/rename`, { new_name: "kept" });
  sandbox.clock.advance(60_000);
  await stack.destroy();
  expect(takeWrites(sandbox)).toEqual([]);
});

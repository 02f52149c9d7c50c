import { expect, test } from "vitest";
import { kindNamed } from "../../../resources";
import { apps } from "../../../sandbox/model/apps";
import { inventoryOf } from "../../support/clone";
import { openSandbox, outside, takeWrites } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";
import { reachedBy } from "./support";

const program = (repositories: string[], more?: Props): Program => ({
  it: ["AppRepositories", { app: "ci", repositories, ...more }],
});

async function scene(repositories?: string[]) {
  const sandbox = await openSandbox();
  sandbox.addApp("ci", { repositories });
  const stack = new Stack(sandbox);
  const methods = () => takeWrites(sandbox).map((write) => write.split(" ")[0]);
  async function expectRefused(next: Program, reason: RegExp) {
    const [step] = await stack.forecast(next);
    expect(step!.write!.doubt).toMatchObject({ is: "failure", reason: expect.stringMatching(reason) });
    await expect(stack.up(next)).rejects.toThrow(reason);
    expect(methods()).toEqual([]);
  }
  return { sandbox, stack, methods, expectRefused, reached: () => reachedBy(sandbox, "ci") };
}

test("an App that has all repositories is refused, in a plan too, and is not exported", async () => {
  const { sandbox, stack, expectRefused } = await scene();
  await expectRefused(program(["api"]), /can access all repositories/);
  expect(stack.resources.size).toBe(0);
  expect(await inventoryOf(sandbox, [kindNamed("AppRepositories")])).toEqual({
    listed: [],
    unreadable: [],
    unavailable: [],
  });
});

test("an App that is later given all repositories drifts, and no removal is claimed", async () => {
  const { sandbox, stack, methods, expectRefused } = await scene(["api", "web"]);
  await stack.up(program(["api", "web"], { onDelete: "remove" }));
  delete sandbox.state(apps).installations[0]!.repositoryIds;
  expect(await stack.refresh()).toEqual({ it: expect.arrayContaining(["repositories"]) });
  await expectRefused(program(["api"], { onDelete: "remove" }), /can access all repositories/);
  await stack.destroy();
  expect(methods()).toEqual([]);
  expect(stack.announced.at(-1)).toMatch(/the server keeps whatever it has.*all repositories/);
});

test("the only repository can be exchanged, and a delete keeps the last one", async () => {
  const { stack, methods, reached } = await scene(["web"]);
  await stack.up(program(["api"], { exclusive: true }));
  expect([methods(), await reached()]).toEqual([["PUT", "DELETE"], ["api"]]);
  await stack.up(program(["api", "docs"], { onDelete: "remove" }));
  await stack.destroy();
  expect(await reached()).toHaveLength(1);
  expect(stack.announced.join()).toContain("last repository");
});

test("bad input writes nothing", async () => {
  const { sandbox, stack, expectRefused } = await scene(["web"]);
  sandbox.addOrg("other");
  sandbox.addRepository("theirs", { org: "other" });
  await expect(stack.preview(program([]))).rejects.toThrow("must have a repository");
  await expectRefused(program(["api", "nowhere"]), /unknown repository "nowhere"/);
  await expectRefused(program(["api", "other/theirs"]), /another owner/);
  await expectRefused(program(["api"], { app: "absent" }), /not installed|unknown app/);
});

test("a renamed repository is followed, and its namesake is not given to the App", async () => {
  const { sandbox, stack, reached } = await scene(["web"]);
  await stack.up(program(["api"]));
  await outside(sandbox, "PATCH", "/repos/acme/api", { name: "core" });
  sandbox.addRepository("api");
  expect(await stack.refresh()).toEqual({});
  await stack.up(program(["api", "docs"]));
  expect(await reached()).toEqual(["core", "docs", "web"]);
});

test("a fine-grained token is told that it needs a classic one", async () => {
  const { sandbox, stack } = await scene(["web"]);
  const env = { CHARTER_TOKEN: sandbox.addToken({ token: "narrow", sort: "fine-grained" }) };
  await expect(stack.up(program(["api"]), { env })).rejects.toThrow("classic scope repo and read:org");
});

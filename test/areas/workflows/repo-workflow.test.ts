import { expect, test } from "vitest";
import { takeInventory } from "../../../provider/inventory";
import { Context } from "../../../provider/context";
import { kindNamed } from "../../../resources";
import type { Sandbox } from "../../../sandbox";
import { pushFile } from "../../support/contents";
import { DIALECTS, openSandbox, outside, served, sessionOn, takeWrites } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";
import { ACTIONS, actionsIn, addWorkflow } from "../../support/workflows";

const declared = (inputs: Props = {}): Program => ({
  it: ["RepoWorkflow", { repository: "web", workflow: "ci.yml", enabled: false, ...inputs }],
});
const stateOf = async (sandbox: Sandbox, file = "ci.yml") =>
  (await served(sandbox, `${ACTIONS}/workflows/${file}`))?.state;

async function deployed(inputs?: Props) {
  const sandbox = await openSandbox();
  const stack = new Stack(sandbox);
  await stack.up(declared(inputs));
  sandbox.clearLog();
  return { sandbox, stack };
}

test.each(DIALECTS)("follows the RepoFile that adds it, in the %s dialect", async (dialect) => {
  const sandbox = await openSandbox({ dialect });
  const path = `.${dialect}/workflows/release.yml`;
  const stack = new Stack(sandbox);
  await stack.up({
    // This one lists the workflows before the file is there.
    ...declared(),
    file: ["RepoFile", { repository: "web", path, content: "on: push\n" }, { dependsOn: ["it"] }],
    release: ["RepoWorkflow", { repository: "web", workflow: path, enabled: false }, { dependsOn: ["file"] }],
  });
  expect(await stateOf(sandbox, "release.yml")).toBe("disabled_manually");

  await pushFile(sandbox, "web", path);
  expect(await stack.refresh()).toEqual({ file: "gone", release: "gone" });
});

test("waits for a workflow that the server has yet to learn of", async () => {
  const sandbox = await openSandbox();
  addWorkflow(sandbox, "new.yml");
  sandbox.faults.add({ kind: "status", status: 200, path: `${ACTIONS}/workflows`, body: { workflows: [] } });
  sandbox.faults.add({ kind: "status", status: 404, path: `${ACTIONS}/workflows/new.yml`, times: 2 });
  await new Stack(sandbox).up(declared({ workflow: "new.yml" }));
  expect(await stateOf(sandbox, "new.yml")).toBe("disabled_manually");
});

test("a workflow that does not exist is named, and nothing is written", async () => {
  const sandbox = await openSandbox();
  await expect(new Stack(sandbox).up(declared({ workflow: "CI.yml" }))).rejects.toThrow(
    /RepoWorkflow "CI.yml" in web.*no such workflow/,
  );
  expect(takeWrites(sandbox)).toEqual([]);
});

test.each(["../ci.yml", "docs/ci.yml", "CI", ""])("the workflow %j fails at preview", async (workflow) => {
  const sandbox = await openSandbox();
  await expect(new Stack(sandbox).preview(declared({ workflow }))).rejects.toThrow(/workflow.*file name/);
});

test("its name and its path are one workflow", async () => {
  const { stack } = await deployed();
  expect(await stack.preview(declared({ workflow: ".github/workflows/ci.yml" }))).toEqual({ it: "same" });
});

test("one that the server disables for inactivity drifts, and is enabled again", async () => {
  const { sandbox, stack } = await deployed({ enabled: true });
  actionsIn(sandbox).workflows[0]!.state = "disabled_inactivity";
  expect(await stack.refresh()).toEqual({ it: ["enabled"] });
  await stack.up(declared({ enabled: true }));
  expect(await stateOf(sandbox)).toBe("active");
});

test("disabling succeeds where someone else was quicker, or the reply was lost", async () => {
  const { sandbox, stack } = await deployed({ enabled: true });
  await outside(sandbox, "PUT", `${ACTIONS}/workflows/ci.yml/disable`);
  expect(await stack.up(declared())).toEqual({ it: "update" });

  sandbox.faults.add({ kind: "drop", when: "after", method: "PUT" });
  await stack.up(declared({ workflow: "deploy.yml" }));
  expect(await stateOf(sandbox, "deploy.yml")).toBe("disabled_manually");
});

test("a token that may only read is told what it lacks", async () => {
  const sandbox = await openSandbox();
  const token = sandbox.addToken({
    token: "github_pat_reader",
    sort: "fine-grained",
    permissions: { actions: "read", metadata: "read" },
  });
  await expect(new Stack(sandbox, { CHARTER_TOKEN: token }).up(declared())).rejects.toThrow(/actions.*write/);
  expect(await stateOf(sandbox)).toBe("active");
});

test("a refresh that may not list the workflows keeps the state", async () => {
  const { sandbox, stack } = await deployed();
  sandbox.faults.add({ kind: "status", status: 404, path: /\/actions\//, times: "always" });
  await expect(stack.refresh()).rejects.toThrow(/actions: read/);
  expect(stack.resources.has("it")).toBe(true);
});

test("restores the first state that it saw, whatever came between", async () => {
  const inputs = { enabled: true, onDelete: "restore" };
  const { sandbox, stack } = await deployed(inputs);
  await outside(sandbox, "PUT", `${ACTIONS}/workflows/ci.yml/disable`);
  await stack.up(declared(inputs), { refresh: true });
  await stack.up(declared({ ...inputs, enabled: false }));
  await stack.destroy();
  expect(await stateOf(sandbox)).toBe("active");
});

test("a refresh of 150 workflows reads two pages", async () => {
  const sandbox = await openSandbox();
  const program: Program = {};
  for (let index = 0; index < 150; index++) {
    addWorkflow(sandbox, `${index}.yml`);
    program[index] = declared({ workflow: `${index}.yml`, enabled: true }).it!;
  }
  const stack = new Stack(sandbox);
  await stack.up(program);
  expect(takeWrites(sandbox)).toEqual([]);
  expect(await stack.refresh()).toEqual({});
  expect(sandbox.requests.filter(({ path }) => path.includes("/actions/"))).toHaveLength(2);
});

test("an inventory holds the workflows that someone has disabled", async () => {
  const { sandbox } = await deployed();
  addWorkflow(sandbox, "idle.yml", { state: "disabled_inactivity" });
  addWorkflow(sandbox, "pages", { state: "disabled_manually", path: "dynamic/pages/pages-build-deployment" });
  const session = sessionOn(sandbox);
  const repositories = [await new Context(session, { org: "acme" }).repositories.get("web")];
  const { items } = await takeInventory(session, { org: "acme", kinds: [kindNamed("RepoWorkflow")], repositories });
  expect(items.map(({ inputs }) => inputs)).toMatchObject([{ repository: "web", workflow: "ci.yml", enabled: false }]);
});

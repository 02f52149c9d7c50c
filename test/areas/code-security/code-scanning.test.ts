import { expect, test } from "vitest";
import { select } from "../../../gitops/export/select";
import { takeInventory } from "../../../provider/inventory";
import { kindNamed } from "../../../resources";
import type { SandboxOptions } from "../../../sandbox";
import { defaultSetups } from "../../../sandbox/routes/code-security/default-setup";
import { repositoriesOf } from "../../support/clone";
import { openSandbox, outside, served, sessionOn, takeWrites } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";
import { addConfiguration, attachOutside } from "./support";

const SETUP = "/repos/acme/web/code-scanning/default-setup";
const program = (inputs?: Props): Program => ({
  it: ["RepoCodeScanning", { repository: "web", state: "configured", ...inputs }],
});

async function scene(options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  return { sandbox, stack: new Stack(sandbox), setup: () => served(sandbox, SETUP) };
}

test("an earlier change is awaited, and then our own", async () => {
  const { sandbox, stack, setup } = await scene();
  await outside(sandbox, "PATCH", SETUP, { state: "configured" });
  await stack.up(program({ querySuite: "extended" }));
  expect(sandbox.writes().map(({ status }) => status)).toEqual(expect.arrayContaining([409, 202]));
  expect(await setup()).toMatchObject({ state: "configured", query_suite: "extended" });
});

test("a failed analysis fails the step and names its run, and the next run tries again", async () => {
  const { sandbox, stack, setup } = await scene();
  sandbox.state(defaultSetups).failing = [sandbox.repository("web").id];
  await expect(stack.up(program())).rejects.toThrow(/did not succeed.*Actions run \d+/);
  expect(await setup()).toMatchObject({ state: "not-configured" });
  sandbox.state(defaultSetups).failing = [];
  await stack.up(program());
  expect(await setup()).toMatchObject({ state: "configured" });
});

test("a credential that cannot see the run waits for the setting", async () => {
  const { sandbox, stack, setup } = await scene();
  sandbox.faults.add({ kind: "status", status: 403, path: /actions\/runs/, times: "always" });
  await stack.up(program());
  expect(await setup()).toMatchObject({ state: "configured" });
  sandbox.state(defaultSetups).failing = [sandbox.repository("web").id];
  const up = stack.up(program({ querySuite: "extended" }), { env: { CHARTER_MAX_WAIT: "20" } });
  await expect(up).rejects.toThrow("gave up waiting for the first analysis");
});

test.each([[[]], [["defaultSetupResets"]]])(
  "what is not declared is kept, also by a destroy, with %j",
  async (switches) => {
    const { sandbox, stack, setup } = await scene({ switches });
    await stack.up(program({ languages: ["go"], querySuite: "extended", runnerType: "labeled", runnerLabel: "scan" }));
    await stack.up(program({ threatModel: "remote_and_local" }));
    sandbox.clearLog();
    await stack.destroy();
    expect(takeWrites(sandbox)).toEqual([]);
    const kept = { languages: ["go"], query_suite: "extended", runner_label: "scan" };
    expect(await setup()).toMatchObject({ ...kept, threat_model: "remote_and_local" });
  },
);

test("a private repository needs Code Security first", async () => {
  const { sandbox, stack } = await scene();
  await expect(stack.up(program({ repository: "api" }))).rejects.toThrow("needs GitHub Code Security");
  await outside(sandbox, "PATCH", "/repos/acme/api", {
    security_and_analysis: { advanced_security: { status: "enabled" } },
  });
  expect(await stack.up(program({ repository: "api" }))).toEqual({ it: "create" });
});

test.each([
  [{ state: "not-configured", querySuite: "extended" }, "can be given only with state"],
  [{ runnerType: "labeled" }, "runnerLabel"],
  [{ runnerLabel: "scan" }, "can be given only with runnerType"],
  [{ languages: ["typescript"] }, "javascript-typescript"],
])("%j fails at preview", async (inputs, message) => {
  await expect((await scene()).stack.preview(program(inputs))).rejects.toThrow(message);
});

test("an export has neither a setup that is off, nor the state that a configuration decides", async () => {
  const { sandbox, stack } = await scene();
  sandbox.addRepository("unscanned", { visibility: "public" });
  await stack.up(program());
  const settings = { advanced_security: "enabled", code_scanning_default_setup: "enabled" };
  await attachOutside(sandbox, await addConfiguration(sandbox, "scan", settings), ["api"]);
  const scope = { org: "acme", kinds: [kindNamed("RepoCodeScanning")], repositories: await repositoriesOf(sandbox) };
  const { items, unreadable } = await takeInventory(sessionOn(sandbox), scope, { detailed: true });
  const exported = select(items).adoptions.map(({ item, inputs }) => [
    item.repository?.name,
    inputs.state,
    inputs.languages,
  ]);
  expect([unreadable, ...exported.sort()]).toEqual([
    [],
    ["api", undefined, ["javascript-typescript"]],
    ["web", "configured", ["javascript-typescript"]],
  ]);
});

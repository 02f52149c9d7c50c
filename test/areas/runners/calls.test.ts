import { expect, test } from "vitest";
import { registerRunner } from "../../../sandbox/routes/runners/fleet";
import { orgFleet, orgId } from "./runners.cases";
import { call } from "../../support/calls";
import { openSandbox } from "../../support/sandbox";

test("runners are listed past the first page", async () => {
  const sandbox = await openSandbox();
  for (let index = 0; index < 130; index++) registerRunner(sandbox.world, orgId(sandbox), `runner-${index}`);
  expect(await call(sandbox, "listRunners")).toHaveLength(130);
  expect(sandbox.requests).toHaveLength(2);
});

test("a lost token is asked for again, and a lost configuration is not", async () => {
  const sandbox = await openSandbox();
  sandbox.faults.add({ kind: "status", status: 502, when: "after", method: "POST" });
  expect(await call(sandbox, "createRunnerRegistrationToken")).toHaveProperty("token");
  sandbox.faults.add({ kind: "status", status: 502, when: "after", method: "POST" });
  await expect(call(sandbox, "createRunnerJitConfig", { name: "once", labels: ["batch"] })).rejects.toThrow("502");
  expect(sandbox.writes().filter(({ path }) => path.endsWith("jitconfig"))).toHaveLength(1);
});

test("a busy runner is not deleted", async () => {
  const sandbox = await openSandbox();
  const runner = Object.assign(registerRunner(sandbox.world, orgId(sandbox), "one"), { busy: true });
  await expect(call(sandbox, "deleteRunner", { runnerId: runner.id })).rejects.toThrow("is running a job");
  expect(orgFleet(sandbox).runners).toHaveLength(1);
});

test("a list that is not in use names its policy", async () => {
  const failure = call(await openSandbox(), "addActionsEnabledRepository", { repository: "web" });
  await expect(failure).rejects.toThrow('It needs `enabledRepositories` of `OrgActionsPermissions` to be "selected"');
});

test("a 404 names the permission of its level", async () => {
  const sandbox = await openSandbox();
  sandbox.faults.add({ kind: "status", status: 404, times: "always" });
  const failure = (args: object) => expect(call(sandbox, "listRunners", args)).rejects;
  await failure({}).toThrow("permission organization_self_hosted_runners: read");
  await failure({ repository: "api" }).toThrow("permission administration: read");
});

test("GitHub Enterprise Server has no hosted runners", async () => {
  const sandbox = await openSandbox({ edition: "server" });
  await expect(call(sandbox, "listHostedRunnerSizes")).rejects.toThrow("only on GitHub.com and GHE.com");
});

test.each([
  ["getRunner", { runnerId: "../1" }, "runnerId: must be an id"],
  ["createRunnerJitConfig", { name: "once", labels: [] }, "labels:"],
  ["removeRunnerLabel", { runnerId: 1, label: ".." }, '".." cannot be part of a URL path'],
  ["deleteCustomImageVersion", { imageId: 1, version: "" }, "version: must be a version"],
])("%s refuses %j before any request", async (name, args, reason) => {
  const sandbox = await openSandbox();
  await expect(call(sandbox, name, args)).rejects.toThrow(reason);
  expect(sandbox.requests).toEqual([]);
});

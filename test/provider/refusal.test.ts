import { describe, expect, test } from "vitest";
import { statusOf } from "../../gitops/report";
import type { Fault, Sandbox } from "../../sandbox";
import { deployed, gist, scan, VARIABLES } from "../drift/support";
import { outside, served, takeWrites } from "../support/sandbox";
import type { Program } from "../support/stack";

const REGION = "/repos/acme/api/actions/variables/REGION";
const program = (value = "eu"): Program => ({
  region: ["RepoVariable", { repository: "api", name: "REGION", value }],
  key: ["RepoSecret", { repository: "api", name: "KEY", value: "sealed-value" }],
  other: ["OrgVariable", { name: "OTHER", value: "ours" }],
});

function refuseRepository(sandbox: Sandbox, status: number, message: string) {
  // The service names the permission with every reply, whatever the cause of a refusal.
  const headers = { "x-accepted-github-permissions": "secrets=read" };
  const fault: Fault = { kind: "status", status, body: { message }, headers };
  sandbox.faults.add({ ...fault, path: /^\/repos\/acme\/api\//, times: "always" });
}

describe.each([
  [403, "Upgrade to GitHub Pro or make this repository public to enable this feature.", "plan does not include"],
  [402, "Payment Required", "billing"],
  [409, "GitHub Actions is disabled on this repository", "Actions is turned off"],
])("a resource whose reads get %i, %s", (status, message, why) => {
  test("stays in the state as drifted, stops no other, and is clean once it can be read", async () => {
    const { sandbox, stack } = await deployed(program());
    await outside(sandbox, "PATCH", `${VARIABLES}/OTHER`, { value: "theirs" });
    refuseRepository(sandbox, status, message);

    await stack.up(program(), { refresh: true });
    expect((await served(sandbox, `${VARIABLES}/OTHER`)).value).toBe("ours");
    expect(stack.outputs("key").drifted).toEqual(["value"]);
    expect(stack.announced.join("\n")).toMatch(new RegExp(`RepoSecret "KEY" in api: warning: .*${why}`));
    expect(stack.announced.join("\n")).not.toContain("permission");
    const report = await scan(stack);
    expect(gist(report)).toEqual(["unmanageable key", "unmanageable region"]);
    expect(report.findings[0]!.message).toContain(why);

    sandbox.faults.clear();
    sandbox.clearLog();
    expect(statusOf(await scan(stack))).toBe("clean");
    await stack.up(program());
    expect(takeWrites(sandbox)).toEqual([]);
    expect(await stack.refresh()).toEqual({});
  });

  test("fails on an edit, and is released when it leaves the program", async () => {
    const { sandbox, stack } = await deployed(program());
    refuseRepository(sandbox, status, message);
    await expect(stack.up(program("us"), { refresh: true })).rejects.toThrow(why);
    await stack.up({});
    expect(stack.resources.size).toBe(0);
    expect(stack.announced.at(-1)).toMatch(/warning: it leaves the state/);
    expect((await served(sandbox, REGION)).value).toBe("eu");
  });
});

test.each([
  [403, "Resource not accessible by integration"],
  [404, "Not Found"],
])("a %i that may be the credential's fails every step, and keeps the state", async (status, message) => {
  const { sandbox, stack } = await deployed(program());
  refuseRepository(sandbox, status, message);
  await expect(stack.refresh()).rejects.toThrow("permission");
  expect(statusOf(await scan(stack))).toBe("incomplete");
  await expect(stack.destroy()).rejects.toThrow("permission");
  expect([...stack.resources.keys()].sort()).toEqual(["key", "region"]);
});

test("drift in an archived repository stays reported, and is repaired once that is unarchived", async () => {
  const { sandbox, stack } = await deployed(program());
  await outside(sandbox, "PATCH", REGION, { value: "us" });
  await outside(sandbox, "PATCH", "/repos/acme/api", { archived: true });
  for (const refresh of [true, false, true]) await stack.up(program(), { refresh });
  expect(stack.outputs("region").drifted).toEqual(["value"]);
  expect((await scan(stack)).findings).toMatchObject([
    { message: expect.stringContaining("archived"), changes: [{ before: "eu", after: "us" }] },
  ]);
  await expect(stack.up(program("asia"))).rejects.toThrow("archived");

  await outside(sandbox, "PATCH", "/repos/acme/api", { archived: false });
  await stack.up(program());
  expect((await served(sandbox, REGION)).value).toBe("eu");
  expect(await stack.refresh()).toEqual({});
});

import { describe, expect, test } from "vitest";
import type { Sandbox } from "../../sandbox";
import { asApp } from "../support/calls";
import { openSandbox, served } from "../support/sandbox";
import { type Program, Stack } from "../support/stack";

const VARIABLES = "/orgs/acme/actions/variables";
const variable = (name: string): Program => ({ it: ["OrgVariable", { name, value: "v" }] });
const names = async (sandbox: Sandbox) => (await served(sandbox, VARIABLES)).variables.map(({ name }: any) => name);

describe.each(["before", "after"] as const)("a rename whose answer is lost %s it took effect", (when) => {
  async function inDoubt() {
    const sandbox = await openSandbox();
    const stack = new Stack(sandbox);
    await stack.up(variable("OLD"));
    sandbox.clearLog();
    sandbox.faults.add({ kind: "drop", when, method: "PATCH" }, () =>
      sandbox.writes().length > 0 ? { kind: "status", status: 503 } : undefined,
    );
    await expect(stack.up(variable("NEW"))).rejects.toThrow("503");
    sandbox.faults.clear();
    expect(await names(sandbox)).toEqual([when === "after" ? "NEW" : "OLD"]);
    return { sandbox, stack };
  }

  test.each(["OLD", "NEW", "THIRD"])("is followed through a refresh to %s", async (name) => {
    const { sandbox, stack } = await inDoubt();
    expect((await stack.refresh()).it).not.toBe("gone");
    await stack.up(variable(name));
    expect(await names(sandbox)).toEqual([name]);
    expect(await stack.refresh()).toEqual({});
  });

  test.each(["OLD", "THIRD"])("leaves no orphan when the program then says %s", async (name) => {
    const { sandbox, stack } = await inDoubt();
    await stack.up(variable(name));
    expect(await names(sandbox)).toEqual([name]);
  });

  test("leaves no orphan on destroy", async () => {
    const { sandbox, stack } = await inDoubt();
    await stack.destroy();
    expect(await names(sandbox)).toEqual([]);
  });
});

test("an object whose create waited for minutes is not dropped over a stale read", async () => {
  const sandbox = await openSandbox();
  const stack = new Stack(sandbox);
  sandbox.faults.add({ kind: "secondary-limit", seconds: 300, method: "POST" });
  await stack.up(variable("NAME"));
  sandbox.faults.add({ kind: "stale", times: 2 });
  expect(await stack.refresh()).toEqual({});
});

test("a delete succeeds when the object goes between the listing and the look at its grants", async () => {
  const sandbox = await openSandbox();
  const stack = new Stack(sandbox);
  await stack.up({ it: ["OrgVariable", { name: "NAME", value: "v", visibility: "selected", repositories: ["web"] }] });
  sandbox.onExchange(() => {
    if (sandbox.requests.at(-1)?.path === VARIABLES) void sandbox.call("DELETE", `${VARIABLES}/NAME`);
  });
  sandbox.clearLog();
  await stack.destroy();
  expect(sandbox.requests).toContainEqual(
    expect.objectContaining({ path: `${VARIABLES}/NAME/repositories`, status: 404 }),
  );
  expect(stack.resources.size).toBe(0);
});

test("a create that got no token records nothing", async () => {
  const sandbox = await openSandbox();
  const stack = new Stack(sandbox, asApp(sandbox));
  sandbox.faults.add(
    { kind: "expired-token", method: "POST", path: VARIABLES },
    { kind: "status", status: 503, path: /access_tokens$/, skip: 1, times: "always" },
  );
  await expect(stack.up(variable("NAME"))).rejects.toThrow("access_tokens");
  expect(stack.resources.size).toBe(0);
});

test("a write whose answer is lost is recorded, also when the repeat fails for want of a token", async () => {
  const sandbox = await openSandbox();
  const stack = new Stack(sandbox, asApp(sandbox));
  sandbox.faults.add(
    { kind: "drop", when: "after", method: "PUT" },
    { kind: "expired-token", method: "PUT" },
    { kind: "status", status: 503, path: /access_tokens$/, skip: 1, times: "always" },
  );
  await expect(stack.up({ it: ["OrgSecret", { name: "KEY", value: "sealed" }] })).rejects.toThrow("access_tokens");
  expect(sandbox.secretValue("/orgs/acme/actions/secrets/KEY")).toBe("sealed");
  sandbox.faults.clear();
  await stack.destroy();
  expect(sandbox.secretValue("/orgs/acme/actions/secrets/KEY")).toBeUndefined();
});

test("an object whose id was never learned is found under the name that its last create gave it", async () => {
  const sandbox = await openSandbox();
  const stack = new Stack(sandbox);
  for (const [name, when] of [
    ["first", "before"],
    ["second", "after"],
  ] as const) {
    sandbox.clearLog();
    sandbox.faults.add({ kind: "drop", when, method: "POST" }, () =>
      sandbox.writes().length > 0 ? { kind: "status", status: 503 } : undefined,
    );
    await expect(stack.up({ it: ["RunnerGroup", { name }] })).rejects.toThrow("503");
    sandbox.faults.clear();
  }
  expect((await stack.refresh()).it).not.toBe("gone");
  expect(stack.outputs("it").name).toBe("second");
});

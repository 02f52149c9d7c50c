import { expect, test } from "vitest";
import { takeInventory } from "../../provider/inventory";
import { kindNamed } from "../../resources";
import type { Sandbox } from "../../sandbox";
import { openSandbox, served, sessionOn } from "../support/sandbox";
import { type Program, Stack } from "../support/stack";

const VARIABLES = "/orgs/acme/actions/variables";
const names = (count: number) => Array.from({ length: count }, (_, n) => `V${String(n).padStart(3, "0")}`);
const listings = (sandbox: Sandbox) =>
  sandbox.requests.filter(({ method, path, query }) => method === "GET" && path === VARIABLES && !query.page);

test("a run's own writes do not disturb the listing that it renews after a minute", async () => {
  const sandbox = await openSandbox({ latencyMs: 20 });
  const program: Program = {};
  // From the last to the first, so that each moves all the others.
  for (const name of names(200).reverse()) program[name] = ["OrgVariable", { name, value: "v" }];
  // Writes go in any order, one a second. After 70 of them, the first listing is too old.
  program.late = ["OrgVariable", { name: "LATE", value: "v" }, { dependsOn: names(200).slice(-70) }];
  await new Stack(sandbox, { CHARTER_WRITES_PER_MINUTE: "60" }).up(program);
  expect((await served(sandbox, VARIABLES)).total_count).toBe(201);
  expect(listings(sandbox)).toHaveLength(2);
});

test("an outside delete between two pages does not hide an object from a create", async () => {
  const sandbox = await openSandbox();
  for (const name of names(40)) await sandbox.call("POST", VARIABLES, { name, value: "theirs", visibility: "all" });
  const stop = sandbox.onExchange(() => {
    stop();
    void sandbox.call("DELETE", `${VARIABLES}/V000`);
  });
  // The delete moves the first of the second page to the first, which has been read.
  const up = new Stack(sandbox).up({ it: ["OrgVariable", { name: "V030", value: "ours" }] });
  await expect(up).rejects.toThrow("exists already");
  expect(sandbox.writes()).toEqual([]);
});

async function shiftingVariables(by: number) {
  const sandbox = await openSandbox();
  for (const name of names(70)) await sandbox.call("POST", VARIABLES, { name, value: "theirs", visibility: "all" });
  sandbox.faults.add(({ path, query }) => (path === VARIABLES && query.page ? { kind: "page-shift", by } : undefined));
  return sandbox;
}

test.each([-2, 2])("a listing whose pages always shift by %i costs a create one GET", async (by) => {
  const sandbox = await shiftingVariables(by);
  await new Stack(sandbox).up({ it: ["OrgVariable", { name: "NEW", value: "ours", visibility: "all" }] });
  expect(listings(sandbox).length).toBe(1);
  expect(sandbox.requests.filter(({ path }) => path !== "/orgs/acme").length).toBeLessThanOrEqual(5);
  for (const name of ["V029", "V030", "V031"]) {
    await expect(new Stack(sandbox).up({ it: ["OrgVariable", { name, value: "ours" }] })).rejects.toThrow(
      "exists already",
    );
  }
  expect(sandbox.writes()).toHaveLength(1);
});

test("a list of which a part is never seen is unreadable, not shorter", async () => {
  const sandbox = await openSandbox();
  for (const name of names(70)) await sandbox.call("POST", VARIABLES, { name, value: "theirs", visibility: "all" });
  const body = { total_count: 70, variables: [] };
  sandbox.faults.add(({ query }) => (query.page ? { kind: "status", status: 200, body } : undefined));
  const scope = { org: "acme", kinds: [kindNamed("OrgVariable")], repositories: [] };
  const { items, unreadable } = await takeInventory(sessionOn(sandbox), scope);
  expect(items).toEqual([]);
  expect(unreadable).toMatchObject([{ reason: expect.stringContaining("kept changing") }]);
});

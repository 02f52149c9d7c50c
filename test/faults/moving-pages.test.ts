import { expect, test } from "vitest";
import type { Sandbox } from "../../sandbox";
import { openSandbox, served } from "../support/sandbox";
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
  // Its turn comes when the first listing is too old, while most writes still wait for theirs.
  program.late = ["OrgVariable", { name: "LATE", value: "v" }, { dependsOn: ["V130"] }];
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

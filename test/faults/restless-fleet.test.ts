import { expect, test } from "vitest";
import { clone } from "../../gitops/clone";
import { takeInventory } from "../../provider/inventory";
import { orgRunnerLabels } from "../../resources/runners/labels";
import type { Sandbox } from "../../sandbox";
import { registerRunner } from "../../sandbox/routes/runners/fleet";
import { orgFleet, orgId } from "../areas/runners/runners.cases";
import { Random } from "../support/random";
import { openSandbox, sessionOn } from "../support/sandbox";
import { type Program, Stack } from "../support/stack";

/** Over up to 700 runners, in pages of 100, 83 and 67. */
const THREE_PASSES = 7 + 9 + 11;
const lasting = Array.from({ length: 300 }, (_, number) => `machine-${number}`);

/** 600 runners, every other one ephemeral. After each page some of those go, and `arrivals` others come. */
async function restlessFleet(seed: number, labels: string[], arrivals: (gone: number) => number) {
  const sandbox = await openSandbox();
  const random = new Random(seed);
  let jobs = 0;
  const arrive = () => (registerRunner(sandbox.world, orgId(sandbox), `job-${jobs++}`, ["job"]).ephemeral = true);
  for (const name of lasting) {
    registerRunner(sandbox.world, orgId(sandbox), name, labels);
    arrive();
  }
  sandbox.onExchange(({ request }) => {
    if (!request.query.per_page || request.query.name) return;
    const { runners } = orgFleet(sandbox);
    const gone = random.between(1, 3);
    for (let count = 0; count < gone; count++) {
      const leaving = runners.findIndex(({ ephemeral }) => ephemeral);
      runners.splice(leaving, 1);
    }
    for (let count = arrivals(gone); count > 0; count--) arrive();
  });
  return sandbox;
}

const reads = (sandbox: Sandbox) => sandbox.requests.filter(({ method }) => method === "GET");
const fleets: [string, (gone: number) => number][] = [
  ["shrinks", () => 0],
  ["keeps its size", (gone) => gone],
  ["grows", (gone) => gone + 1],
];

test.each(fleets)("a fleet that %s fails no look-up, and is listed once a run", async (_, arrivals) => {
  const sandbox = await restlessFleet(1, [], arrivals);
  const byId = (name: string) => orgFleet(sandbox).runners.find((runner) => runner.name === name)!.id;
  const program: Program = {};
  for (const [index, name] of lasting.entries()) {
    program[name] = ["OrgRunnerLabels", { runner: index % 2 ? name : byId(name), labels: ["gpu"] }];
  }
  const stack = new Stack(sandbox);
  await stack.up(program);
  const labelled = orgFleet(sandbox).runners.filter(({ labels }) => labels.some(({ name }) => name === "gpu"));
  expect(labelled.map(({ name }) => name)).toEqual(lasting);

  sandbox.clearLog();
  expect(await stack.refresh()).toEqual({});
  const single = reads(sandbox).filter(({ query }) => query.name !== undefined || query.per_page === undefined);
  expect(single.length).toBeGreaterThan(0);
  expect(single.length).toBeLessThanOrEqual(20);
  expect(reads(sandbox).length - single.length).toBeLessThanOrEqual(7);
});

test.each(fleets)("an inventory of a fleet that %s has each lasting runner once", async (_, arrivals) => {
  for (const seed of [1, 2, 3]) {
    const sandbox = await restlessFleet(seed, ["gpu"], arrivals);
    const scope = { org: "acme", kinds: [orgRunnerLabels], repositories: [] };
    const { items, unreadable } = await takeInventory(sessionOn(sandbox), scope);
    expect(unreadable).toEqual([]);
    expect(items.map(({ inputs }) => inputs.runner).sort()).toEqual(lasting.toSorted());
    expect(reads(sandbox).length).toBeLessThanOrEqual(THREE_PASSES);
  }
});

test.each(fleets)("a clone of a fleet that %s has each lasting runner once", async (_, arrivals) => {
  const sandbox = await restlessFleet(1, [], arrivals);
  const orgs = [{ name: "acme", repositories: [] }];
  const { snapshot, unread } = await clone(sessionOn(sandbox), { orgs, management: {} });
  expect(unread).toEqual([]);
  const copied = orgFleet(await openSandbox({ snapshot })).runners.filter(({ ephemeral }) => !ephemeral);
  expect(copied.map(({ name }) => name).sort()).toEqual(lasting.toSorted());
});

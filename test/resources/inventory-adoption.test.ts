import { expect, test } from "vitest";
import { select } from "../../gitops/export/select";
import { Context } from "../../provider/context";
import { takeInventory } from "../../provider/inventory";
import { areas } from "../../resources";
import type { Sandbox } from "../../sandbox";
import { propertyClaims } from "../../sandbox/routes/permissions/oidc";
import { registerRunner } from "../../sandbox/routes/runners/fleet";
import { cases as permissionCases } from "../areas/permissions/permissions.cases";
import { inheritGroup, orgId, cases as runnerCases } from "../areas/runners/runners.cases";
import { inputsFor } from "../support/lifecycle";
import { DIALECTS, openSandbox, sessionOn, takeWrites } from "../support/sandbox";
import { type Program, Stack } from "../support/stack";

const kinds = [...areas.permissions!, ...areas.runners!];

async function inventoryOf(sandbox: Sandbox) {
  const session = sessionOn(sandbox);
  const repositories = await new Context(session, { org: "acme" }).repositories.all();
  return takeInventory(session, { org: "acme", kinds, repositories }, { detailed: true });
}

test.each(DIALECTS)(
  "every kind is listed, and is adopted again without a write, in the %s dialect",
  async (dialect) => {
    const sandbox = await openSandbox({ dialect });
    // The last case of a kind is the one with lists.
    const cases = new Map([...permissionCases, ...runnerCases].map((each) => [each.kind, each]));
    for (const each of cases.values()) {
      await new Stack(sandbox).up({ it: [each.kind, await inputsFor(each, sandbox)] });
    }
    sandbox.clearLog();

    const { items, unreadable } = await inventoryOf(sandbox);
    const { adoptions, leftOut } = select(items);
    expect([...unreadable, ...leftOut]).toEqual([]);
    expect(new Set(adoptions.map(({ item }) => item.kind.name))).toEqual(new Set(kinds.map(({ name }) => name)));
    const inputsOf = (kind: string) => adoptions.find(({ item }) => item.kind.name === kind)?.inputs;
    expect(inputsOf("RunnerGroup")).toEqual({ name: "builders", visibility: "selected", repositories: ["api", "web"] });
    expect(inputsOf("OrgActionsPermissions")).toMatchObject({ repositories: ["api", "web"] });

    const program: Program = {};
    for (const { item, inputs } of adoptions) {
      program[item.label] = [item.kind.name, { ...inputs, repository: item.inputs.repository, adopt: true }];
    }
    const stack = new Stack(sandbox);
    await stack.up(program);
    expect(await stack.refresh()).toEqual({});
    expect(takeWrites(sandbox)).toEqual([]);
  },
);

test("what is built in or inherited is marked so, and a runner for one job is passed over", async () => {
  const sandbox = await openSandbox();
  inheritGroup(sandbox);
  sandbox.state(propertyClaims)[orgId(sandbox)] = [{ custom_property_name: "tier", inclusion_source: "enterprise" }];
  registerRunner(sandbox.world, orgId(sandbox), "once", ["batch"]).ephemeral = true;
  const objects = (await inventoryOf(sandbox)).items.filter(({ kind }) => kind.nature !== "setting");
  expect(objects.map(({ label, builtIn }) => [label, builtIn])).toEqual([
    ['OrgOidcPropertyClaim "tier"', true],
    ['RunnerGroup "Default"', true],
    ['RunnerGroup "shared"', true],
  ]);
});

test("what GitHub Enterprise Server lacks is unavailable, not unreadable", async () => {
  const { unreadable, unavailable } = await inventoryOf(await openSandbox({ edition: "server" }));
  expect(unreadable).toEqual([]);
  expect(unavailable.map(({ label }) => label)).toEqual(expect.arrayContaining(["HostedRunner", "OrgCacheStorage"]));
});

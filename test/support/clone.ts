import { expect } from "vitest";
import { clone, type CloneScope } from "../../gitops/clone";
import { Context } from "../../provider/context";
import { takeInventory } from "../../provider/inventory";
import type { Kind } from "../../provider/kind";
import { markedValues } from "../../provider/schema";
import { kindNamed } from "../../resources";
import type { Sandbox, Snapshot } from "../../sandbox";
import { openSandbox, sessionOn, takeWrites } from "./sandbox";
import { type Program, Stack } from "./stack";

export const repositoriesOf = (sandbox: Sandbox) => new Context(sessionOn(sandbox), { org: "acme" }).repositories.all();

/** All that the kinds list, in a form that is equal for a server and its copy. */
export async function inventoryOf(sandbox: Sandbox, kinds: Kind[]) {
  const scope = { org: "acme", kinds, repositories: await repositoriesOf(sandbox) };
  const { items, unreadable, unavailable } = await takeInventory(sessionOn(sandbox), scope, { detailed: true });
  const listed = items.map(({ label, id, values, facts, builtIn }) => ({ label, id, values, facts, builtIn }));
  const gaps = { unreadable: unreadable.map(({ label }) => label), unavailable: unavailable.map(({ label }) => label) };
  return JSON.parse(JSON.stringify({ listed, ...gaps }).replaceAll(sandbox.url, ""));
}

/** Clones what the stack uses, and checks that the stack cannot tell the copy from the server. */
export async function expectCloned(source: Sandbox, stack: Stack, program: Program) {
  const repositories = await repositoriesOf(source);
  const declared = [...stack.resources.values()].map(({ kind, inputs, outputs }) => {
    return { kind, inputs, repository: repositories.find(({ id }) => id === outputs.__charter.repositoryId) };
  });
  const names = [...new Set(declared.map(({ kind }) => kind))];
  const enterprises = new Set<string>(declared.flatMap(({ inputs }) => inputs.enterprise ?? []));
  const scope: CloneScope = {
    orgs: [{ name: "acme", repositories, declared, kinds: names }],
    enterprises: [...enterprises].map((name) => ({ name })),
    management: {},
  };
  source.clearLog();
  const { snapshot, unread } = await clone(sessionOn(source), scope);
  expect(unread).toEqual([]);
  expect(source.writes()).toEqual([]);

  const copy = await openSandbox({ snapshot });
  const kinds = names.map(kindNamed);
  expect(await inventoryOf(copy, kinds)).toEqual(await inventoryOf(source, kinds));
  const moved = new Stack(copy, { CHARTER_MOVED_FROM: source.url });
  for (const [name, resource] of stack.resources) moved.resources.set(name, resource);
  expect(await moved.refresh()).toEqual({});
  await moved.up(program);
  expect(takeWrites(copy)).toEqual([]);
  await moved.destroy();
  return snapshot;
}

/** Give it a snapshot as it is in memory, since a file leaves secrets out in any case. */
export function expectNoSecrets(snapshot: Snapshot, stack: Stack) {
  const text = JSON.stringify(snapshot);
  for (const { kind, inputs } of stack.resources.values()) {
    for (const { value } of markedValues(kindNamed(kind).fields, inputs, ({ secret }) => Boolean(secret))) {
      if (typeof value === "string") expect(text).not.toContain(JSON.stringify(value));
    }
  }
}

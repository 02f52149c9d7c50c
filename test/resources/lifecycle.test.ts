import { expect, test } from "vitest";
import { kinds } from "../../resources";
import { allCases, firstCases } from "../support/cases";
import { inputsFor, runLifecycle, runOnEverySetup } from "../support/lifecycle";
import { openSandbox } from "../support/sandbox";
import { type Program, Stack } from "../support/stack";

runLifecycle(allCases);
runOnEverySetup(allCases);

test("every kind has a case", () => {
  expect(firstCases.map(({ kind }) => kind).sort()).toEqual(kinds.map(({ name }) => name).sort());
});

test("all kinds live together in one organization", async () => {
  const sandbox = await openSandbox();
  const program: Program = {};
  for (const each of firstCases) program[each.kind] = [each.kind, await inputsFor(each, sandbox)];
  const stack = new Stack(sandbox);
  await stack.up(program);
  expect(await stack.refresh()).toEqual({});
  await stack.destroy();
  expect(stack.resources.size).toBe(0);
});

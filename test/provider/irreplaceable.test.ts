import { expect, test } from "vitest";
import { openSandbox, takeWrites } from "../support/sandbox";
import { type Declaration, type Program, Stack } from "../support/stack";

const KEY = "/repos/acme/api/actions/secrets/KEY";
const adopted = (name: string, repository = "api"): Declaration => [
  "RepoSecret",
  { name, repository, adopt: true },
  { deleteBeforeReplace: true },
];

test.each<[string, Program]>([
  ["a new name that deletes first", { key: adopted("NEW") }],
  ["a renamed resource with a typo in its repository", { renamed: adopted("KEY", "apii") }],
  ["a failure that an apply may wait for", { bad: ["RepoVariable", { name: "A", value: "1", repository: "nope" }] }],
])("a secret without a value outlives %s, and goes in a run that succeeds", async (_, program) => {
  const sandbox = await openSandbox();
  await sandbox.setSecret(KEY, "theirs");
  await sandbox.setSecret(`${KEY}_2`, "theirs too");
  const stack = new Stack(sandbox);
  await stack.up({ key: adopted("KEY") });
  await expect(stack.up(program, { continueOnError: true })).rejects.toThrow();
  expect(sandbox.secretValue(KEY)).toBe("theirs");

  await stack.up({ key: adopted("KEY_2") });
  expect(takeWrites(sandbox)).toEqual([`DELETE ${KEY}`]);
});

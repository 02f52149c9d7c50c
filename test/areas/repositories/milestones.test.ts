import { expect, test } from "vitest";
import { openSandbox, outside, served, takeWrites } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";

const MILESTONES = "/repos/acme/api/milestones";
const program = (milestones: Props): Program => ({ it: ["RepoMilestones", { repository: "api", milestones }] });

test.each([
  ["a former title", { first: { formerNames: ["v1"] } }, "first", []],
  ["another case", { V1: {} }, "V1", []],
  ["another case, where case counts", { V1: {} }, "V1", ["milestoneTitlesKeepCase"]],
])("%s renames a milestone that somebody has closed, and keeps the rest", async (_, milestones, title, switches) => {
  const sandbox = await openSandbox({ switches });
  const stack = new Stack(sandbox);
  await stack.up(program({ v1: { dueOn: "2030-01-01" } }));
  await outside(sandbox, "PATCH", `${MILESTONES}/1`, { state: "closed" });
  expect(await stack.refresh()).toEqual({});
  sandbox.clearLog();
  await stack.up(program(milestones));
  expect(takeWrites(sandbox)).toEqual([`PATCH ${MILESTONES}/1`]);
  expect(await served(sandbox, `${MILESTONES}/1`)).toMatchObject({
    title,
    state: "closed",
    due_on: "2030-01-01T08:00:00Z",
  });
});

test("of two milestones that differ only in case, the listed one is changed and removed", async () => {
  const sandbox = await openSandbox({ switches: ["milestoneTitlesKeepCase"] });
  for (const title of ["beta", "Beta"]) await outside(sandbox, "POST", MILESTONES, { title });
  const stack = new Stack(sandbox);
  await stack.up(program({ beta: { description: "Ours" } }));
  await stack.up(program({}));
  expect(await served(sandbox, MILESTONES)).toMatchObject([{ title: "Beta", description: null }]);
});

test.each([
  [{ v1: { dueOn: "2030-02-30" } }, "must be a date"],
  [{ v1: { dueOn: "2030-01-01T00:00:00Z" } }, "must be a date"],
  [{ " v1": {} }, "milestones"],
])("%j fails at preview", async (milestones, message) => {
  await expect(new Stack(await openSandbox()).preview(program(milestones))).rejects.toThrow(message);
});

import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { readInPortions } from "../../provider/in-portions";
import type { Repository } from "../../provider/repositories";

/** Thirty kinds in each of 1,000 repositories, kind by kind. */
const TASKS = Array.from({ length: 30_000 }, (_, index) => index);
const repositoryOf = (task: number) => ({ id: task % 1000 }) as Repository;

test("few reads are open at a time, and the results keep their order", async () => {
  let [open, most] = [0, 0];
  const results = await readInPortions(TASKS, repositoryOf, async (task) => {
    most = Math.max(most, ++open);
    await nextTurn();
    open--;
    return task;
  });
  expect(most).toBe(3000);
  expect(results.join()).toBe(TASKS.join());
});

test("no portion starts after a failure", async () => {
  let started = 0;
  const reading = readInPortions(TASKS, repositoryOf, async (task) => {
    started++;
    if (task === 0) throw new Error("refused");
  });
  await expect(reading).rejects.toThrow("refused");
  await nextTurn();
  expect(started).toBe(3000);
});

import pLimit from "p-limit";
import { LARGEST_BATCH } from "./batch/query";
import type { Repository } from "./repositories";

/** A read that waits for its turn holds tens of kilobytes, and an organization can need 30,000. */
const READS_IN_PORTION = 1500;
/** The next portion keeps the connection busy while one ends. */
const PORTIONS_AT_ONCE = 2;

/**
 * As `Promise.all` of `read`, for some repositories at a time. All reads of a repository start together, so that they
 * can share a batch. Those without a repository start at once. After a failure, no further portion starts.
 */
export async function readInPortions<Task, Result>(
  tasks: Task[],
  repositoryOf: (task: Task) => Repository | undefined,
  read: (task: Task) => Promise<Result>,
): Promise<Result[]> {
  const ids = new Set(tasks.flatMap((task) => repositoryOf(task)?.id ?? []));
  const batches = Math.floor((READS_IN_PORTION * ids.size) / tasks.length / LARGEST_BATCH);
  const size = LARGEST_BATCH * Math.max(1, batches);
  const portionOf = new Map<number | undefined, number>([...ids].map((id, index) => [id, Math.floor(index / size)]));
  const portions: [index: number, task: Task][][] = [];
  for (const [index, task] of tasks.entries()) {
    (portions[portionOf.get(repositoryOf(task)?.id) ?? 0] ??= []).push([index, task]);
  }

  const results = new Array<Result>(tasks.length);
  const limit = pLimit(PORTIONS_AT_ONCE);
  const readPortion = (portion: [number, Task][]): Promise<unknown> =>
    Promise.all(portion.map(async ([index, task]) => (results[index] = await read(task)))).catch((error: unknown) => {
      limit.clearQueue();
      throw error;
    });
  await Promise.all(portions.map((portion) => limit(readPortion, portion)));
  return results;
}

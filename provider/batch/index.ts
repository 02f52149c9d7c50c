// Reads for many objects at once. Each is only a shortcut: where it gives nothing, the caller reads its object by itself.
import type { z } from "zod";
import { CharterError } from "../../api/errors";
import type { Context } from "../context";
import { replyOf, type Repository } from "../repositories";
import { joinDemand, type Round } from "./demand";
import type { Fragment, NodeType } from "./fragment";
import { BatchQueries } from "./query";
import { BatchQueue } from "./queue";

export { demandFor, joinDemand } from "./demand";
export { allEdges, allNodes, defineFragment, HAS_MORE, type NodeType } from "./fragment";

const queues = new WeakMap<Round, Map<NodeType, BatchQueue>>();

/** What a batch tells of one object. Nothing is never absence: too few objects have asked, or the answer was not whole. */
export async function fromBatch<Item, Shape extends z.ZodRawShape>(
  context: Context,
  fragment: Fragment<Item, Shape>,
  item: Item,
): Promise<z.output<z.ZodObject<Shape>> | undefined> {
  const { on: type } = fragment;
  const subject = type.subjectOf(item);
  const queries = await context.once(`queries for each ${type.name.text} of ${context.org.toLowerCase()}`, () =>
    Promise.resolve(new BatchQueries(type)),
  );
  if (!subject.nodeId || !queries.canAsk(context.api, fragment)) return undefined;
  const round = await joinDemand(context, fragment, subject.id);
  if (!round) return undefined;
  const byType = queues.get(round) ?? new Map<NodeType, BatchQueue>();
  const queue = byType.get(type) ?? new BatchQueue(type, queries, round);
  queues.set(round, byType.set(type, queue));
  return (await queue.ask(context, fragment, subject)) as z.output<z.ZodObject<Shape>> | undefined;
}

/** For a shortcut. After a failure, the read that takes its place meets the cause again if that matters. */
export async function unlessFailed<T>(read: Promise<T>): Promise<T | undefined> {
  try {
    return await read;
  } catch (error) {
    if (error instanceof CharterError) return undefined;
    throw error;
  }
}

/**
 * Whether REST shows this credential `what` of a repository. Where REST refuses, a batch may look empty or off. `probe`
 * asks REST, for only one of the repositories that are alike in visibility and in the credential's role. Nothing if
 * that does not settle it.
 */
export async function isShown(
  context: Context,
  what: string,
  repository: Repository,
  probe: () => Promise<boolean>,
): Promise<boolean | undefined> {
  const { owner, visibility, archived } = repository;
  const likeness = JSON.stringify([owner, visibility, archived, replyOf(repository).permissions]);
  const shown = await context.once(`sight of ${what} in ${likeness}`, () => unlessFailed(probe()));
  // A public repository is listed also if the credential has not been given it, so it speaks for no other.
  return shown === false && visibility === "public" ? undefined : shown;
}

/** As `isShown`, where REST either answers or refuses. */
export async function isReadable(
  context: Context,
  what: string,
  repository: Repository,
  read: () => Promise<unknown>,
): Promise<boolean> {
  return (await isShown(context, what, repository, () => read().then(() => true))) === true;
}

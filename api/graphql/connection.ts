import { z } from "zod";
import type { Client } from "../client";
import { ApiError, hasStatus } from "../errors";
import { parseReply, unexpectedReply } from "../reply";
import type { Reply } from "../request";
import type { GraphqlDocument, Variables } from "./document";

const LARGEST_PAGE = 100;
/** A gateway's error may be a timeout. At this size it no longer is. */
export const SMALL_PAGE = 12;

/** The schema of `pageInfo { hasNextPage endCursor }`. */
export const pageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() });

const page = z.object({ pageInfo, edges: z.array(z.unknown()).optional(), nodes: z.array(z.unknown()).optional() });

export interface ConnectionSpec<Item> {
  /** The fields that lead from `data` to the connection, such as `["organization", "team", "members"]`. */
  at: string[];
  /** One of its `edges` if the query selects those, and otherwise one of its `nodes`. */
  item: z.ZodType<Item>;
  /** Default: 100. It is halved whenever the server finds a page too heavy. */
  pageSize?: number;
  /** Where to go on, for a connection whose first page came inside another query. */
  after?: string | null;
}

export async function readConnection<Item>(
  api: Client,
  query: GraphqlDocument,
  variables: Variables,
  { at, item, pageSize = LARGEST_PAGE, after = null }: ConnectionSpec<Item>,
): Promise<Item[]> {
  const items: Item[] = [];
  const cursors = new Set([after]);
  for (let first = Math.min(pageSize, LARGEST_PAGE); ;) {
    let reply: Reply;
    try {
      reply = await api.sendGraphql(query, { ...variables, first, after }, { canShrink: first > 1 });
    } catch (error) {
      if (!mayPassIfSmaller(error, first)) throw error;
      first = Math.floor(first / 2);
      continue;
    }
    const { pageInfo: info, edges, nodes } = parseReply(reply, page, connectionIn(reply, at));
    items.push(...parseReply(reply, z.array(item), edges ?? nodes ?? null));
    if (!info.hasNextPage) return items;
    after = info.endCursor;
    if (after === null || cursors.has(after)) throw unexpectedReply(reply, "its pages do not lead on");
    cursors.add(after);
  }
}

function mayPassIfSmaller(error: unknown, size: number): boolean {
  if (error instanceof ApiError && error.graphql === "too heavy") return size > 1;
  return hasStatus(error, 502, 504) && size > SMALL_PAGE;
}

/** Some parents, such as a team, are `null` without an error when they are missing. That is a 404, not an empty list. */
function connectionIn(reply: Reply, at: string[]): unknown {
  let value = dataOf(reply);
  for (const [index, field] of at.entries()) {
    value = parseReply(reply, z.record(z.string(), z.unknown()), value ?? null)[field];
    if (value === null && index < at.length - 1) {
      const failure = { status: 404, reason: `the ${field} was not found`, graphql: "refused" } as const;
      throw new ApiError(reply.method, reply.url.origin + reply.url.pathname, failure);
    }
  }
  return value ?? null;
}

export function dataOf(reply: Reply): unknown {
  return parseReply(reply, z.object({ data: z.record(z.string(), z.unknown()) })).data;
}

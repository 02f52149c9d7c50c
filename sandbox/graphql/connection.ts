import { GraphqlRefusal } from "./errors";

export const LARGEST_PAGE = 100;

export interface PageArgs {
  first?: number | null;
  after?: string | null;
  last?: number | null;
  before?: string | null;
}

interface Edge {
  node: { id: number | string };
}

export function isConnection(typeName: string): boolean {
  return typeName.endsWith("Connection");
}

function cursorOf({ node }: Edge): string {
  return Buffer.from(`cursor:v2:${JSON.stringify(node.id)}`).toString("base64");
}

function idIn(cursor: string): number | string {
  const [, number, text] = /^cursor:v2:(?:(\d+)|"(.*)")$/.exec(Buffer.from(cursor, "base64").toString()) ?? [];
  if (number !== undefined) return Number(number);
  if (text !== undefined) return text;
  throw new GraphqlRefusal("INVALID_CURSOR_ARGUMENTS", `\`${cursor}\` does not appear to be a valid cursor.`);
}

/** `needsBounds` is false if only `totalCount` is asked for. */
export function checkBounds(name: string, { first, last }: PageArgs, needsBounds: boolean): void {
  const size = first ?? last ?? undefined;
  if (size === undefined && needsBounds) {
    const message = `You must provide a \`first\` or \`last\` value to properly paginate the \`${name}\` connection.`;
    throw new GraphqlRefusal("MISSING_PAGINATION_BOUNDARIES", message);
  }
  if ((typeof first === "number" && typeof last === "number") || (size ?? 0) < 0) {
    const message = `Give the \`${name}\` connection either \`first\` or \`last\`, and not less than zero.`;
    throw new GraphqlRefusal("INVALID_PAGINATION", message);
  }
  if ((size ?? 0) > LARGEST_PAGE) {
    const limit = `the \`${typeof first === "number" ? "first" : "last"}\` limit of ${LARGEST_PAGE} records`;
    const message = `Requesting ${size} records on the \`${name}\` connection exceeds ${limit}.`;
    throw new GraphqlRefusal("EXCESSIVE_PAGINATION", message);
  }
}

/** A cursor holds an id, so it keeps its place when items come and go. */
export function pageOf(items: object[], { first, after, last, before }: PageArgs): object {
  const all = items
    .map((item) => ("node" in item ? item : { node: item }) as Edge)
    .sort((a, b) => (a.node.id < b.node.id ? -1 : 1));
  const [from, to] = [after, before].map((cursor) => (cursor ? idIn(cursor) : undefined));
  const between = all.filter(({ node: { id } }) => (from === undefined || id > from) && (to === undefined || id < to));
  const isBackward = typeof last === "number";
  const shown = isBackward ? between.slice(Math.max(0, between.length - last)) : between.slice(0, first ?? 0);
  const edges = shown.map((edge) => ({ ...edge, cursor: cursorOf(edge) }));
  const hasMore = shown.length < between.length;
  return {
    edges,
    nodes: edges.map(({ node }) => node),
    totalCount: all.length,
    pageInfo: {
      hasNextPage: isBackward ? to !== undefined : hasMore,
      hasPreviousPage: isBackward ? hasMore : from !== undefined,
      startCursor: edges[0]?.cursor,
      endCursor: edges.at(-1)?.cursor,
    },
  };
}

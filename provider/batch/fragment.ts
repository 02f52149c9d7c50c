import { z } from "zod";
import { gql, type GraphqlDocument } from "../../api/graphql";
import type { Context } from "../context";

/** An object that a batch can ask about. It goes by its node id, which a rename does not change. */
export interface Subject {
  id: number;
  name: string;
  nodeId: string | null | undefined;
}

/** A type of GraphQL whose objects are read many at a time. */
export interface NodeType<Item = never> {
  name: GraphqlDocument;
  subjectOf(item: Item): Subject;
  /** All of the organization, for reading ahead. */
  all(context: Context): Promise<Subject[]>;
}

/** What an area wants to know of each object. A batch asks only for the fragments that its objects need. */
export interface Fragment<Item = never, Shape extends z.ZodRawShape = z.ZodRawShape> {
  on: NodeType<Item>;
  fields: GraphqlDocument;
  /** The named fragments that `fields` use. */
  definitions?: GraphqlDocument;
  /** Has a key for each field. An object whose reply it refuses is read by itself. */
  reply: z.ZodObject<Shape>;
}

export function defineFragment<Item, Shape extends z.ZodRawShape>(
  fragment: Fragment<Item, Shape>,
): Fragment<Item, Shape> {
  return fragment;
}

/** Select this in a connection, and parse that with `allNodes` or `allEdges`. */
export const HAS_MORE = gql`pageInfo { hasNextPage }`;

const onlyPage = z.object({ hasNextPage: z.literal(false) });

/** Refuses a connection with further pages, so that a part is never taken for the whole. */
export function allNodes<Node>(node: z.ZodType<Node>): z.ZodType<Node[]> {
  return z.object({ nodes: z.array(node), pageInfo: onlyPage }).transform(({ nodes }) => nodes);
}

export function allEdges<Edge>(edge: z.ZodType<Edge>): z.ZodType<Edge[]> {
  return z.object({ edges: z.array(edge), pageInfo: onlyPage }).transform(({ edges }) => edges);
}

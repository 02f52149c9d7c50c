import type { z } from "zod";
import type { Context } from "../core/context";

export type Args = Record<string, unknown>;

/** How a field turns the reply of another server into state. */
export interface FieldIntake<Source = unknown, Given = Args> {
  take(ctx: Context, source: Source, value: unknown, args: Given): void;
  /** Whether a reply with these arguments tells all that the field keeps. Default: always. */
  when?(args: Given): boolean;
}

export interface Field {
  resolve(ctx: Context, source: unknown, args: Args): unknown;
  intake?: FieldIntake;
  /** For a connection that may be asked with neither `first` nor `last`: how many items it then gives. */
  defaultPageSize?: number;
}

/** One area's part of the GraphQL schema. Export it from a file in the area's folder, and run `npm run generate`. */
export interface Graph {
  name: string;
  /** Definitions as the published schema has them, less what is not served. Use `extend type` for those of others. */
  types: string;
  /**
   * By type and field. A field that is left out is the source's property of that name, except that `id` and
   * `databaseId` follow from the source's `id`.
   */
  fields?: Record<string, Record<string, Field>>;
  /** By type, finds an object by its `databaseId`, if the caller can see it. This serves `node(id)`. */
  nodes?: Record<string, (ctx: Context, id: number) => object | undefined>;
}

export function graph(name: string, parts: Omit<Graph, "name">): Graph {
  return { name, ...parts };
}

/**
 * `resolve` gets the stored object that the parent field returned. For a connection it returns the whole list, of
 * nodes or of edges (`{ node, role }`), which is then paged in the order of the nodes' `id`. It fails as a route does.
 */
export function field<Source, Given = Args>(
  resolve: (ctx: Context, source: Source, args: Given) => unknown,
  intake?: FieldIntake<Source, Given>,
): Field {
  return { resolve, intake } as Field;
}

/**
 * For a field that tells what REST does not. A copy refuses it for each object for which it was not read. `store` runs
 * after the routes' intakes. For a connection it gets the edges of all pages, each with its `node`.
 */
export function fieldIntake<Source, Value, Given = Args>(
  schema: z.ZodType<Value>,
  store: (ctx: Context, source: Source, value: Value, args: Given) => void,
  options: Pick<FieldIntake<Source, Given>, "when"> = {},
): FieldIntake<Source, Given> {
  return { ...options, take: (ctx, source, value, args) => store(ctx, source, schema.parse(value), args) };
}

/** Names the type of an object that a field returns as an interface or a union. */
export function typed<T extends object>(type: string, source: T): T & { __typename: string } {
  return { ...source, __typename: type };
}

/** The arguments that every connection takes. */
export const PAGE_ARGS = "first: Int, after: String, last: Int, before: String";

/** Defines `<name>Connection` and `<name>Edge`. `edgeFields` must include `node`, whose nullability varies. */
export function connectionTypes(name: string, node: string, edgeFields = `node: ${node}`): string {
  return `
    type ${name}Connection { edges: [${name}Edge], nodes: [${node}], pageInfo: PageInfo!, totalCount: Int! }
    type ${name}Edge { cursor: String!, ${edgeFields} }`;
}

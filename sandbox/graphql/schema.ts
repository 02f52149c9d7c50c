import type { GraphQLSchema } from "graphql";
import type { Context } from "../core/context";
import { graphs } from "../routes";
import { Refusal } from "../core/reply";
import { baseGraph } from "./base";
import { LARGEST_PAGE } from "./connection";
import { GraphqlRefusal } from "./errors";
import { type Field, type Graph, field, typed } from "./graph";
import { library } from "./library";
import { parseNodeId, unknownNode } from "./nodes";

export function definitionsOf(parts: Graph[]): string {
  const text = parts.map(({ types }) => types).join("\n");
  // A type without fields is not valid, so this one exists only once an area extends it.
  return /\bextend type Mutation\b/.test(text) ? `type Mutation\n${text}` : text;
}

/** The areas' graphs, joined. */
export class Schema {
  readonly types: GraphQLSchema;
  private readonly fields = new Map<string, Field>();
  private readonly finders: NonNullable<Graph["nodes"]> = {};

  constructor(parts: Graph[]) {
    // The ids in a copy do not fit in the 32 bits that the library allows an Int.
    this.types = library().buildSchema(definitionsOf(parts).replace(/\bdatabaseId: Int\b/g, "databaseId: Float"));
    this.fields.set(
      "Query.node",
      field((ctx, _, { id }: { id: string }) => this.node(ctx, id)),
    );
    this.fields.set(
      "Query.nodes",
      field((ctx, _, { ids }: { ids: string[] }) => this.nodes(ctx, ids)),
    );
    for (const part of parts) this.add(part);
  }

  field(type: string, name: string): Field | undefined {
    return this.fields.get(`${type}.${name}`);
  }

  find(ctx: Context, type: string, id: number): object | undefined {
    return Object.hasOwn(this.finders, type) ? this.finders[type]?.(ctx, id) : undefined;
  }

  private node(ctx: Context, text: string): object {
    const named = parseNodeId(text);
    const node = named && this.find(ctx, named.type, named.id);
    if (!node) throw unknownNode(text);
    return typed(named.type, node);
  }

  /** The library reports an error in a list at its place, and goes on. */
  private nodes(ctx: Context, ids: string[]): object[] {
    if (ids.length > LARGEST_PAGE) {
      throw new GraphqlRefusal("ARGUMENT_LIMIT", `You may not provide more than ${LARGEST_PAGE} node ids.`);
    }
    return ids.map((id) => {
      try {
        return this.node(ctx, id);
      } catch (error) {
        if (error instanceof GraphqlRefusal || error instanceof Refusal) return error;
        throw error;
      }
    });
  }

  private add({ name: graph, fields = {}, nodes }: Graph): void {
    Object.assign(this.finders, nodes);
    for (const [typeName, ofType] of Object.entries(fields)) {
      const type = this.types.getType(typeName);
      for (const [name, each] of Object.entries(ofType)) {
        const key = `${typeName}.${name}`;
        const isDefined = library().isObjectType(type) && name in type.getFields();
        if (!isDefined) throw new Error(`The graph "${graph}" resolves ${key}, which no graph defines.`);
        if (this.fields.has(key)) throw new Error(`The sandbox resolves ${key} twice.`);
        this.fields.set(key, each);
      }
    }
  }
}

let built: { schema: Schema; graphCount: number } | undefined;

/** It is built anew if a graph has been added since, as a test may do. */
export function schema(): Schema {
  if (built?.graphCount !== graphs.length)
    built = { schema: new Schema([baseGraph, ...graphs]), graphCount: graphs.length };
  return built.schema;
}

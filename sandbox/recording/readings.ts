import type { Context } from "../core/context";
import { Refusal } from "../core/reply";
import { isConnection } from "../graphql/connection";
import { GraphqlRefusal } from "../graphql/errors";
import type { Args, FieldIntake } from "../graphql/graph";
import { schema } from "../graphql/schema";
import type { Selected } from "../graphql/selection";

type Source = { id?: number | string } | undefined;

/** Finds the object in the copy that an object in a reply stands for. */
interface Locator {
  locate: () => Source;
  /** Whether the reply says which object it is. */
  isNamed: boolean;
}

/** What a GraphQL reply says of one field that has an intake. */
export interface Reading extends Locator {
  field: Selected;
  intake: FieldIntake;
  /** With the names of fields in place of their aliases. */
  value: unknown;
}

const isObject = (value: unknown): value is Args => typeof value === "object" && value !== null;

export function readingsIn(ctx: Context, selection: Selected[], data: unknown): Reading[] {
  /** `byPath` finds the object by the fields and arguments that led to it, which an item of a list cannot be. */
  const within = (fields: Selected[], value: unknown, byPath?: () => Source): Reading[] => {
    if (Array.isArray(value)) return value.flatMap((item) => within(fields, item));
    if (!isObject(value)) return [];
    const id = value[fields.find(({ name }) => name === "databaseId")?.alias ?? ""];
    return fields.flatMap((field) => {
      const { parent, name, alias, args, type, children } = field;
      if (!(alias in value)) return [];
      const locate = (): Source => byPath?.() ?? (typeof id === "number" ? schema().find(ctx, parent, id) : undefined);
      const isNamed = byPath !== undefined || typeof id === "number";
      const intake = schema().field(parent, name)?.intake;
      const isWanted = intake && (intake.when?.(args) ?? true);
      const own = isWanted ? [{ field, intake, locate, isNamed, value: withoutAliases(children, value[alias]) }] : [];
      // The other server's node ids mean nothing here.
      const leadsOn = isNamed && !isConnection(type) && `${parent}.${name}` !== "Query.node";
      return [...own, ...within(children, value[alias], leadsOn ? () => childOf(ctx, locate(), field) : undefined)];
    });
  };
  return within(selection, data, () => ({}));
}

function childOf(ctx: Context, source: Source, { parent, name, args }: Selected): Source {
  if (!source) return undefined;
  try {
    const field = schema().field(parent, name);
    const child = field ? field.resolve(ctx, source, args) : (source as Args)[name];
    return isObject(child) ? child : undefined;
  } catch (error) {
    if (error instanceof Refusal || error instanceof GraphqlRefusal) return undefined;
    throw error;
  }
}

function withoutAliases(fields: Selected[], value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => withoutAliases(fields, item));
  if (!isObject(value) || fields.length === 0) return value;
  // Fragments can each ask for a part of the same field.
  const childrenOf = (key: string): Selected[] =>
    fields.flatMap(({ alias, children }) => (alias === key ? children : []));
  const present = fields.filter(({ alias }) => alias in value);
  return Object.fromEntries(present.map(({ name, alias }) => [name, withoutAliases(childrenOf(alias), value[alias])]));
}

import { z } from "zod";
import type { Context } from "../core/context";
import { isConnection } from "../graphql/connection";
import type { Args, FieldIntake } from "../graphql/graph";
import { library } from "../graphql/library";
import { graphqlBody, parseOperation } from "../graphql/operation";
import { schema } from "../graphql/schema";
import { type Selected, selectionOf } from "../graphql/selection";
import { copy, fieldKey } from "../model/copy";
import { type Reading, readingsIn } from "./readings";
import { MISFIT, reasonFor } from "./rejection";
import type { RecordedReply, RejectedReply } from "./types";

const UNNAMED = "The query does not ask for the databaseId of the object that has this field.";

const answer = z.object({
  data: z.unknown().optional(),
  errors: z.array(z.object({ message: z.string() })).optional(),
});
const page = z.object({
  pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullish() }),
  edges: z.array(z.looseObject({})).optional(),
  nodes: z.array(z.unknown()).optional(),
});

/** The readings of one field of one object, with the same arguments apart from those for paging. */
interface Group {
  source: { id?: number | string };
  field: Selected;
  intake: FieldIntake;
  readings: Reading[];
}

/** Gives each field in the replies to its intake. Returns those that could not be taken in. */
export function takeInQueries(ctx: Context, replies: RecordedReply[]): RejectedReply[] {
  let pending = replies.flatMap((reply) => readingsOf(ctx, reply));
  const groups = new Map<string, Group>();
  const failures = new Map<string, RejectedReply>();
  // An intake can create the objects that other readings are about, so those get another turn.
  for (let before = Infinity; pending.length < before;) {
    before = pending.length;
    const touched = new Set<Group>();
    pending = pending.filter((reading) => {
      const group = groupOf(groups, reading);
      if (!group) return true;
      group.readings.push(reading);
      touched.add(group);
      return false;
    });
    for (const group of touched) takeIn(ctx, group, failures);
  }
  const lost = pending.map(({ field, isNamed }) => ({ path: nameOf(field), reason: isNamed ? MISFIT : UNNAMED }));
  const taken = ctx.state(copy).fields ?? {};
  const failed = [...failures].flatMap(([key, failure]) => (key in taken ? [] : failure));
  return [...new Map([...lost, ...failed].map((each) => [each.path, each])).values()];
}

function nameOf({ parent, name }: Selected): string {
  return `${parent}.${name}`;
}

function readingsOf(ctx: Context, { sent, body }: RecordedReply): Reading[] {
  const request = graphqlBody.parse(sent);
  const { data, errors: [error] = [] } = answer.parse(body);
  if (error) {
    (ctx.state(copy).unknownQueries ??= []).push({ query: request.query, message: error.message });
    return [];
  }
  const { types } = schema();
  const { document, operation } = parseOperation(request);
  if (!operation) return [];
  const { coerced } = library().getVariableValues(types, operation.variableDefinitions ?? [], request.variables ?? {});
  return coerced ? readingsIn(ctx, selectionOf(types, document, operation, coerced), data) : [];
}

function filtersOf({ first, after, last, before, ...filters }: Args): Args {
  return filters;
}

function groupOf(groups: Map<string, Group>, { field, intake, locate }: Reading): Group | undefined {
  const source = locate();
  if (!source) return undefined;
  const key = JSON.stringify([nameOf(field), source.id, filtersOf(field.args)]);
  const group = groups.get(key) ?? { source, field, intake, readings: [] };
  groups.set(key, group);
  return group;
}

function takeIn(ctx: Context, { source, field, intake, readings }: Group, failures: Map<string, RejectedReply>): void {
  const key = fieldKey(field.parent, field.name, source.id);
  const values = isConnection(field.type) ? wholeLists(readings) : readings.map(({ value }) => value);
  // Queries may ask for different parts of a field. The latest reading that has what the intake needs is taken.
  for (const value of values.toReversed()) {
    try {
      intake.take(ctx, source, value, filtersOf(field.args));
      (ctx.state(copy).fields ??= {})[key] = true;
      return;
    } catch (error) {
      failures.set(key, { path: nameOf(field), reason: reasonFor(error) });
    }
  }
}

/** The edges of each chain of pages that leads from a first page to a last one. */
function wholeLists(readings: Reading[]): object[][] {
  const pages = readings.flatMap(({ field: { args }, value }) => {
    const parsed = typeof args.first === "number" ? page.safeParse(value).data : undefined;
    return parsed ? { ...parsed, after: args.after ?? undefined } : [];
  });
  const chainFrom = (start: (typeof pages)[number]): object[][] => {
    const unused = new Map(pages.map((each) => [each.after, each]));
    const list: object[] = [];
    for (let next: typeof start | undefined = start; next; next = unused.get(next.pageInfo.endCursor ?? "")) {
      const { edges, nodes } = next;
      unused.delete(next.after);
      if (!edges && !nodes) return [];
      list.push(...(edges ?? nodes ?? []).map((_, index) => ({ node: nodes?.[index], ...edges?.[index] })));
      if (!next.pageInfo.hasNextPage) return [list];
    }
    return [];
  };
  return pages.filter(({ after }) => after === undefined).flatMap(chainFrom);
}

import type { DocumentNode, GraphQLSchema, GraphQLFieldResolver, GraphQLResolveInfo } from "graphql";
import { z } from "zod";
import type { Context } from "../core/context";
import { refuse, reply } from "../core/reply";
import { route } from "../core/route";
import { NOT_COPIED, copy, lacksField } from "../model/copy";
import { nodeId } from "../model/format";
import { checkBounds, isConnection, pageOf } from "./connection";
import { MAX_NODES, costOf } from "./cost";
import { formatFieldError, formatRequestError } from "./errors";
import type { Args } from "./graph";
import { library } from "./library";
import { type GraphqlBody, graphqlBody, parseOperation } from "./operation";
import { schema } from "./schema";
import { selectionOf } from "./selection";

type Source = ({ id?: number | string } & Args) | undefined;

const TIMEOUT_MS = 10_000;
const TIMEOUT = "Something went wrong while executing your query. This may be the result of a timeout.";
/** These cost no time, as they only say which repository is meant. */
const NAMING_FIELDS = new Set(["id", "databaseId", "name", "nameWithOwner"]);

const repositoriesRead = new WeakMap<Context, Set<unknown>>();
const validFor = new WeakMap<DocumentNode, GraphQLSchema>();

function valueOf(ctx: Context, type: string, name: string, source: Source, args: Args): unknown {
  const field = schema().field(type, name);
  if (field?.intake && lacksField(ctx, type, name, source?.id)) {
    throw refuse(403, `${NOT_COPIED}: ${type}.${name} was not read.`);
  }
  if (field) return field.resolve(ctx, source, args);
  if (name === "id" && source?.id !== undefined) return nodeId(type, source.id);
  return source?.[name === "databaseId" ? "id" : name];
}

function asksOnlyForCount({ fieldNodes }: GraphQLResolveInfo): boolean {
  const selections = fieldNodes.flatMap(({ selectionSet }) => selectionSet?.selections ?? []);
  return selections.every((each) => "name" in each && each.name.value === "totalCount");
}

const fieldResolver: GraphQLFieldResolver<Source, Context, Args> = (source, given, ctx, info) => {
  const { parentType, fieldName, returnType } = info;
  const first = schema().field(parentType.name, fieldName)?.defaultPageSize;
  const args = first && (given.first ?? given.last ?? null) === null ? { ...given, first } : given;
  const isPaged = isConnection(library().getNamedType(returnType).name);
  if (isPaged) checkBounds(fieldName, args, !asksOnlyForCount(info));
  if (parentType.name === "Repository" && !NAMING_FIELDS.has(fieldName)) repositoriesRead.get(ctx)?.add(source?.id);
  const value = valueOf(ctx, parentType.name, fieldName, source, args);
  return isPaged && Array.isArray(value) ? pageOf(value as object[], args) : value;
};

function run(ctx: Context, body: GraphqlBody): object {
  const { executeSync, getVariableValues, validate } = library();
  const { types } = schema();
  const { document, operation } = parseOperation(body);
  const errorsInDocument = validFor.get(document) === types ? [] : validate(types, document);
  // Against the specification, GitHub lets the members of a union give one key different types. Terraform relies on it.
  const invalid = errorsInDocument.filter(({ message }) => !message.includes("return conflicting types"));
  if (invalid.length > 0) return { errors: invalid.map(formatRequestError) };
  validFor.set(document, types);
  if (!operation) return { errors: [{ message: "An operation name is required" }] };
  if (!types.getRootType(operation.operation)) {
    return { errors: [{ message: `Schema is not configured for ${operation.operation}s` }] };
  }
  const variables = getVariableValues(types, operation.variableDefinitions ?? [], body.variables ?? {});
  if (variables.errors) return { errors: variables.errors.map(formatRequestError) };

  const cost = costOf(selectionOf(types, document, operation, variables.coerced));
  if (cost.nodeCount > MAX_NODES) {
    const message = `This query requests up to ${cost.nodeCount} possible nodes which exceeds the maximum limit of ${MAX_NODES}.`;
    return { errors: [{ type: "MAX_NODE_LIMIT_EXCEEDED", message }] };
  }
  ctx.visit.cost = cost;
  const read = new Set();
  repositoriesRead.set(ctx, read);
  const { data, errors = [] } = executeSync({
    schema: types,
    document,
    operationName: body.operationName,
    variableValues: body.variables,
    contextValue: ctx,
    fieldResolver,
  });
  const milliseconds = read.size * ctx.settings.graphqlMsPerRepository;
  cost.milliseconds = Math.min(milliseconds, TIMEOUT_MS);
  if (milliseconds > TIMEOUT_MS) return reply(502, { data: null, errors: [{ message: TIMEOUT }] });
  const reported = errors.map(formatFieldError);
  // The service checks scopes before it runs anything, so it sends no data with that error.
  const lackingScopes = reported.filter((error) => "type" in error && error.type === "INSUFFICIENT_SCOPES");
  if (lackingScopes.length > 0) return { errors: lackingScopes };
  return { data, ...(reported.length > 0 && { errors: reported }) };
}

/** Whatever is wrong with the document, the status is 200. A timeout is a 502. */
export const graphqlRoute = route("POST /graphql", { bucket: "graphql" }, (ctx) => {
  const body = graphqlBody.safeParse(ctx.body(z.unknown())).data;
  if (!body) return { errors: [{ message: "A query attribute must be specified and must be a string." }] };
  const unknown = ctx.state(copy).unknownQueries?.find(({ query }) => query === body.query);
  if (unknown) return { errors: [{ extensions: { code: "undefinedField" }, message: unknown.message }] };
  try {
    return run(ctx, body);
  } catch (error) {
    if (error instanceof library().GraphQLError) return { errors: [formatRequestError(error)] };
    throw error;
  }
});

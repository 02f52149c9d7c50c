import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buildClientSchema, getOperationAST, getVariableValues, type GraphQLSchema, parse, validate } from "graphql";
import { ROOT } from "../../scripts/files";
import type { Recording } from "./recordings";

let published: GraphQLSchema | undefined;

export function publishedSchema() {
  const file = join(ROOT, "node_modules/@octokit/graphql-schema/schema.json");
  return (published ??= buildClientSchema(JSON.parse(readFileSync(file, "utf8"))));
}

/** How a query that the product sent departs from the published schema. */
export function queryDepartures({ sent, reply }: Pick<Recording, "sent" | "reply">) {
  if (!sent) return [];
  const { query, variables = {} } = sent.body as { query: string; variables?: Record<string, unknown> };
  const document = parse(query);
  const operation = getOperationAST(document);
  const invalid = validate(publishedSchema(), document);
  const definitions = operation?.variableDefinitions ?? [];
  const errors = invalid.length > 0 ? invalid : getVariableValues(publishedSchema(), definitions, variables).errors;
  // A kind takes an unknown field for an older server, so its tests could pass without ever getting an answer.
  const unserved = ((reply as { errors?: any[] } | undefined)?.errors ?? [])
    .filter(({ extensions, locations }) => extensions?.code && locations)
    .map(({ message }) => `the sandbox does not serve it: ${message}`);
  return [...(errors ?? []).map(({ message }) => message), ...unserved].map(
    (text) => `any GraphQL ${operation?.name?.value ?? "(no name)"}: ${text}`,
  );
}

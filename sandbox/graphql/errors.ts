import type { GraphQLError } from "graphql";
import { Refusal } from "../core/reply";

/** Thrown by a resolver for an error whose `type` no status of REST stands for. */
export class GraphqlRefusal extends Error {
  constructor(
    readonly type: string,
    message: string,
    readonly extensions?: object,
  ) {
    super(message);
  }
}

const TYPES: Record<number, string> = { 401: "FORBIDDEN", 403: "FORBIDDEN", 404: "NOT_FOUND" };

export function unresolved(what: string): GraphqlRefusal {
  return new GraphqlRefusal("NOT_FOUND", `Could not resolve to ${what}.`);
}

/** An error of a resolver, as the service writes it. A fault in the sandbox itself is thrown on. */
export function formatFieldError({ originalError: cause, message, path, locations }: GraphQLError): object {
  if (cause instanceof GraphqlRefusal)
    return { type: cause.type, path, extensions: cause.extensions, locations, message };
  if (cause instanceof Refusal) {
    const details =
      cause.errors?.flatMap((each) => (typeof each === "string" ? each : each.message) ?? []).join(" ") ?? "";
    return { type: TYPES[cause.status] ?? "UNPROCESSABLE", path, locations, message: details || message };
  }
  throw new Error(`${path?.join(".") ?? "GraphQL"}: ${message}`);
}

/** An error in the document or its variables. The service words an unknown field in its own way. */
export function formatRequestError({ message, locations }: GraphQLError): object {
  const [, fieldName, typeName] = /^Cannot query field "(\w+)" on type "(\w+)"/.exec(message) ?? [];
  if (fieldName !== undefined) {
    const extensions = { code: "undefinedField", typeName, fieldName };
    return { extensions, locations, message: `Field '${fieldName}' doesn't exist on type '${typeName}'` };
  }
  if (message.startsWith("Unknown argument"))
    return { extensions: { code: "argumentNotAccepted" }, locations, message };
  if (message.startsWith("Unknown type")) return { extensions: { code: "undefinedType" }, locations, message };
  return { locations, message };
}

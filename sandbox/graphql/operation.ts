import type { DocumentNode, OperationDefinitionNode } from "graphql";
import { z } from "zod";
import { library } from "./library";

export const GRAPHQL = "/graphql";

export const graphqlBody = z.object({
  query: z.string(),
  variables: z.record(z.string(), z.unknown()).nullish(),
  operationName: z.string().nullish(),
});
export type GraphqlBody = z.infer<typeof graphqlBody>;

const MOST_KEPT = 100;
/** Clients send the same few documents again and again. */
const parsed = new Map<string, DocumentNode>();

/** Throws the library's error for bad syntax. There is no operation if the body does not single one out. */
export function parseOperation(body: GraphqlBody): { document: DocumentNode; operation?: OperationDefinitionNode } {
  const document = parsed.get(body.query) ?? library().parse(body.query);
  if (parsed.size >= MOST_KEPT) parsed.clear();
  parsed.set(body.query, document);
  return { document, operation: library().getOperationAST(document, body.operationName) ?? undefined };
}

/** Whether a request may change the state. A GraphQL request is always a POST, but only a mutation writes. */
export function isWrite({ method, path, body }: { method: string; path: string; body: unknown }): boolean {
  if (method !== "POST" || path !== GRAPHQL) return method !== "GET";
  try {
    return parseOperation(graphqlBody.parse(body)).operation?.operation === library().OperationTypeNode.MUTATION;
  } catch {
    return false;
  }
}

/** Where a sandbox with this prefix serves GraphQL. GitHub Enterprise Server has it beside `/api/v3`, not below. */
export function graphqlPath(prefix: string): string {
  return prefix.replace(/\/api\/v3$/, "/api") + GRAPHQL;
}

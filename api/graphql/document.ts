export type Operation = "query" | "mutation";
export type Variables = Record<string, unknown>;

/** GraphQL source text that holds nothing from users. Only `gql` makes one. */
class GraphqlDocument {
  constructor(private readonly source: string) {}

  get text(): string {
    return this.source;
  }

  /** No `operationName` is sent, so the server runs a document only if this is its one operation. */
  get operation(): Operation {
    const keyword = /^(query|mutation)\b/.exec(this.source)?.[1];
    if (keyword === undefined) throw new Error('A GraphQL document must start with "query" or "mutation".');
    return keyword as Operation;
  }
}

export type { GraphqlDocument };

/** Writes a query, a mutation or a part of one. It takes in only other such parts: values go in variables. */
export function gql(literals: TemplateStringsArray, ...parts: GraphqlDocument[]): GraphqlDocument {
  if (!parts.every((part) => part instanceof GraphqlDocument)) {
    throw new Error("A GraphQL document can include only other documents. Pass values as variables.");
  }
  return new GraphqlDocument(String.raw({ raw: literals }, ...parts.map(({ text }) => text)).trim());
}

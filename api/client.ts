import type { z } from "zod";
import { CredentialError } from "./app";
import type { CredentialType } from "./credentials";
import { unless } from "./errors";
import { dataOf, readConnection, type ConnectionSpec } from "./graphql/connection";
import type { GraphqlDocument, Variables } from "./graphql/document";
import { followPages, type PageOptions, type Pages } from "./paging";
import { parseReply } from "./reply";
import type { Auth, Method, Reply, Request, RequestOptions } from "./request";
import type { OwnJournal } from "./reuse/journal";
import type { Settings } from "./settings";
import type { Dialect } from "./dialect";
import type { Transport } from "./transport";

export interface ListOptions extends RequestOptions, PageOptions {
  /** The largest page size that the operation allows. Default: 100. */
  perPage?: number;
}

export interface ClientScope {
  /** Selects the App's installation. */
  org?: string;
  /** Called for each write that took effect, or may have. */
  onWrite?: () => void;
}

export type GraphqlOptions = Pick<Request, "canShrink" | "acceptsGaps" | "repeatable">;

/** A client for REST and GraphQL. Cheap to create: clients of one connection share its transport. */
export class Client {
  constructor(
    readonly transport: Transport,
    private readonly scope: ClientScope = {},
  ) {}

  get settings(): Settings {
    return this.transport.settings;
  }

  get credentialType(): CredentialType {
    return this.transport.credentials.type;
  }

  /** Only in a read that can be resumed. */
  journal(): Promise<OwnJournal | undefined> {
    return this.transport.journal(this.scope.org);
  }

  /** Costs one request, which the rate limit does not count, if the server has not replied yet. */
  async dialect(): Promise<Dialect> {
    const { transport } = this;
    if (!transport.dialect && !transport.answered) await unless([401, 403], this.greet("optional"));
    // Every GitHub response has `x-github-*` headers.
    return transport.dialect ?? "service";
  }

  /** Detects the server's edition and dialect, which any response reveals. The rate limit does not count it. */
  async greet(auth?: Auth): Promise<void> {
    try {
      await unless([404], this.request("GET", "/rate_limit", undefined, { auth }));
    } catch (error) {
      // A failed token exchange reveals them too, and the caller may use another account or need no token.
      if (!(error instanceof CredentialError && this.transport.answered)) throw error;
    }
  }

  async request(method: Method, path: string, body?: unknown, options: RequestOptions = {}): Promise<Reply> {
    if (options.media) this.transport.dialect ??= await this.dialect();
    const { org, onWrite } = this.scope;
    const request = { ...options, method, path, body, org };
    if (method === "GET") return this.read(request);
    const reply = await this.transport.listingLock.write(path, () =>
      this.transport.send({ ...request, onUnclear: onWrite }),
    );
    onWrite?.();
    return reply;
  }

  async get<T>(path: string, schema: z.ZodType<T>, options?: RequestOptions): Promise<T> {
    return parseReply(await this.request("GET", path, undefined, options), schema);
  }

  /** As `get`, with `undefined` for a 404. That alone does not show that the object is gone. */
  find<T>(path: string, schema: z.ZodType<T>, options?: RequestOptions): Promise<T | undefined> {
    return unless([404], this.get(path, schema, options));
  }

  pages(path: string, options: ListOptions = {}): Promise<Pages> {
    const perPage = Math.min(options.perPage ?? 100, options.limit ?? Infinity);
    const fetchPage = (url: string, query?: RequestOptions["query"]): Promise<Reply> =>
      this.request("GET", url, undefined, { ...options, query, firstPageOnly: options.limit === 1 });
    return this.transport.listingLock.list(path, async () => {
      const first = await fetchPage(path, { ...options.query, per_page: perPage });
      return followPages(first, (url) => fetchPage(url), options);
    });
  }

  async list<T>(path: string, schema: z.ZodType<T>, options?: ListOptions): Promise<T[]> {
    return parseItems(await this.pages(path, options), schema);
  }

  post(path: string, body?: unknown, options?: RequestOptions): Promise<Reply> {
    return this.request("POST", path, body, options);
  }

  put(path: string, body?: unknown, options?: RequestOptions): Promise<Reply> {
    return this.request("PUT", path, body, options);
  }

  patch(path: string, body?: unknown, options?: RequestOptions): Promise<Reply> {
    return this.request("PATCH", path, body, options);
  }

  delete(path: string, body?: unknown, options?: RequestOptions): Promise<Reply> {
    return this.request("DELETE", path, body, options);
  }

  /** Runs a query or a mutation, and gives its `data`. A reply with any error fails, whatever data it holds. */
  async graphql<T>(document: GraphqlDocument, variables: Variables, schema: z.ZodType<T>): Promise<T> {
    const reply = await this.sendGraphql(document, variables);
    return parseReply(reply, schema, dataOf(reply));
  }

  /** All items of a connection. The query takes `$first` and `$after`, and selects `pageInfo { hasNextPage endCursor }`. */
  graphqlList<Item>(query: GraphqlDocument, variables: Variables, spec: ConnectionSpec<Item>): Promise<Item[]> {
    return readConnection(this, query, variables, spec);
  }

  /** What `request` is to REST. */
  async sendGraphql(document: GraphqlDocument, variables: Variables, options: GraphqlOptions = {}): Promise<Reply> {
    const { transport } = this;
    const { org, onWrite } = this.scope;
    const { text: query, operation: graphql } = document;
    const request = { ...options, path: transport.graphql.url, body: { query, variables }, org, graphql };
    const reply = await transport.graphql.use(() => transport.send({ ...request, method: "POST", onUnclear: onWrite }));
    if (graphql === "mutation") onWrite?.();
    return reply;
  }

  private async read(request: Request): Promise<Reply> {
    const { transport } = this;
    const reply = await transport.send(request);
    const omission = transport.credentials.omissionIn(reply);
    if (omission) transport.runtime.announce(omission);
    return reply;
  }
}

export function parseItems<T>({ items, replies: [first] }: Pages, schema: z.ZodType<T>): T[] {
  return items.map((item) => parseReply(first, schema, item));
}

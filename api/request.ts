import type { Readable } from "node:stream";
import type { ApiFailure } from "./errors";
import type { Operation } from "./graphql/document";
import type { Query } from "./path";
import type { MediaType } from "./dialect";

export const USER_AGENT = "pulumi-charter";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
export type Headers = Record<string, string | undefined>;

/**
 * `token` is the configured token or else the App's installation token, and `optional` the same where there is one.
 * `app` is the App's own JWT, `client` the OAuth client id and secret, `manage` the management password.
 */
export type Auth = "token" | "optional" | "app" | "client" | "manage";

export interface RequestOptions {
  query?: Query;
  headers?: Headers;
  media?: MediaType;
  auth?: Auth;
  /** Whether a request whose outcome is unknown may be sent again. By default, every method but POST may. */
  repeatable?: boolean;
  /** The caller needs no later page, so it does not matter whether one has been added. */
  firstPageOnly?: boolean;
  /** Takes the body of a successful reply as it arrives, in place of JSON parsing. Called again on a retry. */
  receive?: (body: Readable, headers: Headers) => Promise<unknown>;
  signal?: AbortSignal;
}

export interface Request extends RequestOptions {
  method: Method;
  /** An encoded path below the base URL, or a whole URL that the server gave. */
  path: string;
  body?: unknown;
  /** Selects the App's installation. */
  org?: string;
  /** Called when an attempt at a write has an unknown outcome, even if a retry then succeeds. */
  onUnclear?: () => void;
  /** What a GraphQL request holds. A query is a read, although it is a POST. */
  graphql?: Operation;
  /** The caller asks for less if a GraphQL query times out, so the same one is not sent again. */
  canShrink?: boolean;
  /** The caller reads a query's `errors`, so a reply that lacks only some forbidden or missing objects does not fail. */
  acceptsGaps?: boolean;
}

export interface Reply {
  method: Method;
  /** Where the reply came from, after redirects. */
  url: URL;
  status: number;
  headers: Headers;
  body: unknown;
  /** The server's time, in milliseconds. */
  date: number;
  /** For GraphQL: how many milliseconds the exchange took. */
  took?: number;
  graphql?: Operation;
  /** For a GraphQL reply with errors: what its status cannot tell. */
  failure?: Partial<ApiFailure>;
}

export function isWrite({ method, graphql }: Pick<Request, "method" | "graphql">): boolean {
  return method !== "GET" && graphql !== "query";
}

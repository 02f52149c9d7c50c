import { brandedHeader } from "../dialect";
import type { Reply, Request } from "../request";
import { storable } from "./storable";
import type { Journal, StoreKeys } from "./stores";

/** These describe the moment of a reply, not its subject. */
const PASSING_HEADER = /^(x-ratelimit-|set-cookie$)/;
/** Still being computed, or about the credential or the connection. */
const ASK_AGAIN = [202, 304, 401, 407, 408];

type KeptReply = Pick<Reply, "status" | "headers" | "body" | "date" | "failure">;

/** One credential's part of a journal. */
export class OwnJournal {
  constructor(
    private readonly journal: Journal,
    private readonly keys: StoreKeys,
    private readonly credentials: Iterable<string>,
  ) {}

  recall(name: string): unknown {
    const json = this.journal.recall(name, this.keys);
    return json === undefined ? undefined : JSON.parse(json);
  }

  keep(name: string, value: unknown): void {
    const json = storable(JSON.stringify(value), this.credentials);
    if (json !== undefined) this.journal.keep(name, this.keys, json);
  }

  recallReply(request: Request, url: URL): Reply | undefined {
    const kept = this.recall(nameOf(request, url)) as KeptReply | undefined;
    return kept && { ...kept, method: request.method, graphql: request.graphql, url };
  }

  keepReply(request: Request, reply: Reply): void {
    if (!isWorthKeeping(reply)) return;
    const { status, body, date, failure } = reply;
    const headers = Object.fromEntries(Object.entries(reply.headers).filter(([name]) => !PASSING_HEADER.test(name)));
    this.keep(nameOf(request, reply.url), { status, headers, body, date, failure } satisfies KeptReply);
  }
}

function nameOf({ method, body }: Request, url: URL): string {
  return JSON.stringify([method, url.href, body]);
}

/** A final answer that cost quota and has no ETag. A reply with one is the cache's, and is confirmed before it is used. */
function isWorthKeeping({ status, headers, url, graphql }: Reply): boolean {
  if (url.pathname.endsWith("/rate_limit") || brandedHeader(headers, "x-*-sso") !== undefined) return false;
  if (graphql) return [200, 403, 404].includes(status);
  return status === 200 ? !headers.etag : !ASK_AGAIN.includes(status);
}

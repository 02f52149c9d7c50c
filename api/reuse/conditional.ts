import { createHash } from "node:crypto";
import type { Headers, Reply } from "../request";
import { parseBody } from "../wire";
import { storable } from "./storable";
import type { CachedReply, ReplyCache, StoreKeys } from "./stores";

export function fingerprintOf(authorization = ""): string {
  return createHash("sha256").update(`fingerprint ${authorization}`).digest("hex");
}

/**
 * A GET that offers the server a stored reply. The ETag that it sends is a hash of that reply and of this credential, or
 * else one that the server gave to this very credential. So a 304 never confirms what only another credential may see.
 */
export class ConditionalRead {
  /** For `If-None-Match`. */
  readonly etag: string | undefined;
  private readonly name: string;
  private readonly stored: CachedReply | undefined;

  constructor(
    private readonly cache: ReplyCache,
    private readonly keys: StoreKeys,
    url: URL,
    private readonly sent: Headers,
    private readonly firstPageOnly = false,
  ) {
    // Such a page must not reach a caller that goes by its `Link`.
    this.name = firstPageOnly ? `${url.href}#first` : url.href;
    this.stored = cache.get(this.name, keys);
    const { text, issued } = this.stored ?? {};
    const isOurs = issued?.to === fingerprintOf(sent.authorization);
    if (issued && !isOurs) cache.count("foreign");
    if (text !== undefined) this.etag = issued && isOurs ? issued.etag : this.etagOf(text);
  }

  /** Turns a 304 into the stored reply, and stores a new one. */
  async settle(reply: Reply, received: string, credentials: Iterable<string>): Promise<Reply> {
    const { cache, stored } = this;
    const { etag, link } = reply.headers;
    if (stored && reply.status === 304) {
      cache.count("confirmed");
      const headers = { ...reply.headers, etag: this.etag, link: link ?? stored.link };
      return { ...reply, status: 200, body: await parseBody(stored.text, 200), headers };
    }
    if (!etag || reply.status !== 200 || (!this.firstPageOnly && isFullLastPage(reply))) return reply;
    const text = storable(received, credentials);
    if (text === undefined) return reply;
    const isDerived = etag.replace(/^W\//, "") === this.etagOf(text);
    const issued = isDerived ? undefined : { etag, to: fingerprintOf(this.sent.authorization) };
    cache.set(this.name, this.keys, { text, link, issued });
    return reply;
  }

  /** How GitHub computes an ETag. That is not documented, but a wrong guess only costs a full reply. */
  private etagOf(text: string): string {
    const hash = createHash("sha256");
    for (const header of [this.sent.accept, this.sent.authorization]) if (header) hash.update(`${header}:`);
    return `"${hash.update(text).digest("hex")}"`;
  }
}

/** Without a count in its body, such a page keeps its ETag when a page is added after it, so a 304 could hide items. */
function isFullLastPage({ body, url, headers }: Reply): boolean {
  if (typeof body !== "object" || body === null || "total_count" in body) return false;
  const size = Number(url.searchParams.get("per_page") ?? NaN);
  const lists: unknown[] = Array.isArray(body) ? [body] : Object.values(body);
  return lists.some((list) => Array.isArray(list) && list.length === size) && !headers.link?.includes('"next"');
}

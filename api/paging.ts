import LinkHeader from "http-link-header";
import { CharterError } from "./errors";
import { unexpectedReply } from "./reply";
import type { Reply } from "./request";

export const MAX_PAGES = 10_000;

export interface PageOptions {
  /** The field that holds the items, where the reply is not a bare array. */
  key?: string;
  /** Stop after this many items. */
  limit?: number;
}

export interface Pages {
  items: unknown[];
  /** The count that the server claims, where it gives one. */
  total?: number;
  replies: [Reply, ...Reply[]];
}

/** Follows `Link` from the first page on. Numbered pages are fetched together once their count is known. */
export async function followPages(
  first: Reply,
  fetchPage: (url: string) => Promise<Reply>,
  { key, limit = Infinity }: PageOptions,
): Promise<Pages> {
  const replies: Pages["replies"] = [first];
  const items = [...itemsOf(first, key)];
  const pageSize = items.length;
  const seen = new Set<string>();
  for (let last = first; items.length < limit; last = replies.at(-1) ?? first) {
    const next = linkOf(last, "next");
    if (!next) break;
    if (seen.has(next.href)) throw unexpectedReply(last, "its pages run in a circle");
    const count = Math.min(pagesFrom(next, last, pageSize), Math.ceil((limit - items.length) / (pageSize || 1)));
    if (replies.length + count > MAX_PAGES) {
      throw new CharterError(`${first.url.pathname} has more than ${MAX_PAGES} pages. Narrow the request.`);
    }
    const urls = Array.from({ length: count }, (_, offset) => pageAfter(next, offset));
    for (const url of urls) seen.add(url);
    for (const reply of await Promise.all(urls.map(fetchPage))) {
      replies.push(reply);
      items.push(...itemsOf(reply, key));
    }
  }
  return { items: items.slice(0, limit), total: totalOf(replies.at(-1) ?? first), replies };
}

export function linkOf(reply: Reply, relation: string): URL | undefined {
  try {
    const target = LinkHeader.parse(reply.headers.link ?? "").rel(relation)[0]?.uri;
    return target === undefined ? undefined : new URL(target, reply.url);
  } catch {
    throw unexpectedReply(reply, "its Link header cannot be read");
  }
}

export function itemsOf(reply: Reply, key: string | undefined): unknown[] {
  const { body } = reply;
  const isRecord = typeof body === "object" && body !== null && !Array.isArray(body);
  // Some lists leave their field out when they are empty; one that has a count never does.
  const absent = isRecord && !totalOf(reply) ? [] : undefined;
  const items = key === undefined ? body : ((isRecord ? (body as Record<string, unknown>)[key] : undefined) ?? absent);
  if (!Array.isArray(items)) throw unexpectedReply(reply, "it holds no list");
  return items;
}

export function totalOf({ body }: Reply): number | undefined {
  const total = (body as { total_count?: unknown } | null | undefined)?.total_count;
  return typeof total === "number" ? total : undefined;
}

function pageNumber(url: URL | undefined): number {
  const page = url?.searchParams.get("page") ?? "";
  return /^\d+$/.test(page) ? Number(page) : NaN;
}

/** How many pages are known to exist from `next` on: one, where pages are reached by cursor. */
function pagesFrom(next: URL, reply: Reply, pageSize: number): number {
  const lastPage = pageNumber(linkOf(reply, "last")) || Math.ceil((totalOf(reply) ?? 0) / pageSize);
  const count = lastPage - pageNumber(next) + 1;
  return Number.isFinite(count) && count > 1 ? count : 1;
}

function pageAfter(next: URL, offset: number): string {
  const url = new URL(next);
  if (offset > 0) url.searchParams.set("page", String(pageNumber(next) + offset));
  return url.href;
}

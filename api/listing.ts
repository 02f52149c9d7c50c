import type { z } from "zod";
import type { Client, ListOptions } from "./client";
import { CharterError } from "./errors";
import { itemsOf, linkOf, totalOf } from "./paging";
import { parseReply } from "./reply";

/** The page size of each further pass, as a share of the largest, so that its pages end in other places. */
const PAGE_SHARES = [0.83, 0.67, 0.59, 0.47];

export interface ListingSpec<Item> extends ListOptions {
  path: string;
  schema: z.ZodType<Item>;
  keyOf(item: Item): string;
  /** Items are added and removed constantly. An addition can hide a removal, so a matching count proves nothing. */
  restless?: boolean;
}

/** The keys on one page: a contiguous part of the list at one moment. */
interface PageKeys {
  keys: string[];
  first: boolean;
  last: boolean;
}

export interface Listing<Item> {
  items: Map<string, Item>;
  /** False if items may have moved between pages while they were read, and so been missed. */
  whole: boolean;
  pages: PageKeys[];
}

/** One pass over the pages. */
export async function listOnce<Item>(api: Client, spec: ListingSpec<Item>): Promise<Listing<Item>> {
  const { replies, items: listed } = await api.pages(spec.path, spec);
  const items = new Map<string, Item>();
  const pages = replies.map((reply, index) => {
    const keys = itemsOf(reply, spec.key).map((raw) => {
      const item = parseReply(reply, spec.schema, raw);
      items.set(spec.keyOf(item), item);
      return spec.keyOf(item);
    });
    return { keys, first: index === 0, last: !linkOf(reply, "next") };
  });
  // After a delete, only the count on an earlier page shows that something is missing.
  const expected = Math.max(...replies.map((reply) => totalOf(reply) ?? listed.length));
  return { items, pages, whole: replies.length === 1 || (!spec.restless && items.size >= expected) };
}

/** Reads the listing again with other page sizes, until every item that existed throughout has been seen. */
export async function completed<Item>(
  api: Client,
  spec: ListingSpec<Item>,
  listing: Listing<Item>,
): Promise<Listing<Item>> {
  if (listing.whole) return listing;
  let { items, pages } = listing;
  for (const share of PAGE_SHARES) {
    const pass = await listOnce(api, { ...spec, perPage: Math.ceil((spec.perPage ?? 100) * share) });
    items = new Map([...items, ...pass.items]);
    pages = [...pages, ...pass.pages];
    if (leaveNoGap(pages)) return { items, pages, whole: true };
  }
  throw new CharterError(`${spec.path} kept changing while it was read. Run again.`);
}

/**
 * Returns each item once, even if the list changes meanwhile. An item added or removed during the read may be absent.
 */
export async function listWhole<Item>(api: Client, spec: ListingSpec<Item>): Promise<Item[]> {
  return [...(await completed(api, spec, await listOnce(api, spec))).items.values()];
}

/** Two pages that share an item have no gap between them. Such pages must lead from a first page to a last one. */
function leaveNoGap(pages: PageKeys[]): boolean {
  const byKey = new Map<string, PageKeys[]>();
  for (const page of pages) {
    for (const key of page.keys) byKey.set(key, [...(byKey.get(key) ?? []), page]);
  }
  const reached = new Set(pages.filter(({ first }) => first));
  for (const { keys, last } of reached) {
    if (last) return true;
    for (const neighbour of keys.flatMap((key) => byKey.get(key) ?? [])) reached.add(neighbour);
  }
  return false;
}

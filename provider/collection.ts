import type { z } from "zod";
import { parseItems, type ListOptions } from "../api/client";
import { CharterError } from "../api/errors";
import { totalOf } from "../api/paging";
import type { Context } from "./context";

const MAX_LISTINGS = 3;

export interface CollectionSpec<Item> extends ListOptions {
  path: string;
  schema: z.ZodType<Item>;
  keyOf(item: Item): string;
  /** Where one item can be read, to confirm that it is gone. */
  itemPath?(key: string): string;
}

interface Listing<Item> {
  startedAt: number;
  items: Map<string, Item>;
}

/** Our writes by key: the item as written, or nothing for a deleted one. */
type Writes<Item> = Map<string, { at: number; item?: Item }>;

/** One listing for all resources in a collection, kept in step with our own writes. */
export class Collection<Item> {
  private readonly name: string;

  constructor(
    private readonly spec: CollectionSpec<Item>,
    private readonly context: Context,
  ) {
    this.name = spec.path + JSON.stringify(spec.query ?? {});
  }

  async all(): Promise<Item[]> {
    const [listing, writes] = await Promise.all([this.listing(), this.writes()]);
    const keys = new Set([...listing.items.keys(), ...writes.keys()]);
    return [...keys].flatMap((key) => lookUp(listing, writes, key) ?? []);
  }

  /** Where the lifecycle must be sure, an item is absent only if the listing lacks it and a GET agrees. */
  async find(key: string): Promise<Item | undefined> {
    const listed = lookUp(await this.listing(), await this.writes(), key);
    return listed ?? (this.context.look === "listed" ? undefined : this.fetch(key));
  }

  /** Reads one item, past the listing. */
  async fetch(key: string): Promise<Item | undefined> {
    const { spec, context } = this;
    return spec.itemPath && context.api.find(spec.itemPath(key), spec.schema, { auth: spec.auth });
  }

  async record(item: Item): Promise<void> {
    (await this.writes()).set(this.spec.keyOf(item), { at: this.context.clock.now(), item });
  }

  async forget(key: string): Promise<void> {
    (await this.writes()).set(key, { at: this.context.clock.now() });
  }

  private writes(): Promise<Writes<Item>> {
    return this.context.once(`writes to ${this.name}`, () => Promise.resolve<Writes<Item>>(new Map()));
  }

  private listing(): Promise<Listing<Item>> {
    return this.context.shared(this.name, () => this.load());
  }

  private async load(): Promise<Listing<Item>> {
    const { spec, context } = this;
    for (let attempt = 1; attempt <= MAX_LISTINGS; attempt++) {
      const startedAt = context.clock.now();
      const pages = await context.api.pages(spec.path, spec);
      const items = new Map(parseItems(pages, spec.schema).map((item) => [spec.keyOf(item), item]));
      // Items that move between pages while we read go unseen, and a create would then overwrite one.
      // After a delete, only the count on an earlier page shows it.
      const expected = Math.max(...pages.replies.map((reply) => totalOf(reply) ?? pages.items.length));
      if (pages.replies.length === 1 || items.size >= expected) return { startedAt, items };
      await context.clock.sleep(500 * attempt);
    }
    throw new CharterError(`${spec.path} kept changing while it was read. Run again.`);
  }
}

function lookUp<Item>(listing: Listing<Item>, writes: Writes<Item>, key: string): Item | undefined {
  const write = writes.get(key);
  return write && write.at >= listing.startedAt ? write.item : listing.items.get(key);
}

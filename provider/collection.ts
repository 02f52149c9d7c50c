import type { z } from "zod";
import { completed, listOnce, type Listing, type ListingSpec } from "../api/listing";
import { parseReply } from "../api/reply";
import type { Context } from "./context";

export interface CollectionSpec<Item> extends ListingSpec<Item> {
  /** Where one item can be read, to confirm that it is gone. */
  itemPath?(key: string): string;
  /** What else an item can be found by, such as its name where the key is its id. */
  aliasOf?(item: Item): string;
}

/** What a collection needs of a `Context`. */
export type CollectionSource = Pick<Context, "api" | "clock" | "look" | "shared" | "once">;

interface Reading<Item> {
  startedAt: number;
  /** At first one pass, which serves most look-ups even if it is not whole. */
  listing: Listing<Item>;
  completion?: Promise<Listing<Item>>;
}

interface Writes<Item> {
  /** The schema of the definition that the path belongs to. */
  schema: z.ZodType<Item>;
  /** The item as we wrote it, or nothing for a deleted one. */
  items: Map<string, { at: number; item?: Item }>;
  keysByAlias: Map<string, string>;
}

const aliasIndexes = new WeakMap<object, Map<string, string>>();

/**
 * Defines a listing that all resources of a run share. Define each path once, with every field that any reader needs:
 * the items are parsed once, and a second definition of the path fails.
 */
export function defineCollection<Item, Args extends unknown[] = [], Source extends CollectionSource = Context>(
  schema: z.ZodType<Item>,
  describe: (context: Source, ...args: Args) => Omit<CollectionSpec<Item>, "schema">,
): (context: Source, ...args: Args) => Collection<Item> {
  return (context, ...args) => new Collection({ ...describe(context, ...args), schema }, context);
}

/** One listing for all resources in a collection, kept in step with our own writes. */
class Collection<Item> {
  private readonly name: string;

  constructor(
    readonly spec: CollectionSpec<Item>,
    private readonly context: CollectionSource,
  ) {
    this.name = spec.path + JSON.stringify(spec.query ?? {});
  }

  /** Every item. A listing that moved while it was read takes further passes. */
  async all(): Promise<Item[]> {
    const reading = await this.reading();
    return this.withWrites(reading, await this.complete(reading));
  }

  /** The items seen so far, for a caller that has another way to ask for one that it misses. */
  async seen(): Promise<Item[]> {
    const reading = await this.reading();
    return this.withWrites(reading, reading.listing);
  }

  /** One of those, by key. */
  async seenByKey(key: string): Promise<Item | undefined> {
    const { startedAt, listing } = await this.reading();
    return lookUp(listing, startedAt, await this.writes(), key);
  }

  /** One of those, by the alias that it has after our own writes. */
  async seenByAlias(alias: string): Promise<Item | undefined> {
    const { startedAt, listing } = await this.reading();
    const writes = await this.writes();
    return [writes.keysByAlias.get(alias), this.aliasIndex(listing).get(alias)]
      .map((key) => (key === undefined ? undefined : lookUp(listing, startedAt, writes, key)))
      .find((item) => item !== undefined && this.spec.aliasOf?.(item) === alias);
  }

  /** Whether this run has deleted or renamed the item that had the alias. */
  async wasVacated(alias: string): Promise<boolean> {
    const { listing } = await this.reading();
    const isKnown = (await this.writes()).keysByAlias.has(alias) || this.aliasIndex(listing).has(alias);
    return isKnown && !(await this.seenByAlias(alias));
  }

  /** An item is absent if a whole listing lacks it. Where that may not be whole, or it must be sure, a GET decides. */
  async find(key: string): Promise<Item | undefined> {
    const reading = await this.reading();
    const { startedAt, listing } = reading;
    const writes = await this.writes();
    const listed = lookUp(listing, startedAt, writes, key);
    if (listed) return listed;
    if (!this.spec.itemPath) return lookUp(await this.complete(reading), startedAt, writes, key);
    return listing.whole && this.context.look === "listed" ? undefined : this.fetch(key);
  }

  /** Reads one item, past the listing. */
  async fetch(key: string): Promise<Item | undefined> {
    const { spec, context } = this;
    return spec.itemPath && context.api.find(spec.itemPath(key), spec.schema, { auth: spec.auth });
  }

  /** Sends a POST to the collection's path, and records the item in the reply. */
  async create(body: object): Promise<Item> {
    const { spec, context } = this;
    const item = parseReply(await context.api.post(spec.path, body, { auth: spec.auth }), spec.schema);
    await this.record(item);
    return item;
  }

  async record(item: Item): Promise<void> {
    const { items, keysByAlias } = await this.writes();
    const key = this.spec.keyOf(item);
    items.set(key, { at: this.context.clock.now(), item });
    if (this.spec.aliasOf) keysByAlias.set(this.spec.aliasOf(item), key);
  }

  async forget(key: string): Promise<void> {
    (await this.writes()).items.set(key, { at: this.context.clock.now() });
  }

  private async writes(): Promise<Writes<Item>> {
    const { schema } = this.spec;
    const writes = await this.context.once(`writes to ${this.name}`, () =>
      Promise.resolve<Writes<Item>>({ schema, items: new Map(), keysByAlias: new Map() }),
    );
    if (writes.schema !== schema) throw new Error(`${this.spec.path} is defined as a collection twice.`);
    return writes;
  }

  private reading(): Promise<Reading<Item>> {
    const { spec, context } = this;
    return context.shared(this.name, async () => ({
      startedAt: context.clock.now(),
      listing: await listOnce(context.api, spec),
    }));
  }

  private complete(reading: Reading<Item>): Promise<Listing<Item>> {
    return (reading.completion ??= completed(this.context.api, this.spec, reading.listing).then(
      (whole) => (reading.listing = whole),
      (error: unknown) => {
        reading.completion = undefined;
        throw error;
      },
    ));
  }

  private aliasIndex(listing: Listing<Item>): Map<string, string> {
    const index =
      aliasIndexes.get(listing) ??
      new Map([...listing.items].map(([key, item]) => [this.spec.aliasOf?.(item) ?? key, key]));
    aliasIndexes.set(listing, index);
    return index;
  }

  private async withWrites({ startedAt }: Reading<Item>, listing: Listing<Item>): Promise<Item[]> {
    const writes = await this.writes();
    const keys = new Set([...listing.items.keys(), ...writes.items.keys()]);
    return [...keys].flatMap((key) => lookUp(listing, startedAt, writes, key) ?? []);
  }
}

export type { Collection };

function lookUp<Item>(listing: Listing<Item>, startedAt: number, writes: Writes<Item>, key: string): Item | undefined {
  const write = writes.items.get(key);
  return write && write.at >= startedAt ? write.item : listing.items.get(key);
}

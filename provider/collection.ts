import { completed, listOnce, type Listing, type ListingSpec } from "../api/listing";
import type { Context } from "./context";

export interface CollectionSpec<Item> extends ListingSpec<Item> {
  /** Where one item can be read, to confirm that it is gone. */
  itemPath?(key: string): string;
}

interface Reading<Item> {
  startedAt: number;
  /** At first one pass, which serves most look-ups even if it is not whole. */
  listing: Listing<Item>;
  completion?: Promise<Listing<Item>>;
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

  async record(item: Item): Promise<void> {
    (await this.writes()).set(this.spec.keyOf(item), { at: this.context.clock.now(), item });
  }

  async forget(key: string): Promise<void> {
    (await this.writes()).set(key, { at: this.context.clock.now() });
  }

  private writes(): Promise<Writes<Item>> {
    return this.context.once(`writes to ${this.name}`, () => Promise.resolve<Writes<Item>>(new Map()));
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

  private async withWrites({ startedAt }: Reading<Item>, listing: Listing<Item>): Promise<Item[]> {
    const writes = await this.writes();
    const keys = new Set([...listing.items.keys(), ...writes.keys()]);
    return [...keys].flatMap((key) => lookUp(listing, startedAt, writes, key) ?? []);
  }
}

function lookUp<Item>(listing: Listing<Item>, startedAt: number, writes: Writes<Item>, key: string): Item | undefined {
  const write = writes.get(key);
  return write && write.at >= startedAt ? write.item : listing.items.get(key);
}

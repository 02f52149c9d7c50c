interface Holder {
  path: string;
  done: Promise<unknown>;
}

/**
 * Keeps our own writes from moving items between pages while a listing is read. A listing waits only for earlier
 * writes, and a write only for earlier listings, so neither starves.
 */
export class ListingLock {
  private readonly listings = new Set<Holder>();
  private readonly writes = new Set<Holder>();

  list<T>(path: string, work: () => Promise<T>): Promise<T> {
    const earlier = [...this.writes].filter((write) => isWithin(write.path, path));
    return acquire(this.listings, path, earlier, work);
  }

  write<T>(path: string, work: () => Promise<T>): Promise<T> {
    const earlier = [...this.listings].filter((listing) => isWithin(path, listing.path));
    return acquire(this.writes, path, earlier, work);
  }
}

function acquire<T>(holders: Set<Holder>, path: string, earlier: Holder[], work: () => Promise<T>): Promise<T> {
  const done = Promise.allSettled(earlier.map((holder) => holder.done)).then(work);
  const holder = { path, done };
  holders.add(holder);
  return done.finally(() => holders.delete(holder));
}

function isWithin(path: string, collection: string): boolean {
  return `${path}/`.toLowerCase().startsWith(`${collection}/`.toLowerCase());
}

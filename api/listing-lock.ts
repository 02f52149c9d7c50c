interface Turn {
  path: string;
  done: Promise<unknown>;
}

/**
 * Keeps a listing apart from our own writes to its items, which would move them between pages while it is read.
 * Each waits only for those of the other sort that came before it, so neither starves.
 */
export class ListingLock {
  private readonly listings = new Set<Turn>();
  private readonly writes = new Set<Turn>();

  list<T>(path: string, work: () => Promise<T>): Promise<T> {
    const earlier = [...this.writes].filter((write) => isWithin(write.path, path));
    return take(this.listings, path, earlier, work);
  }

  write<T>(path: string, work: () => Promise<T>): Promise<T> {
    const earlier = [...this.listings].filter((listing) => isWithin(path, listing.path));
    return take(this.writes, path, earlier, work);
  }
}

function take<T>(turns: Set<Turn>, path: string, earlier: Turn[], work: () => Promise<T>): Promise<T> {
  const done = Promise.allSettled(earlier.map((turn) => turn.done)).then(work);
  const turn = { path, done };
  turns.add(turn);
  return done.finally(() => turns.delete(turn));
}

function isWithin(path: string, collection: string): boolean {
  return `${path}/`.toLowerCase().startsWith(`${collection}/`.toLowerCase());
}

import type { Clock } from "../api/clock";

/** A write is never based on an older read. */
export const MAX_AGE_BEFORE_WRITE = 60_000;

interface Entry {
  startedAt: number;
  value: Promise<unknown>;
}

/** Reads that all resources of a run share. A failed one is forgotten, so that the next caller tries anew. */
export class SharedReads {
  private readonly entries = new Map<string, Entry>();

  constructor(
    readonly clock: Clock,
    /** Whether a few objects are read one by one, in place of their listing. */
    readonly isSparing = false,
  ) {}

  /** The result of `load`, unless one that started at `notBefore` or later is at hand. */
  read<T>(key: string, load: () => Promise<T>, notBefore = -Infinity): Promise<T> {
    const known = this.entries.get(key);
    if (known && known.startedAt >= notBefore) return known.value as Promise<T>;
    const startedAt = this.clock.now();
    const value = load();
    this.entries.set(key, { startedAt, value });
    value.catch(() => {
      if (this.entries.get(key)?.value === value) this.entries.delete(key);
    });
    return value;
  }

  /** Whether the read is recent enough to base a write on. */
  isRecent(key: string): boolean {
    return this.clock.now() - (this.entries.get(key)?.startedAt ?? -Infinity) <= MAX_AGE_BEFORE_WRITE;
  }

  forget(key: string): void {
    this.entries.delete(key);
  }
}

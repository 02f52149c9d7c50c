import type { FieldChange, PathChange, Positions } from "./model";

export interface ListChange {
  added: unknown[];
  removed: unknown[];
  /** How many entries are on both sides. */
  kept: number;
  /** Those come in another order, which may matter. */
  reordered: boolean;
}

/** Where each side has an entry that the other lacks. Entries with equal keys are one. */
export function comparePositions(before: unknown[], after: unknown[], keyOf: (entry: unknown) => string): Positions {
  const only = (side: unknown[], other: unknown[]): number[] => {
    const seen = new Set(other.map(keyOf));
    return side.map(keyOf).flatMap((key, index) => (seen.has(key) ? [] : (seen.add(key), index)));
  };
  return { added: only(after, before), removed: only(before, after) };
}

/** The entries that come and go. They are taken from the two sides, so they are masked wherever those are. */
export function listChangeOf({ before, after, positions }: FieldChange | PathChange): ListChange | undefined {
  if (positions === "ordered" || !(positions ?? (Array.isArray(before) && Array.isArray(after)))) return undefined;
  const [old, next] = [entriesIn(before), entriesIn(after)];
  const { added, removed } = positions ?? comparePositions(old, next, (entry) => JSON.stringify(entry));
  if (added.length + removed.length === 0) return undefined;
  const rest = (side: unknown[], gone: number[]): string => {
    const skipped = new Set(gone);
    return JSON.stringify(side.filter((_, index) => !skipped.has(index)));
  };
  return {
    added: added.map((index) => next[index]),
    removed: removed.map((index) => old[index]),
    kept: old.length - removed.length,
    reordered: !positions && rest(old, removed) !== rest(next, added),
  };
}

export function entriesIn(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

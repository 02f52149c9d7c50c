import { z } from "zod";

export const direction = z.enum(["asc", "desc"]).default("desc");

/** A sorted copy. Items with equal keys are in the order of their making, or in its reverse. */
export function ordered<T>(items: readonly T[], order: "asc" | "desc", keyOf: (item: T) => number): T[] {
  const ascending = [...items].sort((a, b) => keyOf(a) - keyOf(b));
  return order === "asc" ? ascending : ascending.reverse();
}

/** A query parameter that lists values with commas, or is repeated as `name[]`. */
export function listParameter(query: URLSearchParams, name: string): string[] {
  return [...(query.get(name)?.split(",") ?? []), ...query.getAll(`${name}[]`)].filter(Boolean);
}

/** Whether a filter that may be left out lets the value through. */
export function allows<T>(wanted: T | undefined, value: T): boolean {
  return wanted === undefined || wanted === value;
}

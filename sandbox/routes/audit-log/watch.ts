import { isDeepStrictEqual } from "node:util";
import type { Context, Json, Repository } from "../../kit";

export interface Watched {
  /** Tells it from the others of its watch. */
  key: string | number;
  /** The fields that name it in an event. */
  about: Json;
  state: Json;
}

export type Action = string | (Json & { action: string });

/** Which objects some routes can change, and the events that a change leaves. */
export interface Watch {
  /** Matched against a route's pattern. */
  routes: RegExp;
  objects(ctx: Context, repo: Repository | undefined): Watched[];
  /** A side is absent where the object did not or does not exist. */
  events(before: Json | undefined, after: Json | undefined, ctx: Context): Action[];
}

type Edit = (before: Json, after: Json) => Action[];

interface Life {
  created?: string;
  removed?: string;
  /** By field, the action that a change of it leaves. */
  edits?: Record<string, string | Edit>;
}

export function life({ created, removed, edits = {} }: Life): Watch["events"] {
  return (before, after) => {
    if (!before || !after) return [after ? created : removed].filter((action) => action !== undefined);
    const changed = Object.entries(edits).filter(([name]) => !isDeepStrictEqual(before[name], after[name]));
    return [...new Set(changed.flatMap(([, edit]) => (typeof edit === "string" ? [edit] : edit(before, after))))];
  };
}

/** One action for each of these fields. */
export function each(fields: readonly string[], action: string): Record<string, string> {
  return Object.fromEntries(fields.map((name) => [name, action]));
}

export function toggle(field: string, on: string, off: string): Record<string, Edit> {
  return { [field]: (_, after) => [after[field] ? on : off] };
}

export function lacking<T>(items: readonly T[], among: readonly T[]): T[] {
  return items.filter((item) => !among.some((other) => isDeepStrictEqual(item, other)));
}

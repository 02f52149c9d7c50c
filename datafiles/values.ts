// Values that know where they were written, and the one rule for merging them.
import { UNKNOWN } from "../provider/compare";
import type { Referent } from "../provider/referent";
import { isRecord, type Path } from "../provider/schema";
import type { Position } from "./problems";

export interface Origin extends Position {
  /** The keys that lead to it in that file. */
  path: Path;
  /** The preset that gives it. */
  preset?: string;
  /** It is reached through a YAML alias. The line is the anchor's, and an edit there changes other values too. */
  isAlias?: boolean;
}

/** Stands for the value of a key in the stack's config. */
export class FromConfig {
  constructor(
    readonly key: string,
    readonly origin?: Origin,
  ) {}
}

/** Stands for the id of an object that the files declare, in an input that takes no names. */
export class IdOf {
  constructor(
    readonly referent: Referent,
    readonly name: string,
    readonly origin?: Origin,
  ) {}
}

export type Placeholder = FromConfig | IdOf;

export interface Member {
  key: string;
  /** That of the key. */
  origin: Origin;
  value: Value;
}

export interface MapValue {
  type: "map";
  origin: Origin;
  /** By key, in lower case where the case does not matter. */
  members: Map<string, Member>;
}

/** A leaf is `null` where a value is taken away, and `UNKNOWN` where its problem has been reported. */
export type Value =
  | MapValue
  | { type: "list"; origin: Origin; items: Value[] }
  | { type: "leaf"; origin: Origin; value: string | number | boolean | null | Placeholder };

export function emptyMap(origin: Origin): MapValue {
  return { type: "map", origin, members: new Map() };
}

export function isBroken(value: Value): boolean {
  return value.type === "leaf" && value.value === UNKNOWN;
}

function isPresent({ value }: Member): boolean {
  return value.type !== "leaf" || value.value !== null;
}

/** Without those that were taken away. */
export function membersOf(value: Value | undefined): Member[] {
  return value?.type === "map" ? [...value.members.values()].filter(isPresent) : [];
}

export function memberOf(value: Value | undefined, key: string): Member | undefined {
  const member = value?.type === "map" ? (value.members.get(key) ?? value.members.get(key.toLowerCase())) : undefined;
  return member && isPresent(member) ? member : undefined;
}

export function itemsOf(value: Value | undefined): Value[] {
  if (!value || isBroken(value)) return [];
  return value.type === "list" ? value.items : [value];
}

/** The texts of a list, or of a single value, each with its origin. */
export function textsOf(value: Value | undefined): { text: string; origin: Origin }[] {
  return itemsOf(value).flatMap((item) =>
    item.type === "leaf" && typeof item.value === "string" && !isBroken(item)
      ? { text: item.value, origin: item.origin }
      : [],
  );
}

export function withKeys(map: MapValue, isKept: (key: string) => boolean): MapValue {
  const kept = emptyMap(map.origin);
  map.members.forEach((member, key) => isKept(key) && kept.members.set(key, member));
  return kept;
}

/** Maps are merged key by key. Anything else replaces what was there, and `null` so takes it away. */
export function merge(layers: MapValue[], last: MapValue): MapValue {
  const merged = emptyMap(last.origin);
  /** The maps that lie under a member which is a map too. */
  const beneath = new Map<string, MapValue[]>();
  for (const { members } of [...layers, last]) {
    members.forEach((top, id) => {
      const under = merged.members.get(id)?.value;
      merged.members.set(id, top);
      if (under?.type === "map" && top.value.type === "map") beneath.set(id, [...(beneath.get(id) ?? []), under]);
      else if (under) beneath.delete(id);
    });
  }
  beneath.forEach((maps, id) => {
    const top = merged.members.get(id);
    if (top?.value.type === "map") merged.members.set(id, { ...top, value: merge(maps, top.value) });
  });
  return merged;
}

export function plain(value: Value): unknown {
  if (value.type === "leaf") return value.value;
  if (value.type === "list") return value.items.map(plain);
  const map: Record<string, unknown> = {};
  for (const member of value.members.values()) if (isPresent(member)) map[member.key] = plain(member.value);
  return map;
}

/** A copy of plain data, with something else in place of each placeholder. */
export function filledIn(data: unknown, fill: (placeholder: Placeholder) => unknown): unknown {
  if (data instanceof FromConfig || data instanceof IdOf) return fill(data);
  if (Array.isArray(data)) return data.map((item) => filledIn(item, fill));
  if (!isRecord(data)) return data;
  const copy = { ...data };
  for (const key in copy) if (typeof copy[key] === "object") copy[key] = filledIn(copy[key], fill);
  return copy;
}

export function placeholdersIn(data: unknown, found: Placeholder[] = []): Placeholder[] {
  if (data instanceof FromConfig || data instanceof IdOf) found.push(data);
  else if (typeof data === "object" && data !== null)
    for (const item of Object.values(data)) placeholdersIn(item, found);
  return found;
}

/** Where the value at a path is written, or else the nearest one around it. */
export function originAt(value: Value, [step, ...rest]: Path): Origin {
  if (step === undefined) return value.origin;
  const inner = value.type === "list" ? value.items[Number(step)] : memberOf(value, String(step))?.value;
  return inner ? originAt(inner, rest) : value.origin;
}

import type { z } from "zod";
import type { Props } from "./fields";
import { canonicalText, entryOf, isEqual, keyedEntry, keyId, ownValue } from "./fingerprint";
import { childAt, childrenOf, isRecord, nodeFor, treeOf, type SchemaNode } from "./schema";

/** A live value without secrets, and without the keys and the types of entries that the schema does not know. */
export function knownPart(node: SchemaNode, live: unknown): unknown {
  return strip(node, live, false);
}

/** A live value as a program would declare it: its known part, without the keys that are unset. */
export function declarablePart(node: SchemaNode, live: unknown): unknown {
  const known = knownPart(node, live);
  if (typeof known !== "object" || known === null || node.type === "any") return known;
  return JSON.parse(JSON.stringify(known, (_, value: unknown) => value ?? undefined)) as unknown;
}

/** In place of a secret the server returns asterisks at most, which must be neither stored nor sent back. */
function strip(declared: SchemaNode, live: unknown, keepsUnknown: boolean): unknown {
  const node = nodeFor(declared, live);
  if (node.type === "list" && Array.isArray(live)) {
    if (isSecret(node.entry)) return undefined;
    const entries = live.filter((entry) => keepsUnknown || !isUnknownType(node.entry, entry));
    return entries.map((entry) => strip(node.entry, entry, keepsUnknown));
  }
  if (!hasKeys(node) || !isRecord(live)) return live;
  return mapKeys(node, {}, live, (child, _, value) => {
    if (!child) return keepsUnknown ? value : undefined;
    return isSecret(child) ? undefined : strip(child, value, keepsUnknown);
  });
}

/**
 * The part of a live value that the program manages, which is what a refresh stores. It equals `wanted` unless there is
 * drift. The server never returns a secret, so those are taken from `wanted`.
 */
export function managedPart(declared: SchemaNode, wanted: unknown, live: unknown): unknown {
  const node = sharedNode(declared, wanted, live);
  if (!node) return isEqual(declared, wanted, live) ? wanted : knownPart(declared, live);
  if ("entry" in node && isSecret(node.entry)) return wanted;
  if (Array.isArray(wanted) && Array.isArray(live)) {
    const entry = entryOf(node);
    const known = live.filter((each) => !isUnknownType(entry, each));
    const partners = pairEntries(node, wanted, known);
    return known.map((each, index) => managedPart(entry, wanted[partners.get(index) ?? -1], each));
  }
  return mapKeys(node, wanted as Props, live as Props, (child, given, value) => {
    if (!child || isSecret(child)) return given;
    const own = given === undefined ? child.default : given;
    if (own === undefined) return managesAllKeys(node) ? knownPart(child, value) : undefined;
    // Servers leave out an empty list.
    if ((value ?? child.default) === undefined && Array.isArray(own) && own.length === 0) return [];
    if (value !== undefined || child.default === undefined) return managedPart(child, own, value);
    return node.marks.closed ? null : managedPart(child, own, child.default);
  });
}

/**
 * What to send to an API that replaces a whole document: the declared values, laid over the live ones. Keys that the
 * program does not manage survive, and so do keys and types of entries that the schema does not know.
 */
export function overlay<Value>(schema: z.core.$ZodType, declared: Value, live: unknown): Value {
  const node = treeOf(schema);
  return (declared === undefined ? strip(node, live, true) : layOver(node, declared, live)) as Value;
}

function layOver(declared: SchemaNode, wanted: unknown, live: unknown): unknown {
  const node = sharedNode(declared, wanted, live);
  if (!node) return wanted;
  if (Array.isArray(wanted) && Array.isArray(live)) {
    const entry = entryOf(node);
    const known = live.filter((each) => !isUnknownType(entry, each));
    const partners = new Map([...pairEntries(node, wanted, known)].map(([at, index]) => [index, known[at] as unknown]));
    const written = wanted.map((each, index) => layOver(entry, each, partners.get(index)));
    return [...written, ...(live as unknown[]).filter((each) => isUnknownType(entry, each))];
  }
  return mapKeys(node, wanted as Props, live as Props, (child, given, value) => {
    if (!child) return value;
    const own = given === undefined ? child.default : given;
    if (own !== undefined) return layOver(child, own, value);
    return managesAllKeys(node) || isSecret(child) ? undefined : strip(child, value, true);
  });
}

/** The node of two values that can be compared part by part: both lists, or both objects of one option of a union. */
export function sharedNode(declared: SchemaNode, a: unknown, b: unknown): SchemaNode | undefined {
  const [node, other] = [nodeFor(declared, a), nodeFor(declared, b)];
  if (node.marks.canonical) return undefined;
  if (node.type === "list") return Array.isArray(a) && Array.isArray(b) ? node : undefined;
  if (!hasKeys(node) || !isRecord(a) || !isRecord(b)) return undefined;
  return node.type === "record" || (other.type === "object" && "keys" in node && other.keys === node.keys)
    ? node
    : undefined;
}

function hasKeys({ type }: SchemaNode): boolean {
  return type === "object" || type === "record";
}

function managesAllKeys({ type, marks }: SchemaNode): boolean {
  return type === "record" || marks.closed === true;
}

/** A list, a record or a union of secrets is one secret. */
function isSecret(node: SchemaNode): boolean {
  return node.marks.secret === true || (node.type !== "object" && childrenOf(node).some(isSecret));
}

/** An object that is none of a union's options, such as a type of bypass actor that is newer than this package. */
function isUnknownType(declared: SchemaNode, value: unknown): boolean {
  if (declared.type !== "union" || !isRecord(value)) return false;
  const node = nodeFor(declared, value);
  if (node.type !== "object") return node.type === "union";
  return [...node.keys].some(([key, child]) => !child.optional && !isSecret(child) && value[key] === undefined);
}

/** Builds an object from the keys of both sides. `child` is absent for an unknown key, and `undefined` drops a key. */
function mapKeys(
  node: SchemaNode,
  wanted: Props,
  live: Props,
  map: (child: SchemaNode | undefined, wanted: unknown, live: unknown) => unknown,
): Props {
  const liveById = new Map(Object.entries(live).map(([key, value]) => [keyId(node, key), value]));
  const declaredIds = new Set(Object.keys(wanted).map((key) => keyId(node, key)));
  const keys = [...Object.keys(wanted), ...Object.keys(live).filter((key) => !declaredIds.has(keyId(node, key)))];
  const entries = keys.map((key): [string, unknown] => [
    key,
    map(childAt(node, key), ownValue(wanted, key), liveById.get(keyId(node, key))),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** For each position in `live`, the position of the declared entry that it stands for. */
function pairEntries(list: SchemaNode, wanted: unknown[], live: unknown[]): Map<number, number> {
  const { keyedBy, unordered } = list.marks;
  if (keyedBy === undefined && !unordered) return new Map(live.map((_, index) => [index, index]));
  const entry = entryOf(list);
  const idOf = (value: unknown): string => (keyedBy ? keyedEntry(list, value)[0] : canonicalText(entry, value));
  const waiting = new Map(wanted.map((value, index) => [idOf(value), index]));
  const partners = new Map<number, number>();
  for (const [at, value] of live.entries()) {
    const id = idOf(value);
    const index = waiting.get(id);
    if (index !== undefined) partners.set(at, index);
    waiting.delete(id);
  }
  if (keyedBy !== undefined) return partners;

  // An entry that leaves keys out fits several live ones, so it gives way to an entry that fits no other.
  const place = (index: number, tried: Set<number>): boolean =>
    live.some((value, at) => {
      if (tried.has(at) || !isEqual(entry, wanted[index], managedPart(entry, wanted[index], value))) return false;
      tried.add(at);
      const rival = partners.get(at);
      if (rival !== undefined && !place(rival, tried)) return false;
      partners.set(at, index);
      return true;
    });
  for (const index of waiting.values()) if (typeof wanted[index] === "object") place(index, new Set());
  return partners;
}

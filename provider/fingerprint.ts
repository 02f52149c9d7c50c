import type { Marks, Props } from "./fields";
import { childAt, isRecord, nodeFor, type SchemaNode } from "./schema";

/** The engine's placeholder for a value that is not known until another resource exists. */
export const UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

export function hasUnknown(value: unknown): boolean {
  return value === UNKNOWN || (typeof value === "object" && value !== null && Object.values(value).some(hasUnknown));
}

/** A node for a value whose shape no schema describes. */
export function untyped(marks: Marks = {}): SchemaNode {
  return { type: "any", marks, optional: true };
}

export function isEqual(node: SchemaNode, a: unknown, b: unknown): boolean {
  if (hasUnknown(a) || hasUnknown(b)) return false;
  return a === b || canonicalText(node, a) === canonicalText(node, b);
}

/** A string that is the same for all equivalent values. Saved prune lists hold digests of it, so keep its format. */
export function canonicalText(declared: SchemaNode, given: unknown): string {
  if (given === undefined || given === null) return "";
  const { canonical } = nodeFor(declared, given).marks;
  const value = canonical ? canonical(given as never) : given;
  const node = nodeFor(declared, value);
  if (Array.isArray(value)) {
    const entry = entryOf(node);
    const texts = value.map((each) => canonicalText(entry, each) || "null");
    return `[${(isSet(node) ? [...new Set(texts)].sort() : texts).join()}]`;
  }
  if (isRecord(value)) {
    const members = [...membersOf(node, value)].sort(([a], [b]) => (a < b ? -1 : 1));
    const texts = members.map(
      ([id, { node, value }]) => `${JSON.stringify(id)}:${canonicalText(node, value) || "null"}`,
    );
    return `{${texts.join()}}`;
  }
  const text = JSON.stringify(value ?? null);
  return node.marks.caseless ? text.toLowerCase() : text;
}

export function isSet({ marks }: SchemaNode): boolean {
  return marks.unordered === true || marks.keyedBy !== undefined;
}

/** The node of a list's entries. `caseless` on a list is about them. */
export function entryOf(node: SchemaNode): SchemaNode {
  const entry = node.type === "list" ? node.entry : untyped();
  return node.marks.caseless ? { ...entry, marks: { ...entry.marks, caseless: true } } : entry;
}

/** A key of an object or a record, or an entry of a keyed list. */
export interface Member {
  /** Its name in a path, as it is written. */
  key: string;
  node: SchemaNode;
  value: unknown;
}

/** The form in which the keys of an object or a record are compared. */
export function keyId(node: SchemaNode, key: string): string {
  return node.marks.caseless && node.type !== "object" ? key.toLowerCase() : key;
}

/** The keys that count in a comparison, by `keyId`: the known ones that are not off, with defaults filled in. */
export function membersOf(parent: SchemaNode, object: Props): Map<string, Member> {
  const members = new Map<string, Member>();
  const isTyped = parent.type === "object" || parent.type === "record";
  for (const key of new Set([...Object.keys(object), ...(parent.type === "object" ? parent.keys.keys() : [])])) {
    const node = isTyped ? childAt(parent, key) : untyped({ caseless: parent.marks.caseless });
    if (!node) continue;
    const given = ownValue(object, key);
    const value = given === undefined ? node.default : given;
    if (!isOff(parent, node, value)) members.set(keyId(parent, key), { key, node, value });
  }
  return members;
}

/** Whether a key with this value means the same as no key. */
function isOff(parent: SchemaNode, node: SchemaNode, value: unknown): boolean {
  if (value === undefined) return true;
  if (value === null) return node.type !== "any";
  if (parent.type === "record") return node.type === "list" && Array.isArray(value) && value.length === 0;
  return value === false && parent.marks.closed === true;
}

/** A record's keys are the user's, and may be `constructor`. */
export function ownValue(object: Props, key: string): unknown {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

/** An entry of a keyed list, with the canonical text of its key. */
export function keyedEntry(list: SchemaNode, value: unknown): [id: string, member: Member] {
  const { keyedBy = "" } = list.marks;
  const node = entryOf(list);
  const key = isRecord(value) ? value[keyedBy] : undefined;
  const id = canonicalText(childAt(nodeFor(node, value), keyedBy) ?? untyped(), key);
  return [id, { key: typeof key === "string" ? key : id, node, value }];
}

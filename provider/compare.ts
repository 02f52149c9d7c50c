import type { Marks, Props } from "./fields";
import type { Field, Kind } from "./kind";

/** One text for all spellings of a value. */
export function fingerprint(marks: Marks, value: unknown): string {
  if (value === undefined || value === null) return "";
  const plain = marks.canonical ? marks.canonical(value as never) : value;
  const text = (item: unknown): string => (marks.caseless ? stableJson(item).toLowerCase() : stableJson(item));
  return marks.unordered && Array.isArray(plain) ? `[${[...new Set(plain.map(text))].sort().join()}]` : text(plain);
}

function stableJson(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) =>
    isRecord(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
  );
}

export function isRecord(value: unknown): value is Props {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The engine's stand-in for a value that is not known until another resource exists. */
export const UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

export function hasUnknown(value: unknown): boolean {
  return value === UNKNOWN || (typeof value === "object" && value !== null && Object.values(value).some(hasUnknown));
}

export function same(marks: Marks, a: unknown, b: unknown): boolean {
  if (hasUnknown(a) || hasUnknown(b)) return false;
  return a === b || fingerprint(marks, a) === fingerprint(marks, b);
}

export function differing(fields: Field[], a: Props, b: Props): string[] {
  return fields.filter((field) => !same(field, a[field.name], b[field.name])).map((field) => field.name);
}

/** The fields that make up the object on the server. */
export function remoteFields(kind: Kind): Field[] {
  return kind.fields.filter((field) => !field.local);
}

export function identityFields(kind: Kind): Field[] {
  return kind.fields.filter((field) => field.identity);
}

/** The inputs that say which object a resource stands for. */
export function identityInputs(kind: Kind): string[] {
  return ["org", "repository", "connection", ...identityFields(kind).map((field) => field.name)];
}

/** The declared fields that the server tells and that it has otherwise. */
export function mismatched(kind: Kind, inputs: Props, live: Props): string[] {
  const comparable = remoteFields(kind).filter(
    ({ name, identity }) => identity !== "fixed" && inputs[name] !== undefined && live[name] !== undefined,
  );
  return differing(comparable, inputs, live);
}

import type { z } from "zod";
import { LOCATION_INPUTS, type Marks, type Props } from "./fields";
import { canonicalText, isEqual, untyped } from "./fingerprint";
import type { Field, Kind } from "./kind";
import { managedPart } from "./live-values";
import { copyPaths, pathsInside } from "./paths";
import { treeOf, type SchemaNode } from "./schema";

export { hasUnknown, UNKNOWN } from "./fingerprint";
export { isRecord } from "./schema";

/** An input, or bare marks for a value that has no schema. */
export type Comparable = Marks & { schema?: z.core.$ZodType };

export function nodeOf(field: Comparable): SchemaNode {
  return field.schema ? treeOf(field.schema) : untyped(field);
}

/** A canonical string, for equality checks. */
export function fingerprint(field: Comparable, value: unknown): string {
  return canonicalText(nodeOf(field), value);
}

/** Whether two values of one sort, both declared or both live, are equivalent. An unknown value equals nothing. */
export function same(field: Comparable, a: unknown, b: unknown): boolean {
  return isEqual(nodeOf(field), a, b);
}

/** The part of a live value that the program manages. A value that is missing at an `unchecked` path is as declared. */
export function managedValue(
  field: Comparable & { name: string },
  declared: unknown,
  live: unknown,
  unchecked: Record<string, string> = {},
): unknown {
  const node = nodeOf(field);
  const hidden = pathsInside(field.name, Object.keys(unchecked));
  const completed = copyPaths(node, live, declared, hidden, (seen, assumed) => seen ?? assumed);
  return managedPart(node, declared, completed);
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

/** The inputs that identify the object of a resource. */
export function identityInputs(kind: Kind): string[] {
  return [...LOCATION_INPUTS, ...identityFields(kind).map((field) => field.name)];
}

/** The declared fields that the server returns with another value. */
export function mismatched(kind: Kind, inputs: Props, live: Props, unchecked?: Record<string, string>): string[] {
  return remoteFields(kind)
    .filter(({ name, identity }) => identity !== "fixed" && inputs[name] !== undefined && live[name] !== undefined)
    .filter((field) => {
      const declared = inputs[field.name];
      return !same(field, declared, managedValue(field, declared, live[field.name], unchecked));
    })
    .map(({ name }) => name);
}

// Everything that follows from the mark `refersTo`, at any depth of the inputs.
import { hasUnknown } from "./compare";
import type { Marks, Props } from "./fields";
import type { Field, Kind } from "./kind";
import { canonicalName, repositories, type Ref, type Referent } from "./referent";
import { entriesOf, isRecord, markedValues, marksIn, type Path } from "./schema";

export interface Reference {
  /** Starts with the name of the input. */
  path: Path;
  referent: Referent;
  ref: Ref;
  /** Set where the reference is the last key of `path`, and not the value there. */
  isKey?: boolean;
}

const refers = ({ refersTo, keysReferTo }: Marks): boolean => refersTo !== undefined || keysReferTo !== undefined;

const referring = new WeakMap<Kind, Field[]>();

export function referringFields(kind: Kind): Field[] {
  const fields = referring.get(kind) ?? kind.fields.filter((field) => marksIn(field).some(refers));
  referring.set(kind, fields);
  return fields;
}

/** Without values that are not known yet. */
export function referencesIn(kind: Kind, inputs: Props): Reference[] {
  return markedValues(referringFields(kind), inputs, refers).flatMap(({ path, marks, value }) => {
    const { refersTo, keysReferTo: referent } = marks;
    const keys = referent && isRecord(value) ? Object.keys(value) : [];
    return [
      ...keys.flatMap((ref) => (referent ? { path: [...path, ref], referent, ref, isKey: true } : [])),
      ...(refersTo ? leavesOf(refersTo, value, path) : []),
    ];
  });
}

function leavesOf(referent: Referent, value: unknown, path: Path): Reference[] {
  if (typeof value === "string" || typeof value === "number") {
    return hasUnknown(value) ? [] : [{ path, referent, ref: value }];
  }
  return entriesOf(value).flatMap(([step, inner]) => leavesOf(referent, inner, [...path, step]));
}

/** A copy of the inputs with other names or ids in the place of these references, none of which is a key. */
export function withRefs<Inputs extends Props>(
  inputs: Inputs,
  refs: (readonly [Reference, Ref | undefined])[],
): Inputs {
  const copy = structuredClone(inputs);
  for (const [{ path, ref }, next] of refs) holderOf(copy, path)[path.at(-1) ?? ""] = next ?? ref;
  return copy;
}

/** The object or list that holds the value at the path. */
export function holderOf(inputs: Props, path: Path): Props {
  return path.slice(0, -1).reduce<Props>((held, step) => held[step] as Props, inputs);
}

export function inputOf({ path }: Reference): string {
  return String(path[0]);
}

/** The inputs that name what the object belongs to, such as its team. Its identity holds their ids, not their names. */
export function parentFields(kind: Kind): Field[] {
  return kind.fields.filter(({ identity, refersTo }) => identity === "fixed" && refersTo?.namesake !== undefined);
}

/** A name in the form in which it is compared with that of an object of `org`. */
export function comparableName(referent: Referent, name: string, org: string | undefined): string {
  const prefix = `${org?.toLowerCase() ?? ""}/`;
  const isQualified = referent === repositories && name.toLowerCase().startsWith(prefix);
  return canonicalName(referent, isQualified ? name.slice(prefix.length) : name);
}

/** The input by which others refer to an object of this kind: its first identity field. */
export function nameField(kind: Kind): string | undefined {
  return kind.fields.find(({ identity }) => identity)?.name;
}

export function ownName(kind: Kind, inputs: Props): string | undefined {
  const name = inputs[nameField(kind) ?? ""];
  return typeof name === "string" && !hasUnknown(name) ? name : undefined;
}

/** Each kind after those that it can refer to. */
export function inDependencyOrder(kinds: readonly Kind[]): Kind[] {
  const ordered = new Set<Kind>();
  const visited = new Set<Kind>();
  const visit = (kind: Kind): void => {
    if (visited.has(kind)) return;
    visited.add(kind);
    const needed = referringFields(kind)
      .flatMap(marksIn)
      .flatMap(({ refersTo, keysReferTo }) => [refersTo?.kind, keysReferTo?.kind]);
    for (const other of kinds) if (needed.includes(other.name)) visit(other);
    ordered.add(kind);
  };
  kinds.forEach(visit);
  return [...ordered];
}

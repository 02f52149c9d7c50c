import { canonicalText, entryOf, keyedEntry, keyId, untyped } from "./fingerprint";
import { childAt, entriesOf, isRecord, nodeFor, type Path, type SchemaNode } from "./schema";

const ANY = "*";
const STEP = /(?:^|\.)([^.[\]]+)|\.?\[(?:(\d+)|(\*)|"((?:[^"\\]|\\.)*)")\]/gy;

/** Reads Pulumi's syntax for property paths: `a.b`, `a[0]`, `a["b.c"]`, `a[*].b`. Anything else gives no steps. */
export function parsePath(text: string): Path {
  const matches = [...text.matchAll(STEP)];
  if (matches.map(([whole]) => whole).join("") !== text) return [];
  return matches.map(([, name, index, any, quoted = ""]) =>
    index === undefined ? (name ?? any ?? quoted.replace(/\\(.)/g, "$1")) : Number(index),
  );
}

export function formatPath(path: Path): string {
  const steps = path.map((step, index) => {
    if (typeof step === "number") return `[${step}]`;
    if (!/^[A-Za-z_][\w-]*$/.test(step)) return `["${step.replace(/["\\]/g, "\\$&")}"]`;
    return index === 0 ? step : `.${step}`;
  });
  return steps.join("");
}

/** The input that a path starts with. */
export function inputOf(path: string): string {
  return String(parsePath(path)[0] ?? path);
}

/** Whether `pattern` names the value at `path`, or one that contains it. */
export function covers(pattern: string, path: string): boolean {
  const [outer, inner] = [parsePath(pattern), parsePath(path)];
  return outer.length > 0 && outer.length <= inner.length && outer.every((step, i) => [ANY, inner[i]].includes(step));
}

/** The patterns that lead inside an input, without their first step. */
export function pathsInside(input: string, patterns: string[]): Path[] {
  return patterns
    .map(parsePath)
    .filter(([first, ...rest]) => rest.length > 0 && (first === input || first === ANY))
    .map((path) => path.slice(1));
}

/** Chooses between the two values at the end of a path. `undefined` removes the key or the entry. */
type Choose = (own: unknown, other: unknown) => unknown;

/** `target` with the values that `source` has at the paths. Where either lacks a path's parent, nothing changes. */
export function copyPaths(
  node: SchemaNode,
  target: unknown,
  source: unknown,
  paths: Path[],
  choose: Choose = (_, other) => other,
): unknown {
  return paths.reduce((result, path) => copyPath(node, result, source, path, choose), target);
}

function copyPath(declared: SchemaNode, target: unknown, source: unknown, path: Path, choose: Choose): unknown {
  const [step, ...rest] = path;
  if (step === undefined) return choose(target, source);
  const node = nodeFor(declared, target);
  const isList = Array.isArray(target) && Array.isArray(source);
  if (!isList && !(isRecord(target) && isRecord(source))) return target;

  const [own, other] = [slotsOf(node, target, step, rest), slotsOf(node, source, step, rest)];
  for (const [id, slot] of new Map([...other, ...own])) {
    if (!slot.isNamed) continue;
    const inner = isList ? entryOf(node) : (childAt(node, slot.key) ?? untyped());
    own.set(id, { ...slot, value: copyPath(inner, own.get(id)?.value, other.get(id)?.value, rest, choose) });
  }
  const kept = [...own.values()].filter(({ value }) => value !== undefined);
  return isList ? kept.map(({ value }) => value) : Object.fromEntries(kept.map(({ key, value }) => [key, value]));
}

interface Slot {
  key: string | number;
  value: unknown;
  /** Whether the step of the path means this one. */
  isNamed: boolean;
}

/** What a list or an object holds, under ids that pair it with what the other side holds. */
function slotsOf(node: SchemaNode, container: object, step: string | number, rest: Path): Map<string, Slot> {
  const slots = new Map<string, Slot>();
  for (const [key, value] of entriesOf(container)) {
    const [name, isNamed] =
      typeof key === "number"
        ? entryId(node, key, value, step, rest)
        : [keyId(node, key), keyId(node, key) === keyId(node, String(step))];
    let id = name;
    // A live list may hold an entry twice.
    while (slots.has(id)) id += "+";
    slots.set(id, { key, value, isNamed: isNamed || step === ANY });
  }
  return slots;
}

/** An entry is known by its key; in a set, by all that the path does not name; otherwise by its position. */
function entryId(
  list: SchemaNode,
  index: number,
  value: unknown,
  step: string | number,
  rest: Path,
): [id: string, isNamed: boolean] {
  const { keyedBy, unordered } = list.marks;
  const entry = entryOf(list);
  if (keyedBy !== undefined && typeof step === "string") {
    const [id, { key }] = keyedEntry(list, value);
    return [id, step === key || canonicalText(childAt(nodeFor(entry, value), keyedBy) ?? untyped(), step) === id];
  }
  if (!unordered || step !== ANY || rest.length === 0) return [String(index), step === index];
  const remainder = copyPath(entry, value, value, rest, () => undefined);
  return [canonicalText(entry, remainder), true];
}

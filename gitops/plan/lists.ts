import { hasUnknown, nodeOf, remoteFields } from "../../provider/compare";
import { canonicalText, entryOf } from "../../provider/fingerprint";
import type { Marks, Props } from "../../provider/fields";
import type { Field, Kind } from "../../provider/kind";
import { inputsOf } from "../../provider/state";
import type { ResourceHandle } from "../../provider/handle";
import type { Ref } from "../../provider/referent";
import { comparePositions, entriesIn } from "../report/lists";
import type { Positions } from "../report/model";
import type { Names } from "./names";

export function listFields(kind: Kind): Field[] {
  return remoteFields(kind).filter(({ unordered }) => unordered);
}

/** If the API wraps a set in an object, the canonical form gives its entries. */
export function entriesOf(field: Marks, value: unknown): unknown[] {
  if (value === undefined || value === null || Array.isArray(value)) return entriesIn(value);
  return hasUnknown(value) ? [] : entriesIn(field.canonical?.(value as never));
}

export function positionsIn(field: Marks & { name: string }, before: unknown, after: unknown, names: Names): Positions {
  const keyOf = (entry: unknown): string =>
    canonicalText(entryOf(nodeOf(field)), names[field.name]?.get(entry as Ref) ?? entry);
  return comparePositions(entriesOf(field, before), entriesOf(field, after), keyOf);
}

/** The fields that the kind's constraints forbid with these values, such as grants under the visibility `all`. */
export function inapplicable(kind: Kind, values: Props): string[] {
  const isOptional = (name: string): boolean =>
    kind.fields.some((field) => field.name === name && field.schema.safeParse(undefined).success);
  const found: string[] = [];
  // A constraint names one field at a time.
  for (;;) {
    const rest = Object.entries(values).filter(([name, value]) => value !== null && !found.includes(name));
    const given = inputsOf(kind, Object.fromEntries(rest));
    const next = (kind.constraints ?? [])
      .flatMap((constraint) => constraint(given) || [])
      .find(({ field }) => given[field] !== undefined && isOptional(field) && !found.includes(field));
    if (!next) return found;
    found.push(next.field);
  }
}

/** The lists that the server has now and that apply no longer once `after` is written, with their entries. */
export async function lapsingLists(handle: ResourceHandle, before: Props, after: Props): Promise<Props> {
  const { kind } = handle;
  const dropped = listFields(kind)
    .map(({ name }) => name)
    .filter((name) => after[name] === undefined);
  // An empty list makes a kind read the live one.
  const probe = { ...before, ...Object.fromEntries(dropped.map((name) => [name, before[name] ?? []])) };
  const known = Object.fromEntries(Object.entries(after).filter(([, value]) => !hasUnknown(value)));
  const [now, later] = [inapplicable(kind, probe), inapplicable(kind, { ...probe, ...known })];
  const lapsing = dropped.filter((name) => later.includes(name) && !now.includes(name));
  const unread = lapsing.filter((name) => before[name] === undefined || before[name] === null);
  let live: Props = {};
  if (unread.length > 0) {
    const context = await handle.open();
    context.look = "listed";
    const asked = Object.entries(probe).filter(([name]) => !now.includes(name));
    live = (await kind.find(Object.fromEntries(asked), context))?.values ?? {};
  }
  const lists = lapsing.map((name): [string, unknown[]] => [name, entriesIn(before[name] ?? live[name])]);
  return Object.fromEntries(lists.filter(([, entries]) => entries.length > 0));
}

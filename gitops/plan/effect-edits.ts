// The edits of a set as people would tell them, also where the forecast could not work them out.
import { isDeepStrictEqual } from "node:util";
import type { Entry } from "../../provider/builders/set";
import type { EntryEdits } from "../../provider/builders/set/definition";
import { referentOf } from "../../provider/builders/set/model";
import { hasUnknown } from "../../provider/compare";
import type { Context } from "../../provider/context";
import type { Props } from "../../provider/fields";
import type { Kind } from "../../provider/kind";
import type { Prospect } from "../../provider/lifecycle/forecast";
import { canonicalName, type Referent } from "../../provider/referent";
import { UNKNOWN_TEXT } from "../report/masking";

export type Edits = EntryEdits["edits"];

/** The name that the run gives to an object, if it renames that. */
type Renames = (referent: Referent, name: string) => string | undefined;

/** If the set cannot be read, as when its repository does not exist yet, the edits come from the declared lists alone. */
export function editsOf(
  kind: Kind,
  prospect: Prospect = {},
  sides: [before: Props, after: Props],
  renames?: Renames,
): Edits {
  const { set } = kind;
  if (!set) return [];
  const [old = [], next = []] = sides.map((inputs) => set.entriesIn(inputs));
  const declared = [
    ...old.map((before) => ({ before })),
    ...next.flatMap((after) => (hasUnknown(after.name) ? [] : { after })),
  ];
  const known = prospect.entries?.edits ?? (prospect.doubt ? declared : []);
  const unknown = next.flatMap((entry) => (hasUnknown(entry.name) ? { after: { ...entry, name: UNKNOWN_TEXT } } : []));
  return [...paired(kind, known, renames), ...unknown];
}

/** A removal and an addition of one team or user are a change, or nothing at all. So is a rename of a team or a role. */
export function paired({ fields }: Kind, edits: Edits, renames?: Renames): Edits {
  const renamed = (referent: Referent | undefined, name: unknown): string | undefined =>
    referent && typeof name === "string" ? renames?.(referent, name) : undefined;
  const keyOf = ({ input, name }: Entry): string => {
    const referent = referentOf(fields, input);
    return referent ? `${referent.noun} ${canonicalName(referent, String(name))}` : `${input} ${name}`;
  };
  const byKey = new Map<string, Edits[number]>();
  for (const { before: old, after } of edits) {
    const before = old && {
      ...old,
      name: renamed(referentOf(fields, old.input), old.name) ?? old.name,
      value: renamed(fields.find(({ name }) => name === old.input)?.keysReferTo, old.value) ?? old.value,
    };
    const entry = after ?? before;
    if (!entry) continue;
    const other = byKey.get(keyOf(entry));
    byKey.set(keyOf(entry), { before: before ?? other?.before, after: after ?? other?.after });
  }
  return [...byKey.values()].filter(
    ({ before, after }) => before?.input !== after?.input || !isDeepStrictEqual(before?.value, after?.value),
  );
}

/** A reviewer cannot judge an id, so each team or user that is given by one gets its name. */
export function withNamesForIds({ fields }: Kind, edits: Edits, context: Context): Promise<Edits> {
  const named = async <Side extends Entry>(entry: Side | undefined): Promise<Side | undefined> => {
    const referent = entry && typeof entry.name === "number" && referentOf(fields, entry.input);
    return referent ? { ...entry, name: (await context.refs(referent).find(entry.name))?.name ?? entry.name } : entry;
  };
  return Promise.all(
    edits.map(async ({ before, after }) => ({ before: await named(before), after: await named(after) })),
  );
}

import { isDeepStrictEqual } from "node:util";
import type { Context } from "../../../provider/context";
import type { Props } from "../../../provider/fields";
import type { Kind } from "../../../provider/kind";
import { inputOf } from "../../../provider/paths";
import type { EventTest, Trail } from "../../../provider/trail";
import { groupBy, type FieldChange } from "../../report/model";

/** One thing that a finding says has happened, and the events that could have done it. */
export interface Question {
  /** A path. Absent for the object as a whole. */
  field?: string;
  /** Of a set. */
  entry?: string;
  actions: string[];
  fits: EventTest;
}

export interface Sides {
  declared: Props;
  live: Props;
}

export function wholeQuestion(actions: string[] = []): Question {
  return { actions, fits: () => true };
}

export function fieldQuestions(trail: Trail, changes: FieldChange[], { live }: Sides): Question[] {
  const { fields = {}, created = [] } = trail;
  const paths = changes.flatMap(({ field, paths: inside }) => inside?.map(({ path }) => path) ?? field);
  return paths.map((path) => {
    const input = inputOf(path);
    const edits = fields[path] ?? fields[`${input}.*`];
    return {
      field: path,
      // An object that is known by its name can have been deleted and made again.
      actions: edits ? [...edits, ...created] : [],
      fits: (event) => created.includes(event.action) || (trail.fits?.(event, path, live[input]) ?? true),
    };
  });
}

/** One question for each entry that was added, changed or removed. */
export async function entryQuestions(kind: Kind, trail: Trail, sides: Sides, context: Context): Promise<Question[]> {
  const entries = (["declared", "live"] as const).flatMap((side) =>
    (kind.set?.entriesIn(sides[side]) ?? []).map((entry) => ({ ...entry, side })),
  );
  const pairs = [...groupBy(entries, ({ input }) => trail.entries?.[input])].flatMap(([of, alike]) =>
    [...groupBy(alike, ({ name }) => String(name).toLowerCase()).values()].map((pair) => ({ of, pair })),
  );
  const questions = pairs.map(async ({ of, pair }): Promise<Question[]> => {
    const [before, after] = ["declared", "live"].map((side) => pair.find((entry) => entry.side === side));
    const entry = after ?? before;
    const isSame = before?.input === after?.input && isDeepStrictEqual(before?.value, after?.value);
    if (!of || !entry || isSame) return [];
    const actions = after ? [...of.added, ...of.changed] : of.removed;
    return [{ field: entry.input, entry: String(entry.name), actions, fits: await of.about(entry.name, context) }];
  });
  return (await Promise.all(questions)).flat();
}

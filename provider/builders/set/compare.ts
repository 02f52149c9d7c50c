import { isDeepStrictEqual } from "node:util";
import type { Context } from "../../context";
import type { Props } from "../../fields";
import type { Observed } from "../../kind";
import type { EntryEdits, LiveEntry, Need, PartialList } from "./definition";
import type { Entry } from "./layouts";
import { addedEarlier, hasNotes } from "./memory";
import type { SetModel } from "./model";

/** The entries that the set itself has, by key. */
export interface LiveSet extends Omit<PartialList<LiveEntry>, "entries"> {
  entries: Map<string, LiveEntry>;
  lapsed: Map<string, LiveEntry>;
}

/** An entry of the program, and how the server has it. */
export interface Wanted {
  entry: Entry;
  /** Absent for a reference to something that cannot be found. */
  key?: string;
  /** Under its name, or else under a former one. */
  live?: LiveEntry;
  /** As the program listed it before. */
  previous?: Entry;
  isSettled: boolean;
}

/** The program's entries beside the server's. */
export interface Comparison {
  live: LiveSet;
  wanted: Wanted[];
  /** Entries that have left the list. */
  leaving: LiveEntry[];
  /** Entries that have left the list, and may exist where the credential cannot see them. */
  leavingUnseen: Entry[];
  /** Entries that were never listed, and that `exclusive` removes. */
  surplus: LiveEntry[];
  unmanaged: LiveEntry[];
  /** Entries that would be removed if the kind did not protect them. */
  kept: { live: LiveEntry; reason: string }[];
}

const EVERYTHING: Need = () => "all";

/** For a step that leaves unmanaged entries alone. Whether a change is safe can depend on the entries of any input. */
export function neededFor(inputs: Props, context: Context): Need {
  return (input) => {
    if (hasNotes(context) || (inputs.exclusive === true && inputs[input] !== undefined)) return "all";
    const isListed = (inputs[input] ?? context.asDeclared?.[input]) !== undefined;
    return isListed || inputs.exclusive === true || context.mayWrite ? "listed" : "none";
  };
}

export async function readSet(model: SetModel, inputs: Props, context: Context, need = EVERYTHING): Promise<LiveSet> {
  const listed = await model.behaviour.list(context, inputs, need);
  const { entries, ...rest } = Array.isArray(listed) ? { entries: listed } : listed;
  for (const entry of entries) model.learn(entry, context);
  const byKey = (isLapsed: boolean): Map<string, LiveEntry> =>
    new Map(
      entries
        .filter(({ inherited, invitation }) => !inherited && (invitation === "lapsed") === isLapsed)
        .map((entry) => [model.keyOf(entry), entry]),
    );
  return { ...rest, entries: byKey(false), lapsed: byKey(true) };
}

export async function compareSet(model: SetModel, inputs: Props, context: Context, need?: Need): Promise<Comparison> {
  const resolved = (props: Props): Promise<{ entry: Entry; key?: string }[]> =>
    Promise.all(model.entriesIn(props).map(async (entry) => ({ entry, key: await model.resolve(entry, context) })));
  const live = await readSet(model, inputs, context, need);
  const declared = await resolved(inputs);
  const isUnchanged = isDeepStrictEqual(inputs, context.asDeclared);
  const previous = isUnchanged ? declared : await resolved(context.asDeclared ?? {});
  const listed = new Set([
    ...previous.map(({ entry, key }) => key ?? model.keyOf(entry)),
    ...addedEarlier(live, context),
  ]);
  const earlier = new Map(previous.map(({ entry, key }) => [key ?? model.keyOf(entry), entry]));
  const isHidden = async (entry: Entry): Promise<boolean> =>
    live.hidden !== undefined && ((await live.mayHide?.(entry)) ?? true);

  const wanted = await Promise.all(
    declared.map(async ({ entry, key }): Promise<Wanted> => {
      const keys = [key ?? [], (entry.formerNames ?? []).map((name) => model.keyOf({ ...entry, name }))].flat();
      const found = keys.map((each) => live.entries.get(each)).find(Boolean);
      // An entry that may be hidden is added when it is first listed, and trusted to be there from then on.
      const wasListed = listed.has(key ?? model.keyOf(entry));
      const before = earlier.get(key ?? model.keyOf(entry));
      // Likewise, a value that the server may hide is written when the program changes it.
      const isTrusted = found?.unsure === undefined || isDeepStrictEqual(entry.value, (before ?? found).value);
      // So is a move to another input, where the live entry would pass for both.
      const hidesMove = found && before && before.input !== entry.input && model.behaviour.satisfies?.(before, found);
      const isSettled = found
        ? isTrusted && !hidesMove && model.matches(entry, found)
        : wasListed && (await isHidden(entry));
      return { entry, key, live: found, previous: before, isSettled };
    }),
  );

  const taken = new Set(wanted.map((each) => each.live));
  const stillListed = new Set(declared.map(({ entry, key }) => key ?? model.keyOf(entry)));
  const result: Comparison = { live, wanted, leaving: [], leavingUnseen: [], surplus: [], unmanaged: [], kept: [] };
  const remaining = remainingEntries(wanted, live);
  for (const [key, entry] of live.entries) {
    if (taken.has(entry)) continue;
    // An input that is left out is not managed, also under `exclusive`.
    if (!listed.has(key) && !(inputs.exclusive === true && inputs[entry.input] !== undefined)) {
      result.unmanaged.push(entry);
      continue;
    }
    const reason = await model.behaviour.protects?.(entry, stepAmong(remaining, entry), context);
    if (!reason) remaining.delete(entry);
    if (!reason) result[listed.has(key) ? "leaving" : "surplus"].push(entry);
    else if (listed.has(key)) result.kept.push({ live: entry, reason });
  }
  for (const { entry, key } of previous) {
    const known = key ?? model.keyOf(entry);
    if (stillListed.has(known) || live.entries.has(known) || live.lapsed.has(known)) continue;
    if (await isHidden(entry)) result.leavingUnseen.push(entry);
  }
  return result;
}

/** What a step has to write, if it writes the inputs that `isDue` picks. */
export function dueIn(
  { wanted, leaving, surplus }: Comparison,
  isDue: (input: string) => boolean,
): { due: Wanted[]; removals: LiveEntry[] } {
  return {
    due: wanted.filter(({ entry, isSettled }) => !isSettled && isDue(entry.input)),
    removals: [...leaving, ...surplus.filter(({ input }) => isDue(input))],
  };
}

/** Those writes, for a plan. */
export function editsIn(model: SetModel, comparison: Comparison, isDue: (input: string) => boolean): EntryEdits {
  const { due, removals } = dueIn(comparison, isDue);
  const puts = due.map(({ entry, live }) => ({
    before: live && { ...model.asDeclared(entry, live), invitation: live.invitation },
    after: entry,
  }));
  return { size: comparison.live.entries.size, edits: [...puts, ...removals.map((before) => ({ before }))] };
}

/** The entries that exist now, as they are once changed. An addition may turn out to be only an invitation. */
export function remainingEntries(wanted: Wanted[], live: LiveSet): Set<Entry> {
  const changed = new Map(wanted.filter(({ isSettled }) => !isSettled).map((each) => [each.live, each.entry]));
  const present = [...live.entries.values()].filter(({ invitation }) => !invitation);
  return new Set(present.map((each) => changed.get(each) ?? each));
}

/** What `protects` is told. The other entries are listed only if it asks, as a set can have thousands. */
export function stepAmong(remaining: Set<Entry>, own: Entry, next?: Entry): { next?: Entry; others: Entry[] } {
  return {
    next,
    get others() {
      return [...remaining].filter((other) => other !== own);
    },
  };
}

/** The set in the terms of the inputs: what is listed as the server has it, and what the next `up` would remove. */
export function observedSet(model: SetModel, inputs: Props, comparison: Comparison, context: Context): Observed {
  const { wanted, leaving, surplus, live } = comparison;
  const given = model.inputs.filter((input) => inputs[input] !== undefined);
  const off = [...wanted.filter(({ isSettled }) => !isSettled).map(({ entry }) => entry), ...leaving, ...surplus];
  const drifted = given.filter((input) => off.some((entry) => entry.input === input));
  const actual = [
    ...wanted.flatMap(({ entry, live, isSettled }) => (isSettled ? entry : live ? model.asDeclared(entry, live) : [])),
    ...leaving,
    ...surplus,
  ];
  // The state keeps no earlier value of a secret, so entries that a refresh put there would pass for listed ones.
  const shown = model.isSecret(context) ? [] : drifted;
  const values: Props = Object.fromEntries(
    given.map((input) => [input, shown.includes(input) ? model.valueOf(input, actual) : inputs[input]]),
  );
  // Where the values show the difference, they alone decide, so that `ignoreChanges` can name one entry.
  const isTold = (input: string): boolean => !model.isAsDeclared(input, inputs[input], values[input]);
  return {
    values,
    drifted: drifted.filter((input) => !isTold(input)),
    unchecked: uncheckedIn(
      given,
      live,
      wanted.flatMap((each) => each.live ?? []),
    ),
    facts: comparison,
  };
}

export function uncheckedIn(inputs: string[], { hidden }: LiveSet, entries: LiveEntry[]): Observed["unchecked"] {
  const reasons = inputs.flatMap((input): [string, string][] => {
    const reason = hidden ?? entries.find((entry) => entry.input === input && entry.unsure)?.unsure;
    return reason === undefined ? [] : [[input, reason]];
  });
  return reasons.length > 0 ? Object.fromEntries(reasons) : undefined;
}

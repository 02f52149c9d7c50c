// An entry of a set is one thing, although it can move from one list to another.
import type { Entry } from "../../provider/builders/set";
import type { Props } from "../../provider/fields";
import type { Kind } from "../../provider/kind";
import { isRecord } from "../../provider/schema";
import type { Session } from "../../provider/session";
import { groupBy } from "../report/model";
import { handleOf } from "../report/subjects";
import type { StackResource } from "../stacks";

/**
 * The live values of the inputs that a listed entry has moved to, and that are not among the `drifted` ones. A refresh
 * shows such an entry only as gone, but taking it out of the files would remove it.
 */
export async function movedOut(session: Session, resource: StackResource, drifted: string[]): Promise<Props> {
  const { kind, state } = resource;
  const { set } = kind;
  const inputs = { ...state.inputs, ...state.records.declared };
  const unreported = set?.inputs.filter((input) => !drifted.includes(input)) ?? [];
  if (!set || unreported.length === 0) return {};
  const context = await handleOf(session, resource).reopen(state);
  const live = await kind.find(inputs, context);
  const edits = live ? set.editsIn({ live, changed: new Set(set.inputs), edited: new Set() }).edits : [];
  const moved = edits.flatMap(({ before, after }) => (before && after && before.input !== after.input ? before : []));
  // Once an input is given, `exclusive` removes all that it does not list.
  const others = moved.length > 0 && inputs.exclusive === true ? await set.unmanaged(inputs, context) : [];
  const used = unreported.filter((input) => moved.some((entry) => entry.input === input));
  const entries = [...set.entriesIn(inputs), ...moved, ...others];
  return Object.fromEntries(used.map((input) => [input, set.valueOf(input, entries)]));
}

/** Whether the files and an edit by hand have put one entry in different places. */
export function isMovedTwice({ set }: Kind, files: Props, deployed: Props, live: Props): boolean {
  const nameOf = ({ name }: Entry): string => String(name).toLowerCase();
  const placeOf = ({ input, value }: Entry): string => JSON.stringify([input, isRecord(value) || value]);
  const placesIn = (inputs: Props): ((name: string) => string) => {
    const entries = groupBy(set?.entriesIn(inputs) ?? [], nameOf);
    return (name) => (entries.get(name) ?? []).map(placeOf).sort().join();
  };
  const places = [files, deployed, live].map(placesIn);
  const names = [files, live].flatMap((inputs) => set?.entriesIn(inputs) ?? []).map(nameOf);
  return names.some((name) => new Set(places.map((placeIn) => placeIn(name))).size === places.length);
}

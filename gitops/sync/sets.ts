// An entry of a set is one thing, although it can move from one list to another.
import type { Entry } from "../../provider/builders/set";
import type { Props } from "../../provider/fields";
import type { Kind } from "../../provider/kind";
import { isRecord } from "../../provider/schema";
import { groupBy } from "../report/model";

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

import type { Item } from "../../provider/inventory";
import { Pins } from "../../provider/pins";
import { referencesIn } from "../../provider/references";
import type { Claim } from "../claims";
import { ItemIndex } from "../item-index";

export interface Needed {
  item: Item;
  /** The label of a resource that refers to it. */
  by: string;
}

/** The unmanaged objects that a resource refers to, such as the group of its runner. Deleting one would break that. */
export function neededBy(claims: Claim[], unmanaged: Item[]): Needed[] {
  const index = new ItemIndex(unmanaged);
  const referrers = new Map<Item | undefined, string>();
  for (const { resource, label } of claims) {
    const { inputs, records, location } = resource.state;
    const pins = new Pins({ stored: records.pins });
    const references = [inputs, records.declared ?? {}].flatMap((each) => referencesIn(resource.kind, each));
    for (const { referent, ref } of references) {
      // A name also holds on to the object that it meant, which may be called otherwise by now.
      const meanings = typeof ref === "string" ? [ref, pins.idOf(referent, ref) ?? ref] : [ref];
      for (const each of meanings) {
        referrers.set(index.find({ referent, ref: each }, location.org, records.repositoryId), label);
      }
    }
  }
  return unmanaged.flatMap((item) => {
    const by = referrers.get(item);
    return by === undefined ? [] : { item, by };
  });
}

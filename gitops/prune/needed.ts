import type { Item } from "../../provider/inventory";
import { Pins } from "../../provider/pins";
import { comparableName, ownName, referencesIn } from "../../provider/references";
import type { Referent } from "../../provider/referent";
import type { Claim } from "../claims";

export interface Needed {
  item: Item;
  /** The label of a resource that refers to it. */
  by: string;
}

/** The unmanaged objects that a resource refers to, such as the group of its runner. Deleting one would break that. */
export function neededBy(claims: Claim[], unmanaged: Item[]): Needed[] {
  const referents = new Map<string | undefined, Referent>();
  const referrers = new Map<string, string>();
  for (const { resource, label } of claims) {
    const { kind, state } = resource;
    const { inputs, records, location } = state;
    const pins = new Pins({ stored: records.pins });
    for (const { referent, ref } of [inputs, records.declared ?? {}].flatMap((each) => referencesIn(kind, each))) {
      const isId = typeof ref === "number";
      const keys = isId ? [ref] : [pins.idOf(referent, ref), comparableName(referent, ref, location.org)];
      for (const key of keys) if (key !== undefined) referrers.set(`${referent.kind ?? ""} ${key}`, label);
      referents.set(referent.kind, referent);
    }
  }
  return unmanaged.flatMap((item) => {
    const [referent, name] = [referents.get(item.kind.name), ownName(item.kind, item.inputs)];
    const keys = [item.id, referent && name && comparableName(referent, name, item.location.org)];
    const by = keys.map((key) => referrers.get(`${item.kind.name} ${key ?? ""}`)).find(Boolean);
    return by === undefined ? [] : { item, by };
  });
}

// A resource's name follows from its place, never from the file or preset that gives its values. States hold these names.
import { ORG_FILE } from "./folder";
import type { Place } from "./places";

/** Such as `repos/ledger/environments/production`. `key` is the name of the file or the entry, if the place has those. */
export function resourceName(place: Place, parent: string | undefined, key?: string): string {
  const above = place.style === "files" ? [] : [parent ?? ORG_FILE];
  if (key === undefined) return [...above, place.key].join("/");
  const spelled = place.style === "files" || place.nameField?.caseless ? key.toLowerCase() : key;
  // `::` separates the parts of a URN.
  return [...above, place.key, spelled.replace(/%|:(?=:|$)|\p{Cc}/gu, encodeURIComponent)].join("/");
}

// What the files are to declare, wherever their values then come from.
import type { DataResource, OrganizationData, Place } from "../../datafiles";
import { ORG_FILE } from "../../datafiles/folder";
import { resourceName } from "../../datafiles/names";
import { optionsKey } from "../../datafiles/places";
import type { Props } from "../../provider/fields";
import type { Path } from "../../provider/schema";
import type { FileName } from "./files";

/** Where a resource stands. A `DataResource` is one. */
export interface Address {
  place: Place;
  key?: string;
  parent?: Address;
}

export interface Target extends Address {
  parent?: Target;
  inputs: Props;
  /** As the files on disk declare it. Absent for an object that is added. */
  declared?: DataResource;
  /** Written with a new entry, such as `adopt`. */
  options?: Props;
  /** It was deleted by hand. */
  isGone?: boolean;
}

/** Each after its parent. */
export function targetsOf({ resources }: OrganizationData): Map<DataResource, Target> {
  const targets = new Map<DataResource, Target>();
  for (const declared of resources) {
    const { place, key, parent, inputs } = declared;
    targets.set(declared, { place, key, parent: parent && targets.get(parent), inputs, declared });
  }
  return targets;
}

export function isGone(target: Target | undefined): boolean {
  return target !== undefined && (target.isGone === true || isGone(target.parent));
}

export function nameOf({ place, parent, key }: Address): string {
  return resourceName(place, parent && nameOf(parent), key);
}

/** Unique in a stack. */
export function idOf(address: Address): string {
  return `${address.place.kind.name} ${nameOf(address)}`;
}

export function rootOf<Each extends Address & { parent?: Each }>(address: Each): Each {
  return address.parent ? rootOf(address.parent) : address;
}

export function fileOf({ place, key = "", parent }: Address): FileName {
  if (parent) return fileOf(parent);
  return place.style === "files" ? { folder: place.key, stem: key } : { folder: "", stem: ORG_FILE };
}

/** The keys of its map in its file. For a spread set, those of the map around it. */
export function pathOf({ place, key, parent }: Address): Path {
  const above = parent ? pathOf(parent) : [];
  if (place.style === "files" || place.style === "spread") return above;
  return [...above, place.key, ...(key === undefined ? [] : [key])];
}

export function pathOfInput(address: Address, input: string): Path {
  const { place } = address;
  const isOption = place.style === "spread" && !place.kind.set?.inputs.includes(input);
  return [...pathOf(address), ...(isOption ? [optionsKey(place)] : []), input];
}

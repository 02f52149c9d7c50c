// From `formerNames` to Pulumi's aliases, so that a renamed file or entry stays the same resource, with all inside it.
import type { Budget } from "./budget";
import type { DataResource } from "./declare";
import type { ResourceIndex } from "./links";
import { resourceName } from "./names";
import { formatPosition, shown, type Problems } from "./problems";

/** Sets `aliases`. Parents must come before their children. */
export function noteRenames(resources: DataResource[], index: ResourceIndex, problems: Problems, budget: Budget): void {
  const idOf = ({ kind }: DataResource, name: string): string => `${kind.name} ${name}`;
  const holders = new Map(resources.map((resource) => [idOf(resource, resource.name), resource]));
  for (const resource of resources) {
    const { place, parent, key, name, formerNames } = resource;
    if (formerNames.length === 0 && !parent?.aliases.length && !place.nameField?.refersTo) continue;
    const isFree = (former: string): DataResource | true => {
      const id = idOf(resource, resourceName(place, parent?.name, former));
      const holder = holders.get(id) ?? resource;
      holders.set(id, holder);
      return holder === resource || holder;
    };
    const own = formerNames.flatMap(({ text, origin }) => {
      const holder = isFree(text);
      if (isReplacedByRename(resource)) {
        problems.add(origin, "this cannot be renamed: a new name makes a new object. Remove formerNames.");
      } else if (holder !== true) {
        const reason = `"${shown(text)}" is also a name or former name of ${formatPosition(holder.origin)}.`;
        problems.add(origin, `${reason} Deploy the rename first, then take the name out of formerNames and reuse it.`);
      } else return text;
      return [];
    });
    const keys = [key, ...own, ...formerNamesOfNamesake(resource, index).filter((text) => isFree(text) === true)];
    const parents = parent ? [parent.name, ...parent.aliases] : [undefined];
    budget.spend("values", keys.length * parents.length, resource.origin);
    const names = new Set(parents.flatMap((above) => keys.map((each) => resourceName(place, above, each))));
    names.delete(name);
    resource.aliases = [...names];
  }
}

/** A label, or the name of another object, can change without the object's own identity changing. */
function isReplacedByRename({ place: { nameField }, inputs, key }: DataResource): boolean {
  return nameField?.identity === "fixed" && !nameField.refersTo && inputs[nameField.name] === key;
}

/** An entry that stands under another object's name, as a role's assignments do, is renamed with that object. */
function formerNamesOfNamesake(resource: DataResource, index: ResourceIndex): string[] {
  const referent = resource.place.nameField?.refersTo;
  const matches = referent && resource.key !== undefined ? index.named(referent, resource.key, resource) : [];
  return matches.flatMap((match) => match.resource.formerNames.map(({ text }) => text));
}

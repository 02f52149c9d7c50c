// What each resource depends on, and the order that follows.
import { hintFor } from "../provider/input-issues";
import { canonicalName, type Referent } from "../provider/referent";
import { ACCESS_THROUGH_TEAMS, kindsBefore, LISTED_BY } from "../resources/data-layout";
import type { Budget } from "./budget";
import type { DataResource } from "./declare";
import type { Inspect } from "./inspect";
import { formatPosition, shown, type Problems } from "./problems";
import { IdOf, placeholdersIn, type Origin } from "./values";

interface Match {
  resource: DataResource;
  isFormer: boolean;
}

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

function currentName({ inputs, place }: DataResource): string | undefined {
  const name = inputs[place.nameField?.name ?? ""];
  return typeof name === "string" ? name : undefined;
}

/** Finds resources by kind and name. Those of a repository are found only from within that repository. */
export class ResourceIndex {
  private readonly byKind = new Map<string, DataResource[]>();
  private readonly byName = new Map<DataResource[], Map<string, Match[]>>();

  constructor(resources: DataResource[]) {
    for (const resource of resources) {
      const { name, scope } = resource.kind;
      append(this.byKind, scope === "repository" ? `${name} ${resource.file}` : name, resource);
    }
  }

  ofKind(kind: string | undefined, { file }: DataResource): DataResource[] {
    return (kind === undefined ? undefined : (this.byKind.get(kind) ?? this.byKind.get(`${kind} ${file}`))) ?? [];
  }

  /** Of the same family as `from`, where both have one. */
  named(referent: Referent, name: string, from: DataResource): Match[] {
    const all = this.ofKind(referent.kind, from);
    if (all.length === 0) return [];
    const matches = (this.namesOf(all, referent).get(canonicalName(referent, name)) ?? []).filter(({ resource }) =>
      Object.entries(resource.place.variant).every(([input, value]) => (from.place.variant[input] ?? value) === value),
    );
    const current = matches.filter(({ isFormer }) => !isFormer);
    return current.length > 0 ? current : matches;
  }

  /** The resource whose id a placeholder stands for. */
  target({ referent, name }: IdOf, from: DataResource): DataResource | undefined {
    const matches = this.named(referent, name, from).map(({ resource }) => resource);
    return matches.find((resource) => currentName(resource) === name) ?? matches[0];
  }

  private namesOf(all: DataResource[], referent: Referent): Map<string, Match[]> {
    const known = this.byName.get(all);
    if (known) return known;
    const names = new Map<string, Match[]>();
    for (const resource of all) {
      const note = (name: string | undefined, isFormer: boolean): void => {
        if (name !== undefined) append(names, canonicalName(referent, name), { resource, isFormer });
      };
      note(currentName(resource), false);
      note(resource.key, false);
      for (const { text } of resource.formerNames) note(text, true);
    }
    this.byName.set(all, names);
    return names;
  }
}

/** Sets `dependsOn`. An object that the files do not declare is taken to exist. */
export function link(
  resources: DataResource[],
  index: ResourceIndex,
  inspect: Inspect,
  problems: Problems,
  budget: Budget,
): void {
  for (const resource of resources) {
    const { kind, parent } = resource;
    const needed = new Set(parent ? [parent] : []);
    const needKind = (name: string | undefined): void => {
      for (const other of index.ofKind(name, resource)) if (other !== resource) needed.add(other);
    };
    const needNamed = (referent: Referent, name: string, at: () => Origin): void => {
      for (const { resource: other, isFormer } of index.named(referent, name, resource)) {
        const now = `"${shown(currentName(other) ?? "")}" (${formatPosition(other.origin)})`;
        if (isFormer) problems.add(at(), `this ${referent.noun} is now called ${now}. Use that name.`);
        else needed.add(other);
      }
    };

    kindsBefore(kind).forEach(needKind);
    for (const { referent, ref, path } of inspect(resource).references) {
      needKind(LISTED_BY.get(referent));
      if (typeof ref === "string") needNamed(referent, ref, () => resource.originOf(path));
    }
    for (const placeholder of placeholdersIn(resource.inputs)) {
      if (!(placeholder instanceof IdOf)) continue;
      const { referent, name, origin = resource.origin } = placeholder;
      needNamed(referent, name, () => origin);
      if (index.target(placeholder, resource)) continue;
      const known = index
        .ofKind(referent.kind, resource)
        .slice(0, 100)
        .map((other) => shown(currentName(other) ?? ""));
      const hint = known.length > 0 ? `${hintFor(shown(name), known, "declared ones")} ` : "";
      problems.add(origin, `the files declare no such ${referent.noun}. ${hint}For another one, give its id.`);
    }
    budget.spend("dependencies", needed.size, resource.origin);
    resource.dependsOn = [...needed];
  }
  linkToMembers(resources, inspect, budget);
}

function linkToMembers(resources: DataResource[], inspect: Inspect, budget: Budget): void {
  const { people, grants, members } = ACCESS_THROUGH_TEAMS;
  const membersOf = new Map(resources.filter(({ kind }) => kind.name === members).map((each) => [each.parent, each]));
  for (const resource of resources) {
    if (!inspect(resource).references.some(({ referent }) => referent === people)) continue;
    const teams = resource.dependsOn.flatMap(({ kind, dependsOn }) => (kind.name === grants ? dependsOn : []));
    const needed = teams.flatMap((team) => membersOf.get(team) ?? []);
    budget.spend("dependencies", teams.length, resource.origin);
    resource.dependsOn = [...resource.dependsOn, ...needed];
  }
}

/** Each resource after those that it depends on. It does not recurse, as a chain of teams can be thousands long. */
export function inOrder(resources: DataResource[], problems: Problems): DataResource[] {
  const done = new Set<DataResource>();
  const open = new Set<DataResource>();
  for (const start of resources) {
    const stack = done.has(start) ? [] : [{ resource: start, next: 0 }];
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const { resource } = top;
      open.add(resource);
      const needed = resource.dependsOn[top.next++];
      if (!needed) {
        open.delete(resource);
        done.add(resource);
        stack.pop();
      } else if (open.has(needed)) {
        const other = needed === resource ? "itself" : `${formatPosition(needed.origin)}, which leads back here`;
        problems.add(resource.origin, `refers to ${other}. Nothing in a circle can be made first: remove one link.`);
      } else if (!done.has(needed)) stack.push({ resource: needed, next: 0 });
    }
  }
  return [...done];
}

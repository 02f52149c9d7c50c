// Which file of an exported program declares each resource, and which resources share a loop.
import type { Kind } from "../../provider/kind";
import { nameField } from "../../provider/references";
import { isRepository } from "../../provider/referent";
import { areas } from "../../resources";
import type { Links } from "./links";
import { literal } from "./literal";
import type { Named } from "./names";

/** One declaration: of a resource, or of several that differ only in their repository. */
export type Group = [Named, ...Named[]];

const ALIKE = "repositories";
const SHARED = "shared";
const MIN_LOOP = 3;

/** The input that names the repository which a resource is, or belongs to. */
export function repositoryInput(kind: Kind): string {
  return (isRepository(kind) && nameField(kind)) || "repository";
}

export function repositoryOf({ item, inputs }: Named): string | undefined {
  return isRepository(item.kind) ? String(inputs[repositoryInput(item.kind)]) : item.repository?.name;
}

/** By module, in the order of import. Repositories come first, as a name waits only for an earlier declaration. */
export function groupsByModule(resources: Named[], links: Links): Map<string, Group[]> {
  const groups = groupsOf(resources, links);
  const ownFiles = new Set(groups.map(moduleOf).filter((module) => module.includes("/")));
  const order = [ALIKE, ...[...ownFiles].sort(), SHARED, ...Object.keys(areas)];
  const modules = new Map(order.map((module): [string, Group[]] => [module, []]));
  const rank = ([{ item }]: Group): number => Number(!isRepository(item.kind));
  for (const group of groups.sort((a, b) => rank(a) - rank(b))) modules.get(moduleOf(group))?.push(group);
  return new Map([...modules].filter(([, held]) => held.length > 0));
}

function groupsOf(resources: Named[], links: Links): Group[] {
  const alike = new Map<unknown, Group>();
  for (const resource of resources) {
    const { item, hidden, protect } = resource;
    const canLoop = repositoryOf(resource) !== undefined && hidden.length === 0 && !links.isReferenced(resource);
    const inputs = { ...links.inputsOf(resource), [repositoryInput(item.kind)]: undefined };
    const waitsFor = links.dependsOn(resource).map(({ identifier }) => identifier);
    const key = canLoop ? literal([item.kind.name, inputs, waitsFor, protect]) : resource;
    if (!alike.get(key)?.push(resource)) alike.set(key, [resource]);
  }
  return [...alike.values()].flatMap((group) =>
    group.length >= MIN_LOOP ? [group] : group.map((each): Group => [each]),
  );
}

function moduleOf([first, ...others]: Group): string {
  const { kind } = first.item;
  const repository = repositoryOf(first);
  if (repository === undefined) return Object.keys(areas).find((area) => areas[area]?.includes(kind)) ?? "";
  if (others.length > 0) return isRepository(kind) ? ALIKE : SHARED;
  // The compiler would take the end of `app.js` or `app.d` for an extension. No repository's name has a plus.
  return `repos/${repository.toLowerCase().replace(/[^\w-]/g, "+")}`;
}

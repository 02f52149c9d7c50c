// Which resource of the state each resource of the files is.
import { CharterError } from "../../api/errors";
import { printable } from "../../api/text";
import type { DataResource, OrganizationData } from "../../datafiles";
import type { Holder } from "../claims";
import { option } from "../options";
import { listed } from "../report/wording";
import type { StackResource } from "../stacks";

/** The type that a URN gives before that of the resource itself, and the name of a resource of data files. */
const IN_COMPONENT = /(?:::|\$)charter:index:Organization\$[^$]*?::/;
const NAME = /^(.+?)\/((?:org|repos|teams)\/.*)$/s;

export interface Pairs {
  holder: Holder;
  deployed: Map<DataResource, StackResource>;
  /** Those of the component that have left the files. */
  dropped: StackResource[];
  inCode: StackResource[];
  /** The name of a resource inside the component, or else its whole name. */
  nameOf(resource: StackResource): string;
}

function placeOf({ urn, name }: StackResource): { component: string; name: string } | undefined {
  const [, component, inner] = (IN_COMPONENT.test(urn) && NAME.exec(name)) || [];
  return component === undefined || inner === undefined ? undefined : { component, name: inner };
}

export function pairUp(holders: Holder[], data: OrganizationData, folder: string, named?: string): Pairs {
  const { holder, component } = componentIn(holders, named);
  const resources = holder.stack.resources.filter(({ pendingDelete }) => !pendingDelete);
  const isInside = (resource: StackResource): boolean => placeOf(resource)?.component === component;
  const nameOf = (resource: StackResource): string => placeOf(resource)?.name ?? resource.name;
  const free = new Map(resources.filter(isInside).map((each) => [`${each.kind.name} ${nameOf(each)}`, each]));
  const deployed = new Map<DataResource, StackResource>();
  for (const resource of data.resources) {
    const id = [resource.name, ...resource.aliases]
      .map((name) => `${resource.kind.name} ${name}`)
      .find((each) => free.has(each));
    const stored = free.get(id ?? "");
    if (stored) deployed.set(resource, stored);
    free.delete(id ?? "");
  }
  if (deployed.size === 0) {
    throw new CharterError(
      printable(`${folder} declares nothing that "${component}" has deployed. Give that component's folder.`),
    );
  }
  return { holder, deployed, dropped: [...free.values()], inCode: resources.filter((each) => !isInside(each)), nameOf };
}

function componentIn(holders: Holder[], named: string | undefined): { holder: Holder; component: string } {
  const all = holders.flatMap((holder) => {
    const names = new Set(holder.stack.resources.flatMap((resource) => placeOf(resource)?.component ?? []));
    return [...names].map((component) => ({ holder, component }));
  });
  const [first, second] = all.filter(({ component }) => (named ?? component) === component);
  if (first && !second) return first;
  if (all.length === 0) {
    throw new CharterError(
      "no stack has an Organization component, and only data files can be synced. See `charter drift`.",
    );
  }
  const known = listed(all.map(({ holder, component }) => `"${component}" of ${holder.stack.name}`));
  throw new CharterError(printable(`name one Organization with ${option("component")}. There are: ${known}.`));
}

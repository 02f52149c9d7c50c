import * as pulumi from "@pulumi/pulumi";
import type { Props } from "../fields";
import type { Kind } from "../kind";
import { ownName, referencesIn } from "../references";
import { canonicalName, type Referent } from "../referent";
import { isPlain } from "./declare";

/** The resources of one kind that have a literal name. Only a referent knows which names are equal, so they wait for one. */
interface Named {
  isInRepository: boolean;
  waiting: { args: Props; name: string; resource: pulumi.Resource }[];
  /** By repository first. One that is given as an output is known by that output. */
  byPlace: Map<unknown, Map<string, pulumi.Resource>>;
}

const declared = new Map<string | undefined, Named>();

function keyOf(referent: Referent, { connection, org }: Props, name: string): string {
  return JSON.stringify([connection, org, canonicalName(referent, name)]).toLowerCase();
}

const isPlaced = ({ connection, org }: Props): boolean => isPlain([connection, org]);

export function noteName(kind: Kind, args: Props, resource: pulumi.Resource): void {
  const isInRepository = kind.scope === "repository";
  const name = (kind.scope === "org" || isInRepository) && isPlaced(args) && ownName(kind, args);
  if (!name) return;
  const named: Named = declared.get(kind.name) ?? { isInRepository, waiting: [], byPlace: new Map() };
  named.waiting.push({ args, name, resource });
  declared.set(kind.name, named);
}

function neighboursOf({ repository }: Props, { isInRepository, byPlace }: Named): Map<string, pulumi.Resource> {
  const place = isInRepository && (typeof repository === "string" ? repository.toLowerCase() : repository);
  const neighbours = byPlace.get(place) ?? new Map<string, pulumi.Resource>();
  byPlace.set(place, neighbours);
  return neighbours;
}

function declarerOf(referent: Referent, args: Props, name: string): pulumi.Resource | undefined {
  const named = declared.get(referent.kind);
  if (!named) return undefined;
  for (const each of named.waiting.splice(0))
    neighboursOf(each.args, named).set(keyOf(referent, each.args, each.name), each.resource);
  return neighboursOf(args, named).get(keyOf(referent, args, name));
}

/**
 * Makes a resource wait for the earlier ones that declare the repositories, teams and such which it names literally.
 * Otherwise it could be created first, or be diffed before a rename is known and be replaced.
 */
export function withNamed(
  kind: Kind,
  args: Props,
  { dependsOn }: pulumi.ResourceOptions,
): pulumi.ResourceOptions["dependsOn"] {
  if (declared.size === 0 || !isPlaced(args)) return dependsOn;
  const plain = Object.fromEntries(Object.entries(args).filter(([, value]) => isPlain(value)));
  const named = referencesIn(kind, plain).flatMap(({ referent, ref }) => {
    const isFollowed = referent.isAwaited ?? !referent.checkedByKind;
    return isFollowed && typeof ref === "string" ? (declarerOf(referent, args, ref) ?? []) : [];
  });
  return named.length === 0 ? dependsOn : pulumi.mergeOptions({ dependsOn }, { dependsOn: named }).dependsOn;
}

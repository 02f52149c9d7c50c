import * as pulumi from "@pulumi/pulumi";
import type { Props } from "../fields";
import type { Kind } from "../kind";
import { ownName, referencesIn } from "../references";
import { canonicalName, type Referent } from "../referent";
import { isPlain } from "./declare";

/** The resources of one kind that have a literal name. Only a referent knows which names are equal, so they wait for one. */
interface Named {
  waiting: { args: Props; name: string; resource: pulumi.Resource }[];
  byKey: Map<string, pulumi.Resource>;
}

const declared = new Map<string | undefined, Named>();

function keyOf(referent: Referent, { connection, org }: Props, name: string): string {
  return JSON.stringify([connection, org, canonicalName(referent, name)]).toLowerCase();
}

const isPlaced = ({ connection, org }: Props): boolean => isPlain([connection, org]);

export function noteName(kind: Kind, args: Props, resource: pulumi.Resource): void {
  const name = kind.scope === "org" && isPlaced(args) && ownName(kind, args);
  if (!name) return;
  const named: Named = declared.get(kind.name) ?? { waiting: [], byKey: new Map() };
  named.waiting.push({ args, name, resource });
  declared.set(kind.name, named);
}

function declarerOf(referent: Referent, args: Props, name: string): pulumi.Resource | undefined {
  const named = declared.get(referent.kind);
  for (const each of named?.waiting.splice(0) ?? [])
    named?.byKey.set(keyOf(referent, each.args, each.name), each.resource);
  return named?.byKey.get(keyOf(referent, args, name));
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

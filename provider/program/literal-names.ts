import * as pulumi from "@pulumi/pulumi";
import type { Props } from "../fields";
import type { Kind } from "../kind";
import { ownName, referencesIn } from "../references";
import { repositories } from "../referent";
import { isPlain } from "./declare";

/** The resources that declare a repository under a literal name. */
const declared = new Map<string, pulumi.Resource>();

function keyOf({ connection, org }: Props, name: string): string | undefined {
  return isPlain([connection, org]) ? JSON.stringify([connection, org, name]).toLowerCase() : undefined;
}

export function noteRepository(kind: Kind, args: Props, resource: pulumi.Resource): void {
  const name = kind.name === repositories.kind && ownName(kind, args);
  const key = name && keyOf(args, name);
  if (key) declared.set(key, resource);
}

/**
 * Makes a resource wait for the earlier ones that declare the repositories which it names literally. Otherwise it could
 * be diffed before a rename is known, and be replaced.
 */
export function withRepositories(
  kind: Kind,
  args: Props,
  { dependsOn }: pulumi.ResourceOptions,
): pulumi.ResourceOptions["dependsOn"] {
  if (declared.size === 0) return dependsOn;
  const plain = Object.fromEntries(Object.entries(args).filter(([, value]) => isPlain(value)));
  const named = referencesIn(kind, plain).flatMap(({ referent, ref }) =>
    referent === repositories && typeof ref === "string" ? (declared.get(keyOf(args, ref) ?? "") ?? []) : [],
  );
  return named.length === 0 ? dependsOn : pulumi.mergeOptions({ dependsOn }, { dependsOn: named }).dependsOn;
}

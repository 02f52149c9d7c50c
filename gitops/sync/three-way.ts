// Takes what was changed by hand into the files' value, and keeps what was changed in the files.
import type { Props } from "../../provider/fields";
import { canonicalText, entryOf, isEqual, isSet, keyedEntry, keyId, membersOf } from "../../provider/fingerprint";
import { declarablePart, sharedNode } from "../../provider/live-values";
import { isRecord, type Path, type SchemaNode } from "../../provider/schema";

export interface Versions<Value = unknown> {
  /** As the files give it, with placeholders and without defaults. */
  given: Value;
  /** The same, as an `up` would send it. */
  files: Value;
  deployed: Value;
  live: Value;
}

/** The value to give from now on. Where both sides changed it stays, and the path is added to `conflicts`. */
export function mergeEdits(node: SchemaNode, versions: Versions, path: Path, conflicts: Path[]): unknown {
  const { given, files, deployed, live } = versions;
  if (isEqual(node, deployed, live) || isEqual(node, files, live)) return given;
  const shared = sharedNode(node, deployed, live) && sharedNode(node, files, live);
  if (shared && isRecord(given)) return mergeKeys(shared, versions as Versions<Props>, path, conflicts);
  if (shared && isSet(shared) && Array.isArray(given) && given.length === (files as unknown[]).length) {
    return mergeSet(shared, versions as Versions<unknown[]>, path, conflicts);
  }
  if (isEqual(node, files, deployed)) return declarablePart(node, live) ?? undefined;
  conflicts.push(path);
  return given;
}

function mergeKeys(parent: SchemaNode, versions: Versions<Props>, path: Path, conflicts: Path[]): Props {
  const [files, deployed, live] = [versions.files, versions.deployed, versions.live].map((side) =>
    membersOf(parent, side),
  );
  const result = new Map(Object.entries(versions.given).map(([key, value]) => [keyId(parent, key), { key, value }]));
  for (const [id, { key, node }] of new Map([...(deployed ?? []), ...(live ?? [])])) {
    const off = offValue(parent, node);
    const own = result.get(id) ?? { key, value: undefined };
    const sides = {
      given: own.value ?? (Array.isArray(off) ? off : undefined),
      files: files?.get(id)?.value ?? off,
      deployed: deployed?.get(id)?.value ?? off,
      live: live?.get(id)?.value ?? off,
    };
    const value = mergeEdits(node, sides, [...path, key], conflicts);
    if (value === sides.given) continue;
    if (value === undefined || (Array.isArray(off) && isEqual(node, value, off))) result.delete(id);
    else result.set(id, { key: own.key, value });
  }
  return Object.fromEntries([...result.values()].map(({ key, value }) => [key, value]));
}

/** The value that means the same as no key, if there is one. */
function offValue(parent: SchemaNode, node: SchemaNode): unknown {
  if (parent.type === "record" && node.type === "list") return [];
  return parent.marks.closed && node.type === "boolean" ? false : undefined;
}

function mergeSet(list: SchemaNode, versions: Versions<unknown[]>, path: Path, conflicts: Path[]): unknown[] {
  const node = entryOf(list);
  const idOf = (entry: unknown): string =>
    list.marks.keyedBy ? keyedEntry(list, entry)[0] : canonicalText(node, entry);
  const byId = (entries: unknown[]): Map<string, unknown> => new Map(entries.map((entry) => [idOf(entry), entry]));
  const [listed, deployed, live] = [byId(versions.files), byId(versions.deployed), byId(versions.live)];
  const merged = (id: string, given?: unknown, files?: unknown): unknown =>
    mergeEdits(node, { given, files, deployed: deployed.get(id), live: live.get(id) }, path, conflicts);
  return [
    ...versions.files.map((entry, index) => merged(idOf(entry), versions.given[index], entry)),
    ...[...live.keys()].filter((id) => !listed.has(id)).map((id) => merged(id)),
  ].filter((entry) => entry !== undefined);
}

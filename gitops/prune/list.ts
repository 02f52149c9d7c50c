import { createHash } from "node:crypto";
import { rmSync, statSync } from "node:fs";
import { z } from "zod";
import { CharterError } from "../../api/errors";
import { MB, readText } from "../../api/input";
import { printable } from "../../api/text";
import type { Item } from "../../provider/inventory";
import { isInOrg } from "../../provider/location";
import { describeItem } from "../listing";
import { writeFiles } from "../write-files";
import { option } from "../options";

const FORMAT = "charter-prune-1";
const MAX_BYTES = 32 * MB;

const schema = z.object({
  format: z.literal(FORMAT),
  server: z.string(),
  org: z.string(),
  stacks: z.array(z.string()),
  objects: z.array(z.object({ object: z.string(), fingerprint: z.string() })),
});
export type PruneList = z.output<typeof schema>;
export type Origin = Pick<PruneList, "server" | "org" | "stacks">;

/**
 * Changes when an object is recreated under the same name. It is a digest, because a name may hold a credential.
 * Saved lists hold it, so its parts never change.
 */
export function fingerprintOf({ kind, inputs, server, location, repository, names, id, createdAt }: Item): string {
  const owner = repository?.id ?? (isInOrg(kind, inputs) && location.org?.toLowerCase());
  const byName = JSON.stringify([kind.name, server, owner, names]);
  const byId = id && JSON.stringify([kind.name, server, repository?.id, "id", id]);
  return createHash("sha256")
    .update(JSON.stringify([byName, byId, createdAt]))
    .digest("hex")
    .slice(0, 32);
}

export function saveList(path: string, origin: Origin, items: Item[]): void {
  const objects = items.map((item) => ({ object: describeItem(item), fingerprint: fingerprintOf(item) }));
  // If the write fails, an earlier list must not stand for this one.
  rmSync(path, { force: true });
  writeFiles({ [path]: `${JSON.stringify({ format: FORMAT, ...origin, objects }, null, 2)}\n` });
}

/** A mistyped path must not overwrite an unrelated file. */
export async function requireReplaceable(path: string): Promise<void> {
  const text = await textOf(path);
  if (text?.trim() && !text.includes(`"${FORMAT}"`)) {
    throw new CharterError(
      `${printable(path)} is no list of \`charter prune\`, and was left as it is. Give another ${option("list")}.`,
    );
  }
}

export async function readList(path: string): Promise<PruneList> {
  const text = await textOf(path);
  if (text === undefined) {
    throw new CharterError(
      `there is no list ${printable(path)}. Run without ${option("yes")} first, and read what it would delete.`,
    );
  }
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    throw new CharterError(`${printable(path)} is damaged, or is no list of \`charter prune\`. Nothing was deleted.`);
  }
}

/** If a stack were left out, objects that it has adopted since would still look unmanaged. */
export function requireSameOrigin(list: PruneList, { server, org, stacks }: Origin): void {
  if (list.server !== server || list.org.toLowerCase() !== org.toLowerCase()) {
    throw new CharterError(
      printable(`the list is for ${list.org} on ${list.server}, not for ${org} on ${server}. Nothing was deleted.`),
    );
  }
  const given = [...stacks];
  for (const name of list.stacks) {
    // Stacks in two backends can have one name.
    if (given.includes(name)) given.splice(given.indexOf(name), 1);
    else
      throw new CharterError(
        `the list was made with the stack ${printable(name)}. Give it again. Nothing was deleted.`,
      );
  }
}

async function textOf(path: string): Promise<string | undefined> {
  if (path === "") throw new CharterError(`${option("list")} names nothing.`);
  const info = statSync(path, { throwIfNoEntry: false });
  if (!info) return undefined;
  if (!info.isFile()) throw new CharterError(`${option("list")}: ${printable(path)} is not a plain file.`);
  return readText(path === "-" ? "./-" : path, "the list", MAX_BYTES);
}

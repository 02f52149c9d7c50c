import { randomUUID } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { CharterError, messageOf } from "../../api/errors";
import { decodeText, printable } from "../../api/text";
import { formatSnapshot, parseSnapshot, SnapshotError, type Snapshot } from "../../sandbox";
import { bytesOf } from "../stacks/file";

export async function loadSnapshot(path: string): Promise<Snapshot> {
  const text = decodeText(await bytesOf(path, path, "snapshot"));
  try {
    return parseSnapshot(text);
  } catch (error) {
    throw error instanceof SnapshotError ? new CharterError(`${printable(path)} ${error.message}.`) : error;
  }
}

/** A mistyped name must not cost the user another file, nor be noticed only after a long copy. */
export async function requireReplaceable(path: string): Promise<void> {
  if (!existsSync(path)) {
    if (existsSync(dirname(path))) return;
    throw new CharterError(`cannot write ${printable(path)}: there is no such folder.`);
  }
  const start = statSync(path).isFile() && decodeText(await bytesOf(path, path, "snapshot")).slice(0, 200);
  if (start === "" || (start && start.includes('"charter-sandbox"'))) return;
  throw new CharterError(`${printable(path)} exists and is no snapshot, so it was left as it is.`);
}

/** Only its owner can read the file, and a write that fails leaves the old one whole. */
export async function saveSnapshot(path: string, snapshot: Snapshot): Promise<void> {
  const draft = `${path}.${randomUUID()}.tmp`;
  try {
    await writeFile(draft, formatSnapshot(snapshot), { mode: 0o600, flag: "wx" });
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw new CharterError(printable(`cannot write ${path}: ${messageOf(error).split(",")[0] ?? ""}.`));
  }
}

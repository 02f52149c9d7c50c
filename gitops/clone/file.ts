import { existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { CharterError } from "../../api/errors";
import { readText } from "../../api/input";
import { printable } from "../../api/text";
import { formatSnapshot, parseSnapshot, SnapshotError, type Snapshot } from "../../sandbox";
import { MAX_STATE_BYTES } from "../stacks/file";
import { writeFiles } from "../write-files";

const textOf = (path: string): Promise<string> => readText(path, "the snapshot", MAX_STATE_BYTES);

export async function loadSnapshot(path: string): Promise<Snapshot> {
  const text = await textOf(path);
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
  const start = statSync(path).isFile() && (await textOf(path)).slice(0, 200);
  if (start === "" || (start && start.includes('"charter-sandbox"'))) return;
  throw new CharterError(`${printable(path)} exists and is no snapshot, so it was left as it is.`);
}

/** Only its owner can read the file, and a write that fails leaves the old one whole. */
export function saveSnapshot(path: string, snapshot: Snapshot): void {
  writeFiles({ [path]: formatSnapshot(snapshot) }, 0o600);
}

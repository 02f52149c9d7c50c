import { lstatSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CharterError } from "../../api/errors";
import { decodeText, printable } from "../../api/text";
import type { Files } from "./scaffold";

/** A repository often has one before it has a project, and the project runs without ours. */
const KEPT_IF_PRESENT = ".gitignore";

export function requireFolder(folder: string): void {
  if (folder === "") throw new CharterError("the folder's name is empty. Give . for this folder.");
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new CharterError(`${printable(folder)} is a file, not a folder.`);
  }
}

/** The files that writing would overwrite with something else. */
export function clashes(folder: string, files: Files): string[] {
  return Object.keys(files).filter(
    (name) => name !== KEPT_IF_PRESENT && exists(join(folder, name)) && textOf(join(folder, name)) !== files[name],
  );
}

/** Writes nothing if a file is in the way, unless `force`. */
export function writeProject(folder: string, files: Files, force = false): void {
  const inTheWay = clashes(folder, files);
  if (inTheWay.length > 0 && !force) {
    throw new CharterError(
      `${printable(folder)} has ${inTheWay.join(", ")} already. Nothing was written. Choose another folder, or add --force.`,
    );
  }
  const inner = inTheWay.find((name) => lstatSync(join(folder, name)).isDirectory());
  if (inner) throw new CharterError(`${printable(join(folder, inner))} is a folder. Nothing was written.`);
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) {
    const path = join(folder, name);
    // Writing through a link would change a file elsewhere.
    if (inTheWay.includes(name)) rmSync(path);
    if (!exists(path)) writeFileSync(path, text);
  }
}

function exists(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

function textOf(path: string): string | undefined {
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
  return isFile ? decodeText(readFileSync(path)).replaceAll("\r\n", "\n") : undefined;
}

/** A path as a word of a command that the user may paste. */
export function shellWord(path: string): string {
  const word = path.startsWith("-") ? `./${path}` : path;
  return /^[\w./-]+$/.test(word) ? word : `'${printable(word).replaceAll("'", "'\\''")}'`;
}

import { lstatSync, mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { CharterError } from "../../api/errors";
import { decodeText, printable } from "../../api/text";
import { writeFiles } from "../write-files";
import type { Files } from "./scaffold";
import { option } from "../options";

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
    (name) => name !== KEPT_IF_PRESENT && exists(join(folder, name)) && !holdsFile(folder, name, files[name] ?? ""),
  );
}

/** Writes nothing if a file is in the way, unless `force`. */
export function writeProject(folder: string, files: Files, force = false): void {
  const inTheWay = clashes(folder, files);
  if (inTheWay.length > 0 && !force) {
    throw new CharterError(
      `${printable(folder)} has ${inTheWay.join(", ")} already. Nothing was written. Choose another folder, or add ${option("force")}.`,
    );
  }
  const inner = inTheWay.find((name) => lstatSync(join(folder, name)).isDirectory());
  if (inner) throw new CharterError(`${printable(join(folder, inner))} is a folder. Nothing was written.`);
  const folders = new Set(Object.keys(files).map((name) => dirname(join(folder, name))));
  const made = [...folders].flatMap((each) => mkdirSync(each, { recursive: true }) ?? []);
  const due = Object.entries(files).filter(([name]) => inTheWay.includes(name) || !exists(join(folder, name)));
  try {
    writeFiles(Object.fromEntries(due.map(([name, text]) => [join(folder, name), text])));
  } catch (error) {
    for (const each of made) rmSync(each, { recursive: true, force: true });
    throw error;
  }
}

function exists(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** Whether the file has this text, however it was saved. */
export function holdsFile(folder: string, name: string, text: string): boolean {
  const path = join(folder, name);
  const info = statSync(path, { throwIfNoEntry: false });
  // At most, a line end takes four bytes in UTF-16, and the byte order mark as many.
  if (!info?.isFile() || info.size > 4 * (text.length + 1)) return false;
  return decodeText(readFileSync(path)).replaceAll("\r\n", "\n") === text;
}

/** Quotes a path for a shell command that the user may paste. */
export function shellWord(path: string): string {
  const word = path.startsWith("-") ? `./${path}` : path;
  return /^[\w./-]+$/.test(word) ? word : `'${printable(word).replaceAll("'", "'\\''")}'`;
}

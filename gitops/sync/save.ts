// Writes all changed files or none, each in the encoding that it had.
import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { CharterError, messageOf } from "../../api/errors";
import { decodeText, printable } from "../../api/text";
import { writeFiles } from "../write-files";

interface Version {
  /** As messages give it. */
  file: string;
  path: string;
  text: string;
}

/** A new file has no `before`, and a removed one no `after`. A rename has two paths. */
export interface FileChange {
  before?: Version;
  after?: Version;
}

type Encode = (text: string) => Buffer;

const utf8: Encode = (text) => Buffer.from(text);
const utf16le: Encode = (text) => Buffer.from(text, "utf16le");
const utf16be: Encode = (text) => utf16le(text).swap16();
const ENCODINGS = [utf8, utf16le, utf16be].flatMap((encode): Encode[] => [encode, (text) => encode(`\uFEFF${text}`)]);

interface Stored {
  path: string;
  bytes: Buffer;
  mode?: number;
}

export function save(changes: FileChange[]): void {
  const [old, next]: [Stored[], Stored[]] = [[], []];
  for (const { before, after } of changes) {
    const stored = before && load(before);
    if (stored) old.push(stored);
    if (!after) continue;
    if (after.path !== before?.path && existsSync(after.path)) throw changedMeanwhile(after);
    next.push({ path: after.path, bytes: (stored?.encode ?? utf8)(after.text), mode: stored?.mode });
  }
  try {
    swap(old, next);
  } catch (error) {
    // Those that were not reached may be the ones that cannot be written.
    const isIntact = ({ path, bytes }: Stored): boolean => existsSync(path) && readFileSync(path).equals(bytes);
    const paths = new Set(old.map(({ path }) => path));
    swap(
      next.filter(({ path }) => !paths.has(path) && existsSync(path)),
      old.filter((file) => !isIntact(file)),
    );
    throw new CharterError(printable(`nothing was written: ${messageOf(error)}`));
  }
}

function load(version: Version): Stored & { encode: Encode } {
  const { path, text } = version;
  const bytes = existsSync(path) ? readFileSync(path) : undefined;
  const encode = bytes && decodeText(bytes) === text && ENCODINGS.find((each) => each(text).equals(bytes));
  if (!encode) throw changedMeanwhile(version);
  return { path, bytes, encode, mode: statSync(path).mode };
}

function changedMeanwhile({ file }: Version): CharterError {
  return new CharterError(`nothing was written, as ${printable(file)} has changed since it was read. Run again.`);
}

function swap(old: Stored[], next: Stored[]): void {
  for (const { path } of next) mkdirSync(dirname(path), { recursive: true });
  writeFiles(Object.fromEntries(next.map(({ path, bytes }) => [path, bytes])));
  for (const { path, mode } of next) if (mode !== undefined) chmodSync(path, mode);
  const written = new Set(next.map(({ path }) => path));
  for (const { path } of old) if (!written.has(path)) rmSync(path);
}

import { MB } from "../api/input";

/** The newest format that this version reads. A folder that gives none has the first. */
export const FORMAT_VERSION = 1;

export const LIMITS = {
  files: 10_000,
  fileBytes: MB,
  folderBytes: 16 * MB,
  /** Of maps and lists inside each other, and of presets that extend each other. */
  depth: 20,
  /** Of an entry. */
  nameLength: 2048,
  aliasesInFile: 1000,
  /** With aliases and presets written out. */
  values: 2_000_000,
  characters: 64 * MB,
  presets: 200,
  selectorValues: 200,
  resources: 50_000,
  dependencies: 1_000_000,
  problems: 1000,
};

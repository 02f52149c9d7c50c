import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

/** The folder of the Pulumi project that `start` lies in. A program and its provider run in that of `main`. */
export function projectFolderOf(start: string): string {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    if (["yaml", "yml", "json"].some((ending) => existsSync(join(folder, `Pulumi.${ending}`)))) return folder;
    if (folder === dirname(folder)) return resolve(start);
  }
}

import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

const PROJECT_FILES = ["Pulumi.yaml", "Pulumi.yml", "Pulumi.json"];

/** The path of the first of these names in the folder, or else in the nearest folder above it. */
export function findAbove(folder: string, names: string[]): string | undefined {
  const here = resolve(folder);
  const found = names.map((name) => join(here, name)).find((path) => existsSync(path));
  return found ?? (dirname(here) === here ? undefined : findAbove(dirname(here), names));
}

/** The file of the project that `pulumi` would work on in this folder. */
export function findProjectFile(folder = "."): string | undefined {
  return findAbove(folder, PROJECT_FILES);
}

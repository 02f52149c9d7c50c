import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/files";

export const FIXTURES = join(ROOT, "test", "fixtures");
export const VERSION: string = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).version;

/** The folders of `test/fixtures` that hold what a release wrote. */
export const releases = readdirSync(FIXTURES).filter((name) => name.startsWith("release-"));

/** A prune list's fingerprints cover the server's URL, so a release's files are all made on this port. */
export const PORT = 24010;
export const ORIGIN = `http://127.0.0.1:${PORT}`;

/** The flags with which each file is made, and made again to compare. */
export const DRIFT_FLAGS = ["--unmanaged", "--repos", "--no-cache", "--format", "json"];
export const AUDIT_FLAGS = ["--repos", "--format", "json"];
export const PLAN_FLAGS = ["--format", "json"];
export const PRUNE_FLAGS = ["--kinds", "OrgVariable,OrgWebhook,RepoVariable", "--repos", "--max-deletes", "100%"];

/** A fixture's text. With `url`, it names that server in place of the one that it was made on. */
export function fixtureText(folder: string, file: string, url = ORIGIN): string {
  return readFileSync(join(FIXTURES, folder, file), "utf8").replaceAll(ORIGIN, url);
}

export function fixtureJson(folder: string, file: string, url?: string): any {
  return JSON.parse(fixtureText(folder, file, url));
}

import { mkdirSync, readdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { quietly, type FolderSort } from "./folder";

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
/** How long a folder, or a file in it, may stay unused before it is deleted. An App's token itself lasts an hour. */
export const KEPT_FOR: Record<FolderSort, number> = { app: HOUR, read: DAY, token: 14 * DAY, key: 14 * DAY };
const OUR_FOLDER = /^(app|token|key|read)-[\da-f]{32}$/;
/** An empty folder, whose time tells when its neighbours were last looked through. */
const SWEPT = "swept";

/** Removes what is no longer in use. Other files in `parent` are left alone. */
export function tidy(parent: string, used: Set<string>): void {
  const now = new Date();
  const ageOf = (path: string): number => now.getTime() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
  const expire = (path: string, limit: number): void => {
    if (ageOf(path) > limit) rmSync(path, { recursive: true, force: true });
  };
  // A folder outlives its tokens, and would keep the replies about deleted repositories for ever.
  const sweep = (folder: string, limit: number): void => {
    utimesSync(folder, now, now);
    if (ageOf(join(folder, SWEPT)) < DAY) return;
    for (const name of readdirSync(folder)) expire(join(folder, name), limit);
    mkdirSync(join(folder, SWEPT), { recursive: true, mode: 0o700 });
    utimesSync(join(folder, SWEPT), now, now);
  };
  quietly(() => {
    for (const name of readdirSync(parent)) {
      const sort = OUR_FOLDER.exec(name)?.[1] as FolderSort | undefined;
      const folder = join(parent, name);
      if (sort) quietly(() => (used.has(folder) ? sweep : expire)(folder, KEPT_FOR[sort]));
    }
  });
}

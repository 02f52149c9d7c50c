import { accessSync, constants, mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { exclusively } from "../files";
import { BUILT, CACHE, DOWNLOADED, EXECUTABLE, VERSION } from "./cache";
import { download } from "./download";
import { withProgress } from "./progress";
import { buildFromSource, writeLaunchers } from "./source";

const SCRATCH_PREFIX = `unfinished-${VERSION}-`;

function holdsEngine(folder: string): boolean {
  try {
    accessSync(join(folder, EXECUTABLE), constants.X_OK);
    return statSync(join(folder, EXECUTABLE)).isFile();
  } catch {
    return false;
  }
}

function findEngine(): string | undefined {
  const onPath = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return [...onPath.map((folder) => resolve(folder)), DOWNLOADED, BUILT].find(holdsEngine);
}

function removeScratch(): void {
  for (const name of readdirSync(CACHE)) {
    if (name.startsWith(SCRATCH_PREFIX)) rmSync(join(CACHE, name), { recursive: true, force: true });
  }
}

/** Work happens in a scratch folder, so that an interrupted run leaves nothing that looks like an engine. */
async function obtainEngine(): Promise<string> {
  const scratch = mkdtempSync(join(CACHE, SCRATCH_PREFIX));
  try {
    const downloaded = process.env.CHARTER_ENGINE !== "source" && (await download(scratch));
    if (!downloaded) await buildFromSource(scratch);
    return downloaded ? DOWNLOADED : BUILT;
  } finally {
    removeScratch();
  }
}

/**
 * The folder that holds `pulumi`: the one on the PATH, else a cached one, else the official download, else a build
 * with Go. `CHARTER_ENGINE=source` skips the download.
 */
export async function ensureEngine(): Promise<string> {
  const folder =
    findEngine() ??
    (await withProgress(`Getting Pulumi ${VERSION}, once for this machine`, () =>
      // Another process may have got it while this one waited.
      exclusively(BUILT, async () => findEngine() ?? (await obtainEngine())),
    ));
  if (folder === BUILT) writeLaunchers();
  return folder;
}

// Runs `npm ci` when node_modules lacks something that the lock file names. It runs first, so it imports no package.
import { spawnSync } from "node:child_process";
import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");

/**
 * @param {string} folder
 * @returns {string | undefined}
 */
function installedVersion(folder) {
  try {
    return JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8")).version;
  } catch {
    return undefined;
  }
}

/** @returns {string | undefined} the folder of a package that is missing, or there in another version */
function firstMismatch() {
  const { packages } = JSON.parse(readFileSync(join(root, "package-lock.json"), "utf8"));
  return Object.keys(packages).find((folder) => {
    if (!folder.startsWith("node_modules/")) return false;
    const { version, optional } = packages[folder];
    const installed = installedVersion(folder);
    // Optional packages are mostly binaries for other platforms.
    return installed === undefined ? !optional : installed !== version;
  });
}

const mismatch = firstMismatch();
if (mismatch) {
  if (lstatSync(join(root, "node_modules"), { throwIfNoEntry: false })?.isSymbolicLink()) {
    console.error(
      `${mismatch} does not match package-lock.json. node_modules is a link, and installing would empty what it ` +
        "points to: update that folder, or remove the link.",
    );
    process.exit(1);
  }
  console.error("Installing dependencies...");
  // Standard output belongs to the command that follows.
  const { status } = spawnSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error", {
    cwd: root,
    shell: true,
    stdio: ["ignore", 2, 2],
  });
  process.exit(status ?? 1);
}

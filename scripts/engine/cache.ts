import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

/** The version that go.mod pins. */
export const VERSION = "3.277.0";

export const EXECUTABLE = process.platform === "win32" ? "pulumi.exe" : "pulumi";

const { XDG_CACHE_HOME = "" } = process.env;

/** Outside the checkout: every clone on a machine shares one engine. */
export const CACHE = join(isAbsolute(XDG_CACHE_HOME) ? XDG_CACHE_HOME : join(homedir(), ".cache"), "pulumi-charter");
export const BUILT = join(CACHE, `engine-${VERSION}`);
export const DOWNLOADED = join(CACHE, `official-${VERSION}`);

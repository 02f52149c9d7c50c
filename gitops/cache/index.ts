import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { CharterError } from "../../api/errors";
import { knownSecrets } from "../../api/masking";
import type { Environment } from "../../api/settings";
import type { CacheOptions, CommonOptions } from "../options";
import type { Progress } from "../progress";
import { DiskCache, KEY_VARIABLE } from "./replies";

export { DiskCache };

const SHORTEST_KEY = 32;

export function openCache({ cache, cacheDir, env = process.env }: CacheOptions & CommonOptions): DiskCache | undefined {
  return cache === false ? undefined : new DiskCache(cacheDir || defaultFolder(env), keyIn(env));
}

/** Runs a command with the cache, unless its options turn that off, and says if the cache could not be written. */
export async function withCache<T>(
  options: CacheOptions & CommonOptions,
  { announce }: Progress,
  work: (cache: DiskCache | undefined) => Promise<T>,
): Promise<T> {
  const cache = openCache(options);
  try {
    return await work(cache);
  } finally {
    cache?.tidy();
    if (cache?.failure !== undefined) cache.notes.forEach(announce);
  }
}

function defaultFolder({ XDG_CACHE_HOME = "" }: Environment): string {
  return join(isAbsolute(XDG_CACHE_HOME) ? XDG_CACHE_HOME : join(homedir(), ".cache"), "pulumi-charter", "replies");
}

/** Never from stack config, whose author could choose a key that they know. */
function keyIn(env: Environment): string | undefined {
  const key = env[KEY_VARIABLE]?.trim();
  if (!key) return undefined;
  if (key.length < SHORTEST_KEY) {
    throw new CharterError(
      `${KEY_VARIABLE} must be a random secret of at least ${SHORTEST_KEY} characters: \`openssl rand -hex 32\` makes one.`,
    );
  }
  knownSecrets().add(key);
  return key;
}

import { COMMON_OPTIONS, runEntry, SCOPE_OPTIONS, text, texts, toggle, type OptionSchemas } from "../entry";
import type { CommonOptions } from "../options";
import { publish, type JsonReport } from "../report/json";
import { loadStacks, type StackOptions } from "../stacks";
import { defaultCacheFolder, DiskCache } from "./cache";
import { scanDrift, type ScanOptions } from "./scan";

export interface DriftOptions extends CommonOptions, StackOptions, ScanOptions {
  /** `false` neither reads nor writes the cache of replies. */
  cache?: boolean;
  /** Where replies are cached with their ETags; by default `~/.cache/pulumi-charter/replies`. */
  cacheDir?: string;
}

const SCHEMAS: OptionSchemas<DriftOptions> = {
  ...COMMON_OPTIONS,
  ...SCOPE_OPTIONS,
  stacks: texts,
  stateFiles: texts,
  unmanaged: toggle,
  ignore: texts,
  cache: toggle,
  cacheDir: text,
};

/** Compares the state of stacks with the server. It does not run the program, and writes to neither. */
export function drift(options: DriftOptions = {}): Promise<JsonReport> {
  return runEntry(SCHEMAS, options, async (progress) => {
    const { env, cacheDir } = options;
    const cache = options.cache === false ? undefined : new DiskCache(cacheDir || defaultCacheFolder(env));
    progress.start("Reading the state");
    const stacks = await loadStacks(options);
    return publish(await scanDrift(stacks, options, { env, cache, progress, announce: progress.announce }), options);
  });
}

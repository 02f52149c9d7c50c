import { openCache } from "../cache";
import { CACHE_OPTIONS, COMMON_OPTIONS, runEntry, SCOPE_OPTIONS, texts, toggle, type OptionSchemas } from "../entry";
import type { CacheOptions, CommonOptions } from "../options";
import { publish, type JsonReport } from "../report/json";
import { withSources } from "../report/sources";
import { loadStacks, type StackOptions } from "../stacks";
import { scanDrift, type ScanOptions } from "./scan";

export interface DriftOptions extends CommonOptions, CacheOptions, StackOptions, ScanOptions {}

const SCHEMAS: OptionSchemas<DriftOptions> = {
  ...COMMON_OPTIONS,
  ...CACHE_OPTIONS,
  ...SCOPE_OPTIONS,
  stacks: texts,
  stateFiles: texts,
  unmanaged: toggle,
  who: toggle,
  ignore: texts,
};

/** Compares the state of stacks with the server. It does not run the program, and writes to neither. */
export function drift(options: DriftOptions = {}): Promise<JsonReport> {
  return runEntry(SCHEMAS, options, async (progress) => {
    const { env } = options;
    const cache = openCache(options);
    progress.start("Reading the state");
    const stacks = await loadStacks(options);
    const report = await scanDrift(stacks, options, { env, cache, progress, announce: progress.announce });
    const folders = stacks.flatMap(({ dataFolders = [] }) => dataFolders);
    return publish(await withSources(report, folders, options), options);
  });
}

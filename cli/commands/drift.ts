import type { Command } from "commander";
import { defaultCacheFolder, DiskCache } from "../../gitops/drift/cache";
import { scanDrift, type DriftFlags } from "../../gitops/drift/scan";
import { withProgress } from "../progress";
import { addFormatOption, deliver, type FormatOptions } from "../../gitops/report";
import { addIgnoreFlag, addScopeFlags } from "../scope-flags";
import { addStackOptions, loadStacks, type StackOptions } from "../../gitops/stacks";

interface Options extends StackOptions, DriftFlags, FormatOptions {
  cache: boolean;
  cacheDir?: string;
}

async function drift(options: Options): Promise<void> {
  const cache = options.cache ? new DiskCache(options.cacheDir || defaultCacheFolder()) : undefined;
  const report = await withProgress(async (progress) => {
    progress.start("Reading the state");
    return scanDrift(await loadStacks(options), options, { cache, progress, announce: progress.announce });
  });
  deliver(report, options);
}

export function configure(command: Command): void {
  command.description(
    "Compare a stack's state with the server, without running the program and without writing to either. " +
      "Exits with 0 when clean, 2 on drift, and 1 when it found none but could not check everything.",
  );
  addStackOptions(command).option("--unmanaged", "also report objects that no given stack declares, or that two do");
  addIgnoreFlag(addScopeFlags(command))
    .option(
      "--cache-dir <folder>",
      "where replies are kept with their ETags (default: ~/.cache/pulumi-charter/replies)",
    )
    .option("--no-cache", "neither read nor write the cache");
  addFormatOption(command).action(drift);
}

import { existsSync } from "node:fs";
import { CharterError } from "../../api/errors";
import { Session } from "../../provider/session";
import { withCache, type DiskCache } from "../cache";
import type { CacheOptions, CommonOptions, ScopeOptions } from "../options";
import { Progress } from "../progress";
import { loadStacks, type Stack, type StackOptions } from "../stacks";
import { holdersOf } from "../stacks/holders";
import { isMasked } from "../stacks/resource";
import { examineScope, examineStack, type Examination } from "./examine";

export type DoctorOptions = CommonOptions & CacheOptions & ScopeOptions & StackOptions;

/** Checks the settings and the credential against what the stacks need, or else the kinds in scope. It only reads. */
export function doctor(options: DoctorOptions): Promise<Examination[]> {
  const progress = new Progress(options);
  return withCache(options, progress, (cache) => examineAll(options, progress, cache));
}

async function examineAll(options: DoctorOptions, progress: Progress, cache?: DiskCache): Promise<Examination[]> {
  progress.start("Checking");
  const runtime = { env: options.env, announce: progress.announce, cache };
  const holders = holdersOf(await stacksOf(options, progress), runtime);
  if (holders.some(({ stack }) => stack.resources.some(isMasked))) cache?.stopStoring();
  if (holders.length === 0) return [await examineScope(new Session(runtime), options)];
  const hasScope = options.all === true || options.kinds !== undefined || options.repositories !== undefined;
  const examinations = holders.map(async ({ stack, session }) =>
    !hasScope && stack.resources.length + stack.unreadable.length > 0
      ? examineStack({ stack, session }, options)
      : examineScope(session, options, [stack]),
  );
  return (await Promise.all(examinations)).flat();
}

/** In a project that has no stack yet, there are still the settings to check. */
async function stacksOf(options: StackOptions, progress: Progress): Promise<Stack[]> {
  if (options.stacks ?? options.stateFiles ?? options.cwd) return loadStacks(options, { allowEmpty: true });
  if (!["Pulumi.yaml", "Pulumi.yml"].some((name) => existsSync(name))) return [];
  try {
    return await loadStacks(options, { allowEmpty: true });
  } catch (error) {
    if (!(error instanceof CharterError)) throw error;
    progress.announce(`Going on without a stack: ${error.message}`);
    return [];
  }
}

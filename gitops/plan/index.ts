import { z } from "zod";
import { CharterError, messageOf } from "../../api/errors";
import { problemsQuotedIn } from "../../datafiles/problems";
import { loadPolicy } from "../../policy/load";
import { DEFER_VARIABLE } from "../../provider/deferral";
import { projectFolderOf } from "../../provider/project";
import { SPARING_VARIABLE } from "../../provider/sparing";
import { auditPlan, policyFor } from "../audit/plan";
import { withCache, type DiskCache } from "../cache";
import { CACHE_OPTIONS, callback, COMMON_OPTIONS, runEntry, text, toggle, type OptionSchemas } from "../entry";
import { option, type CacheOptions, type CommonOptions, type Limit } from "../options";
import type { Progress } from "../progress";
import { sourceMaker } from "../report/anchor";
import { publish, type JsonReport } from "../report/json";
import { scrub } from "../report/masking";
import type { Report } from "../report/model";
import { problemReport } from "../report/problems";
import { withSources } from "../report/sources";
import { dataFoldersIn } from "../stacks/data-folders";
import { isMasked } from "../stacks/resource";
import { commentFailure, commentPlan, pullRequestSchema, type PullRequest } from "./comment";
import { lookUpDetails } from "./details";
import { forecastPlan } from "./lookup";
import { openStack, planOf, secretsOf, type OpenStack } from "./plan";
import { PreviewError, runPreview } from "./preview";
import { refreshChanged } from "./refresh";
import { checkDeleteLimit } from "./removals";
import { checkRemovalLimit } from "./removed-entries";
import { reportOf, type Verdict } from "./report";
import { masksField } from "./steps";

export interface PlanOptions extends CommonOptions, CacheOptions {
  /** By default the selected stack. */
  stack?: string;
  /**
   * `"changed"` reads only the resources that the program changes. `false` compares with the state alone, for a
   * credential that cannot read everything.
   */
  refresh?: boolean | "changed";
  /** The plan fails if it deletes or replaces more resources. */
  maxDeletes?: Limit;
  /** The plan fails if it removes more entries from lists such as grants. */
  maxRemovals?: Limit;
  /** Run the policy rules on the result: those of this file, or with `true` the project's. */
  policy?: true | string;
  /** With `policy`: also run the rules that were added after the first release. */
  all?: boolean;
  /** With `policy`: fail only on what the change introduces or worsens. */
  newOnly?: boolean;
  /** Also apply the program to a copy of the server. */
  rehearse?: boolean;
  /** Keep the report in one comment on this pull request. */
  comment?: PullRequest;
  /** Added to the notes of the report, unless it is empty. */
  note?: string;
  /** Receives the report before the comment is written, which may fail. */
  onReport?: (report: JsonReport) => void;
}

function oneOf(schemas: z.ZodType[], expected: string): z.ZodType {
  return z.custom((value) => z.union(schemas).safeParse(value).success, `must be ${expected}`);
}

const limit = oneOf(
  [z.int().nonnegative(), z.strictObject({ percent: z.number().min(0).max(100) })],
  "a whole number, or a percentage such as { percent: 10 }",
);

const SCHEMAS: OptionSchemas<PlanOptions> = {
  ...COMMON_OPTIONS,
  ...CACHE_OPTIONS,
  stack: text,
  refresh: oneOf([toggle, z.literal("changed")], 'true, false or "changed"'),
  maxDeletes: limit,
  maxRemovals: limit,
  policy: oneOf([z.literal(true), text], "true, or the path of a policy file"),
  all: toggle,
  newOnly: toggle,
  rehearse: toggle,
  comment: oneOf([pullRequestSchema], 'a pull request, such as { owner: "acme", repository: "infra", number: 12 }'),
  note: text,
  onReport: callback,
};

/** Reports what `pulumi up --refresh` would change, and which steps would fail. It runs the program. */
export function plan(options: PlanOptions = {}): Promise<JsonReport> {
  return runEntry(SCHEMAS, options, (progress) =>
    withCache(options, progress, (cache) => planWith(options, progress, cache)),
  );
}

async function planWith(options: PlanOptions, progress: Progress, cache?: DiskCache): Promise<JsonReport> {
  const { stack, cwd, env, comment } = options;
  const ofPolicy = (["all", "newOnly"] as const).find((name) => options[name]);
  if (ofPolicy && options.policy === undefined) {
    throw new CharterError(`${option(ofPolicy)} applies only to the policy rules. Add ${option("policy")}.`);
  }
  const isSparing = options.refresh === "changed";
  if (isSparing && options.rehearse) {
    throw new CharterError(
      `${option("rehearse")} copies all that the stack manages, so ${option("refresh")} cannot be "changed". Leave one out.`,
    );
  }
  progress.start("Reading the state");
  const opened = await openStack({ stack, cwd, env }, { env, announce: progress.announce, cache, isSparing });
  if (opened.stack.resources.some(isMasked)) cache?.stopStoring();
  const made = await makeReport(opened, options, progress, cache).catch(async (error: unknown) => {
    const problems = badDataIn(error, opened, options);
    if (problems) return problems;
    if (comment) {
      await commentFailure(opened.session, comment, stackNameAfter(error, opened)).catch((failure: unknown) =>
        progress.announce(`charter: ${messageOf(failure)}`),
      );
    }
    throw error;
  });
  const report = options.note ? { ...made, notes: [options.note, ...made.notes] } : made;
  const published = publish(report, options);
  options.onReport?.(published);
  if (comment) await commentPlan(opened.session, comment, report);
  return published;
}

async function makeReport(
  opened: OpenStack,
  options: PlanOptions,
  progress: Progress,
  cache?: DiskCache,
): Promise<Report> {
  const { stack, cwd, env = process.env, policy: file, maxDeletes, maxRemovals } = options;
  const [refresh, onlyChanged] = [(options.refresh ?? true) === true, options.refresh === "changed"];
  // Load the policy first, because the program could rewrite the file.
  const loaded = file === undefined ? undefined : await loadPolicy(file === true ? undefined : file, cwd);
  progress.start(refresh ? "Refreshing and previewing" : "Previewing");
  const modes = { [DEFER_VARIABLE]: "true", [SPARING_VARIABLE]: String(onlyChanged) };
  const preview = await runPreview({ stack, cwd, env: { ...env, ...modes } }, { refresh });
  const previewed = planOf(opened, preview, refresh);
  if (previewed.steps.some(masksField)) cache?.stopStoring();
  const partial = onlyChanged ? await refreshChanged(previewed, progress) : undefined;
  const planned = partial?.plan ?? previewed;
  const policy = loaded && policyFor(planned, loaded, options.all, progress);
  const forecasts = await forecastPlan(planned, progress);
  const verdicts: Verdict[] = partial ? [partial.verdict] : [];
  if (maxDeletes !== undefined) verdicts.push({ findings: checkDeleteLimit(planned, forecasts, maxDeletes) });
  if (policy) verdicts.push(await auditPlan(planned, forecasts, policy, options.newOnly));
  const details = await lookUpDetails(planned, forecasts);
  if (maxRemovals !== undefined) verdicts.unshift(checkRemovalLimit(planned, forecasts, details, maxRemovals));
  if (options.rehearse && planned.steps.some(({ failures }) => failures.length > 0)) {
    verdicts.push({ notes: ["Not rehearsed, as the program has invalid inputs."] });
  } else if (options.rehearse) {
    const { rehearse } = await import("../rehearse/index.js");
    verdicts.push(await rehearse(planned, preview, { stack, cwd, policy, progress }));
  }
  const folders = dataFoldersIn(preview.shown.flatMap(({ op, newState }) => (op !== "refresh" && newState) || []));
  return withSources(reportOf(planned, forecasts, details, verdicts), folders, options);
}

/** The name that a plan would have had, so that the next one replaces the comment about the failure. */
function stackNameAfter(error: unknown, { stack }: OpenStack): string {
  return (error instanceof PreviewError ? error.stackName : undefined) ?? stack.name;
}

/** Those who edit the data read the comment, not the log. The messages are ours, and quote no value. */
function badDataIn(error: unknown, opened: OpenStack, options: PlanOptions): Report | undefined {
  const problems = error instanceof PreviewError ? problemsQuotedIn(error.message) : [];
  if (problems.length === 0) return undefined;
  const report = problemReport(problems, sourceMaker(projectFolderOf(options.cwd ?? "."), options));
  const notes = ["There is no plan, as the data files have problems."];
  return scrub({ ...report, command: "plan", targets: [stackNameAfter(error, opened)], notes }, secretsOf(opened));
}

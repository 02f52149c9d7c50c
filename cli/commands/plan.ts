import type { Command } from "commander";
import { messageOf } from "../../api/errors";
import { loadPolicy, POLICY_FILE } from "../../policy/load";
import type { Policy } from "../../policy/policy";
import { DEFER_VARIABLE } from "../../provider/deferral";
import { auditPlan } from "../../gitops/audit/plan";
import { commentFailure, commentPlan, parsePullRequest, type PullRequest } from "../../gitops/plan/comment";
import { lookUpDetails } from "../../gitops/plan/details";
import { forecastPlan, type Forecasts } from "../../gitops/plan/lookup";
import { openStack, planOf, type OpenStack, type Plan } from "../../gitops/plan/plan";
import { runPreview } from "../../gitops/plan/preview";
import { checkDeleteLimit, parseDeleteLimit, type DeleteLimit } from "../../gitops/plan/removals";
import { checkRemovalLimit } from "../../gitops/plan/removed-entries";
import { reportOf, type Verdict } from "../../gitops/plan/report";
import { withProgress, type Progress } from "../progress";
import { addFormatOption, deliver, type FormatOptions, type Report } from "../../gitops/report";

interface Options extends FormatOptions {
  stack?: string;
  cwd?: string;
  refresh: boolean;
  maxDeletes?: DeleteLimit;
  maxRemovals?: DeleteLimit;
  comment?: PullRequest;
  policy?: true | string;
  rehearse?: boolean;
}

/** The checks that the flags ask for. */
async function judge(
  plan: Plan,
  forecasts: Forecasts,
  { maxDeletes }: Options,
  policy: Policy | undefined,
): Promise<Verdict[]> {
  return [
    { findings: maxDeletes && checkDeleteLimit(plan, forecasts, maxDeletes) },
    policy ? await auditPlan(plan, forecasts, policy) : {},
  ];
}

async function makeReport(opened: OpenStack, options: Options, progress: Progress): Promise<Report> {
  const { policy: file, cwd } = options;
  // Before the program runs, which could rewrite the file.
  const policy = file === undefined ? undefined : await loadPolicy(file === true ? undefined : file, cwd);
  progress.start(options.refresh ? "Refreshing and previewing" : "Previewing");
  const preview = await runPreview({ ...options, env: { ...process.env, [DEFER_VARIABLE]: "true" } }, options);
  const plan = planOf(opened, preview, options.refresh);
  const forecasts = await forecastPlan(plan, progress);
  const verdicts = await judge(plan, forecasts, options, policy);
  const details = await lookUpDetails(plan, forecasts);
  if (options.maxRemovals) verdicts.unshift(checkRemovalLimit(plan, details, options.maxRemovals));
  if (options.rehearse && plan.steps.some(({ failures }) => failures.length > 0)) {
    verdicts.push({ notes: ["Not rehearsed, as the program has invalid inputs."] });
  } else if (options.rehearse) {
    const { rehearse } = await import("../../gitops/rehearse/index.js");
    verdicts.push(await rehearse(plan, preview, { stack: options.stack, cwd, policy, progress }));
  }
  return reportOf(plan, forecasts, details, verdicts);
}

async function plan(options: Options, progress: Progress): Promise<void> {
  const { comment } = options;
  progress.start("Reading the state");
  const opened = await openStack(options, { announce: progress.announce });
  const report = await makeReport(opened, options, progress).catch(async (error: unknown) => {
    if (comment) {
      await commentFailure(opened.session, comment, opened.stack.name).catch((failure: unknown) =>
        progress.announce(`charter: ${messageOf(failure)}`),
      );
    }
    throw error;
  });
  progress.stop();
  deliver(report, options);
  if (comment) await commentPlan(opened.session, comment, report);
}

export function configure(command: Command): void {
  command
    .description(
      "Report what `pulumi up --refresh` would change, and find the steps that would fail. It runs the program. " +
        "Exits with 0 when the plan may go ahead, 2 when it fails a check, and 1 when it could not check everything.",
    )
    .option("-s, --stack <name>", "the stack (default: the selected one)")
    .option("-C, --cwd <folder>", "the folder of the Pulumi project")
    .option("--no-refresh", "compare with the state alone, for a credential that cannot read everything")
    .option("--max-deletes <limit>", "fail if more is removed: a number, or a percentage such as 10%", parseDeleteLimit)
    .option(
      "--max-removals <limit>",
      "fail if more entries leave lists such as grants: a number, or a percentage",
      parseDeleteLimit,
    )
    .option("--policy [file]", `run the policy rules on the result (default: the project's ${POLICY_FILE}, if any)`)
    .option("--rehearse", "also apply the program to a copy of the server, and report its writes, failures and audit")
    .option("--comment <OWNER/REPO#N>", "keep the report in one comment on this pull request", parsePullRequest);
  addFormatOption(command).action((options: Options) => withProgress((progress) => plan(options, progress)));
}

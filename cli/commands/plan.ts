import { InvalidArgumentError, type Command } from "commander";
import { plan, type PlanOptions } from "../../gitops/plan";
import { pullRequestSchema, type PullRequest } from "../../gitops/plan/comment";
import { POLICY_FILE } from "../../policy/file-name";
import { addCacheFlags, parseLimit } from "../flags";
import { addFormatFlag, printReport, type FormatFlag } from "../report";
import { inTerminal } from "../terminal";

export function parsePullRequest(text: string): PullRequest {
  const [, owner, repository, number] = /^(.*)\/(.*)#([1-9]\d{0,9})$/.exec(text.trim()) ?? [];
  const { data } = pullRequestSchema.safeParse({ owner, repository, number: Number(number) });
  if (!data) throw new InvalidArgumentError("Give OWNER/REPO#NUMBER, such as acme/infra#12.");
  return data;
}

function parseRefresh(text: string): PlanOptions["refresh"] {
  if (text === "all" || text === "changed") return text === "all" || text;
  throw new InvalidArgumentError("Give all or changed.");
}

async function run({ format, ...options }: PlanOptions & FormatFlag): Promise<void> {
  await inTerminal((callbacks, line) =>
    plan({
      ...options,
      ...callbacks,
      onReport(report) {
        line.clear();
        printReport(report, format);
      },
    }),
  );
}

export function configure(command: Command): void {
  command
    .description(
      "Report what `pulumi up --refresh` would change, and find the steps that would fail. It runs the program. " +
        "Exits with 0 when the plan may go ahead, 2 when it fails a check, and 1 when it could not check everything.",
    )
    .option("-s, --stack <name>", "the stack (default: the selected one)")
    .option("-C, --cwd <folder>", "the folder of the Pulumi project")
    .option("--refresh <what>", "read `all` resources (the default), or only the `changed` ones", parseRefresh)
    .option("--no-refresh", "compare with the state alone, for a credential that cannot read everything")
    .option("--max-deletes <limit>", "fail if more is removed: a number, or a percentage such as 10%", parseLimit)
    .option(
      "--max-removals <limit>",
      "fail if more entries leave lists such as grants: a number, or a percentage",
      parseLimit,
    )
    .option("--policy [file]", `run the policy rules on the result (default: the project's ${POLICY_FILE}, if any)`)
    .option("--all", "with --policy: also run the rules that were added after the first release")
    .option("--new-only", "with --policy: fail only on findings that the change introduces or worsens")
    .option("--rehearse", "also apply the program to a copy of the server, and report its writes, failures and audit")
    .option("--comment <OWNER/REPO#N>", "keep the report in one comment on this pull request", parsePullRequest)
    .option("--note <text>", "add this to the notes of the report");
  addFormatFlag(addCacheFlags(command)).action(run);
}

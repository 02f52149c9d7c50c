import { z } from "zod";
import { defineDataSource, id, idArgument, inSnakeCase, record } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { account, count, repository, text } from "../../records";
import { access, attempt, filter, runId, runPath, workflowPath, workflowRef } from "./arguments";

const STATUSES = ["requested", "queued", "pending", "waiting", "in_progress", "completed"] as const;
const CONCLUSIONS = [
  "success",
  "failure",
  "cancelled",
  "skipped",
  "timed_out",
  "action_required",
  "neutral",
  "stale",
] as const;

const MOMENT = String.raw`\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d)?(Z|[+-]\d\d:\d\d)?)?`;
const PERIOD = new RegExp(String.raw`^(([<>]=?)?${MOMENT}|(${MOMENT}|\*)\.\.(${MOMENT}|\*))$`);

const person = z.object({ name: text, email: text }).partial();
const tip = z.object({ ref: text, sha: text });

const run = record(
  "WorkflowRun",
  { id, workflowId: id, runNumber: count, event: text, headSha: text },
  {
    name: text,
    displayTitle: text,
    path: text,
    status: text.describe("`completed` once it has ended."),
    conclusion: text.describe("Such as `success`, `failure` or `cancelled`. Absent until it has ended."),
    runAttempt: count,
    headBranch: text,
    headCommit: z.object({ id: text, message: text, timestamp: text, author: person, committer: person }).partial(),
    headRepository: repository,
    actor: account,
    triggeringActor: account,
    pullRequests: z.array(z.object({ id, number: count, head: tip, base: tip })),
    referencedWorkflows: z.array(z.object({ path: text, sha: text, ref: text.optional() })),
    checkSuiteId: id,
    nodeId: text,
    createdAt: text,
    updatedAt: text,
    runStartedAt: text,
    url: text,
    htmlUrl: text,
  },
);

const filters = {
  actor: filter("Only runs that this user started."),
  branch: filter("Only runs on this branch."),
  event: filter("Only runs for this event, such as `push`."),
  status: field(z.enum([...STATUSES, ...CONCLUSIONS]).optional(), "Only runs with this status or conclusion."),
  created: field(
    z.string().regex(PERIOD, "must be a date or a range, such as >=2026-01-31 or 2026-01-01..2026-01-31").optional(),
    "Only runs created then: `2026-01-31`, `>=2026-01-31` or `2026-01-01..2026-01-31`.",
  ),
  headSha: filter("Only runs for this commit."),
  checkSuiteId: field(idArgument.optional(), "Only runs of this check suite."),
  excludePullRequests: field(z.boolean().optional(), "Leave `pullRequests` empty in each run."),
};

export const listWorkflowRuns = defineDataSource({
  name: "listWorkflowRuns",
  description:
    "The runs of a repository or of one workflow, newest first.\n\n" +
    "With a filter GitHub returns at most 1,000 runs, and a notice says so when there are more.",
  scope: "repository",
  access,
  args: { workflow: field(workflowRef.optional(), "Only this workflow's runs: its id or file name."), ...filters },
  paged: true,
  result: z.array(run),
  async run(args, context) {
    const { limit } = args;
    const query = inSnakeCase(args, Object.keys(filters) as (keyof typeof filters)[]);
    const address = `${workflowPath(args, context)}/runs`;
    const { items, replies, total = 0 } = await context.api.pages(address, { key: "workflow_runs", query, limit });
    if (items.length < Math.min(total, limit ?? total)) {
      context.announce(`The server gave only ${items.length} of ${total} runs. Narrow the list with created.`);
    }
    // A run that starts meanwhile pushes an older one on to the next page, where it shows again.
    return [...new Map(context.parse(replies[0], z.array(run), items).map((each) => [each.id, each])).values()];
  },
});

export const getWorkflowRun = defineDataSource({
  name: "getWorkflowRun",
  description: "One run, or one attempt of it.",
  scope: "repository",
  access,
  args: { runId, attempt },
  path: runPath,
  result: run,
});

export const waitForWorkflowRun = defineDataSource({
  name: "waitForWorkflowRun",
  description:
    "A run, once it has ended.\n\n" +
    "It waits for `maxWait` at most. A run that failed is returned like any other: look at its `conclusion`.",
  scope: "repository",
  access,
  args: { runId, attempt },
  result: run,
  run: (args, context) =>
    context.waitFor(`run ${args.runId} to end`, async () => {
      const current = await context.get(runPath(args, context), run);
      return current.status === "completed" && current;
    }),
});

import { z } from "zod";
import { path } from "../../../api/path";
import { defineDataSource, id, idArgument, record } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { count, text } from "../../records";
import { cloudAccess, runPath } from "./arguments";

const member = record(
  "ConcurrencyGroupMember",
  { runId: id, status: text.describe("`in_progress` for the holder, and `pending` for those that wait.") },
  { runName: text, runHtmlUrl: text, jobId: id, jobName: text, jobHtmlUrl: text, position: count },
);

const group = record(
  "ConcurrencyGroup",
  { groupName: text },
  {
    groupMembers: z.array(member).describe("Absent from the list of a whole repository."),
    lastAcquiredAt: text,
    groupUrl: text,
  },
);

export const listConcurrencyGroups = defineDataSource({
  name: "listConcurrencyGroups",
  description: "The active concurrency groups of a repository, or all that one run takes part in.",
  scope: "repository",
  access: cloudAccess,
  args: { runId: field(idArgument.optional(), "List this run's groups, with its place in each.") },
  path: (args, context) => `${runPath(args, context)}/concurrency_groups`,
  paged: { key: "concurrency_groups" },
  result: z.array(group),
});

export const getConcurrencyGroup = defineDataSource({
  name: "getConcurrencyGroup",
  description: "The queue of a concurrency group. A group with no active run or job is not found.",
  scope: "repository",
  access: cloudAccess,
  args: {
    name: field(z.string().regex(/^(?!\.{0,2}$)/, "must be the name of a group"), "The group's name."),
    aheadOfRun: field(idArgument.optional(), "Only this run and what is ahead of it."),
    aheadOfJob: field(idArgument.optional(), "Only this job and what is ahead of it."),
  },
  constraints: [
    ({ aheadOfRun, aheadOfJob }) =>
      aheadOfRun !== undefined &&
      aheadOfJob !== undefined && { field: "aheadOfJob", reason: "cannot be given with aheadOfRun" },
  ],
  path: ({ name }, { root }) => root + path`/actions/concurrency_groups/${name}`,
  query: ["aheadOfRun", "aheadOfJob"],
  result: group,
});

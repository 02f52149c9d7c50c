import { z } from "zod";
import { hasStatus } from "../../../api/errors";
import { defineDataSource, record } from "../../../provider/call";
import { count, flag, text } from "../../records";

const NEEDS_CREDENTIALS = "The source needs credentials. Update the import with a user name and password for it.";

const PROBLEMS = new Map([
  ["auth_failed", NEEDS_CREDENTIALS],
  ["detection_needs_auth", NEEDS_CREDENTIALS],
  ["detection_found_nothing", "No repository was found at the source's URL. Cancel the import, and correct the URL."],
  ["detection_found_multiple", "The source has several projects. Update the import with one of projectChoices."],
  ["error", "The import failed: see failedStep and errorMessage."],
]);

const progress = record(
  "ImportProgress",
  {
    status: text.describe(
      "In turn `detecting`, `importing`, `mapping`, `pushing` and `complete`, unless there is a `problem`.",
    ),
  },
  {
    problem: text.describe("Why the import is stuck, and what to do. Absent if there is no problem."),
    statusText: text,
    vcs: text,
    vcsUrl: text,
    percent: count.describe("From 0 to 100, while importing."),
    commitCount: count,
    pushPercent: count,
    failedStep: text,
    errorMessage: text,
    projectChoices: z.array(z.object({ vcs: text, humanName: text, tfvcProject: text }).partial()),
    useLfs: text.describe("`opt_in`, `opt_out` or `undecided`."),
    hasLargeFiles: flag,
    largeFilesSize: count,
    largeFilesCount: count,
    authorsCount: count,
    url: text,
    htmlUrl: text,
  },
);

/** The two dialects differ in the name of the percentage and the type of `use_lfs`. */
const progressReply = progress
  .extend({ importPercent: count.optional(), message: text.optional(), useLfs: z.union([text, flag]).optional() })
  .transform(({ importPercent, message, useLfs, ...rest }) => ({
    ...rest,
    percent: rest.percent ?? importPercent,
    errorMessage: rest.errorMessage ?? (rest.status === "error" ? message : undefined),
    useLfs: typeof useLfs === "boolean" ? (useLfs ? "opt_in" : "opt_out") : useLfs,
    problem: PROBLEMS.get(rest.status),
  }));

export const getImportProgress = defineDataSource({
  name: "getImportProgress",
  description:
    "The progress of a repository's import from another host.\n\nThe source imports API is retired, so " +
    "most servers no longer answer this.",
  scope: "repository",
  access: { permissions: ["contents"], scope: "repo" },
  result: progress,
  run: (_, context) =>
    context.get(`${context.root}/import`, progressReply).catch((error: unknown) => {
      if (!hasStatus(error, 404, 410, 503)) throw error;
      const other =
        error.status === 404 ? " Otherwise, the repository has no import, or the credential cannot see it." : "";
      throw error.withHint(`The source imports API is retired, and this server may no longer have it.${other}`);
    }),
});

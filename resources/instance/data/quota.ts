import { z } from "zod";
import { hasStatus } from "../../../api/errors";
import { defineDataSource, record } from "../../../provider/call";
import { count } from "../../records";

const quota = record(
  "Quota",
  { limit: count, remaining: count, reset: count.describe("When the rate limit resets, in seconds since 1970.") },
  { used: count },
);

const OTHER_CATEGORIES = [
  "search",
  "codeSearch",
  "graphql",
  "integrationManifest",
  "dependencySnapshots",
  "dependencySbom",
  "codeScanningUpload",
  "codeScanningAutofix",
  "actionsRunnerRegistration",
  "scim",
  "sourceImport",
  "auditLog",
  "auditLogStreaming",
];

const report = record(
  "RateLimit",
  {
    resources: z.object({
      core: quota,
      ...Object.fromEntries(OTHER_CATEGORIES.map((name) => [name, quota.optional()])),
    }),
  },
  { rate: quota.describe("The same as `resources.core`. Newer API versions leave it out.") },
);

export const getRateLimit = defineDataSource({
  name: "getRateLimit",
  description:
    "The credential's rate limit in each category. This call does not count against it.\n\nEvery Pulumi output has a `resources` of its " +
    "own, so reach this one through `apply`.",
  scope: "global",
  access: { permissions: [] },
  auth: "optional",
  result: report,
  run: (_, context) =>
    context.get("/rate_limit", report).catch((error: unknown) => {
      throw hasStatus(error, 404)
        ? error.withHint("GitHub Enterprise Server has no rate limits until an administrator turns them on.")
        : error;
    }),
});

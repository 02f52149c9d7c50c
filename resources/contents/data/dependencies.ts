import { z } from "zod";
import { hasStatus } from "../../../api/errors";
import { path } from "../../../api/path";
import { defineDataSource, record } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { text } from "../../records";
import { readsContents, revision } from "./common";

const NO_REVIEW = "Not available for forks. A private repository needs GitHub Advanced Security.";

const vulnerability = record(
  "DependencyVulnerability",
  { severity: text, advisoryGhsaId: text },
  { advisorySummary: text, advisoryUrl: text },
);

const changes = z.array(
  record(
    "DependencyChange",
    { changeType: z.enum(["added", "removed"]), manifest: text, name: text, vulnerabilities: z.array(vulnerability) },
    { ecosystem: text, version: text, packageUrl: text, license: text, sourceRepositoryUrl: text, scope: text },
  ),
);

export const compareDependencies = defineDataSource({
  name: "compareDependencies",
  description:
    "The dependencies that one revision adds and removes, with their known vulnerabilities.\n\n" +
    `\`head\` is compared with the last commit that it shares with \`base\`. ${NO_REVIEW}`,
  ...readsContents,
  args: {
    base: field(revision, "The branch, tag or commit to start from."),
    head: field(revision, "The branch, tag or commit with the changes."),
    name: field(z.string().min(1, "must not be empty").optional(), "Only the manifest at this path."),
  },
  result: changes,
  run: ({ base, head, name }, context) =>
    context
      .list(context.root + path`/dependency-graph/compare/${base}...${head}`, changes, { query: { name } })
      .catch((error: unknown) => {
        throw hasStatus(error, 403) ? error.withHint(`${NO_REVIEW} ${error.hint ?? ""}`.trim()) : error;
      }),
});

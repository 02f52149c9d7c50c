import { z } from "zod";
import { field, repositoryRef, type Marks, type Props } from "../../provider/fields";
import { repositories } from "../../provider/referent";
import { appRef, apps } from "../apps/apps";
import { dismissingActor, team } from "./actors";

export type Target = "branch" | "tag" | "push" | "repository";

type Rule<Shape extends z.ZodRawShape> = z.ZodOptional<
  z.ZodUnion<readonly [z.ZodObject<z.core.util.Writeable<Shape>, z.core.$strict>, z.ZodLiteral<false>]>
>;

const flag = (description: string): z.ZodOptional<z.ZodBoolean> => field(z.boolean().optional(), description);
const count = (least: number, most: number, description: string): z.ZodOptional<z.ZodInt> =>
  field(z.int().min(least).max(most).optional(), description);
const text = z.string().min(1, "must not be empty");
const setOf = <Entry extends z.ZodType>(entry: Entry, description: string): z.ZodArray<Entry> =>
  field(z.array(entry), description, { unordered: true });

function rule<Shape extends z.ZodRawShape>(description: string, parameters: Shape, marks?: Marks): Rule<Shape> {
  const on = field(z.strictObject(parameters), description, marks);
  return field(z.union([on, z.literal(false)]).optional(), description);
}

const negate = flag("Refuse what matches, in place of what does not.");
const patternParameters = {
  operator: field(z.enum(["starts_with", "ends_with", "contains", "regex"]), "How `pattern` is matched."),
  pattern: field(text, "The text or the regular expression."),
  negate,
  name: field(text.optional(), "What GitHub calls this rule in its settings."),
};
const pattern = (subject: string): Rule<typeof patternParameters> =>
  rule(`${subject} must match. It needs the Enterprise plan.`, patternParameters, { closed: true });

const doNotEnforceOnCreate = flag("Let a repository or a branch be created without them.");

const statusCheck = field(
  z.strictObject({
    context: field(text, "The name of the check."),
    app: field(
      appRef.optional(),
      "The App that must report it, such as `github-actions`. Left out, any source will do.",
      {
        refersTo: apps,
        caseless: true,
      },
    ),
  }),
  "A check.",
  { closed: true },
);

const refRules = {
  creation: flag("Only bypass actors can create a matching branch or tag."),
  update: field(
    z
      .union([
        z.boolean(),
        z.strictObject({
          updateAllowsFetchAndMerge: field(z.boolean(), "Whether a fork can still be synced with its upstream."),
        }),
      ])
      .optional(),
    "Only bypass actors can push to it.",
  ),
  deletion: flag("Only bypass actors can delete it."),
  nonFastForward: flag("Blocks force pushes."),
  requiredLinearHistory: flag("Blocks merge commits."),
  requiredSignatures: flag("Commits must have verified signatures."),
  requiredDeployments: rule("A commit must be deployed first.", {
    requiredDeploymentEnvironments: setOf(text, "The names of the environments."),
  }),
  requiredStatusChecks: rule("Checks must pass first.", {
    requiredStatusChecks: setOf(statusCheck, "The checks."),
    strictRequiredStatusChecksPolicy: flag("A pull request must be up to date with its base."),
    doNotEnforceOnCreate,
  }),
  commitMessagePattern: pattern("Commit messages"),
  commitAuthorEmailPattern: pattern("The addresses of commits' authors"),
  committerEmailPattern: pattern("The addresses of committers"),
};

/** A union, so that a type of reviewer that we do not know is left alone. */
const requiredReviewer = z.union([
  z.strictObject({
    team,
    filePatterns: field(z.array(text), "The files that it reviews. As in `.gitignore`, their order counts."),
    minimumApprovals: field(z.int().min(0).max(10), "With 0, the team is only asked."),
  }),
]);

const workflow = z.strictObject({
  repository: field(repositoryRef, "The repository that holds the workflow.", {
    refersTo: repositories,
    caseless: true,
  }),
  path: field(text, "Its file, such as `.github/workflows/ci.yml`."),
  ref: field(text.optional(), "The branch or tag to take it from."),
  sha: field(text.optional(), "The commit to take it from."),
});

const scanningTool = z.strictObject({
  tool: field(text, "Its name, such as `CodeQL`."),
  alertsThreshold: field(z.enum(["none", "errors", "errors_and_warnings", "all"]), "The alerts that block a merge."),
  securityAlertsThreshold: field(
    z.enum(["none", "critical", "high_or_higher", "medium_or_higher", "all"]),
    "The security alerts that block a merge.",
  ),
});

const branchRules = {
  pullRequest: rule("Changes must come through a pull request.", {
    requiredApprovingReviewCount: count(0, 10, "How many approvals it needs."),
    dismissStaleReviewsOnPush: flag("A push dismisses earlier approvals."),
    requireCodeOwnerReview: flag("The owners of the changed files must approve."),
    requireLastPushApproval: flag("Someone other than the last pusher must approve."),
    requiredReviewThreadResolution: flag("All conversations must be resolved."),
    allowedMergeMethods: setOf(z.enum(["merge", "squash", "rebase"]), "How it can be merged.")
      .min(1, "must hold at least one method")
      .optional(),
    requiredReviewers: setOf(requiredReviewer, "Teams that must review certain files.").optional(),
    dismissalRestriction: field(
      z
        .strictObject({
          enabled: field(z.boolean(), "Whether only `allowedActors` can."),
          allowedActors: setOf(dismissingActor, "Those who can.").optional(),
        })
        .optional(),
      "Who can dismiss reviews.",
    ),
  }),
  workflows: rule("Workflows must pass before a merge.", {
    workflows: setOf(workflow, "The workflows."),
    doNotEnforceOnCreate,
  }),
  codeScanning: rule("Code scanning must have results before a merge.", {
    codeScanningTools: field(z.array(scanningTool), "The tools.", { keyedBy: "tool" }),
  }),
  copilotCodeReview: rule("Copilot is asked to review pull requests.", {
    reviewOnPush: flag("It reviews each push."),
    reviewDraftPullRequests: flag("It reviews drafts too."),
  }),
  branchNamePattern: pattern("Branch names"),
};

const percentage = (description: string): z.ZodOptional<z.ZodNumber> =>
  field(z.number().min(0).max(100).optional(), description);

/** The API has these only for a repository's own rulesets. */
const repoBranchRules = {
  mergeQueue: rule("Merges must go through a queue.", {
    mergeMethod: field(z.enum(["MERGE", "SQUASH", "REBASE"]).optional(), "How it merges. At first `MERGE`."),
    groupingStrategy: field(
      z.enum(["ALLGREEN", "HEADGREEN"]).optional(),
      "Whether each pull request of a group must pass the checks, or only the last. At first `ALLGREEN`.",
    ),
    checkResponseTimeoutMinutes: count(1, 360, "When a silent check counts as failed. At first 60."),
    maxEntriesToBuild: count(0, 100, "How many pull requests are checked at once. At first 5."),
    maxEntriesToMerge: count(0, 100, "The largest group. At first 5."),
    minEntriesToMerge: count(0, 100, "The smallest group. At first 1."),
    minEntriesToMergeWaitMinutes: count(0, 360, "How long it waits for that many. At first 5."),
  }),
  codeQuality: rule("Findings of code quality must be resolved before a merge.", {
    severity: field(z.enum(["errors", "warnings", "notes", "all"]), "The lowest severity that blocks."),
  }),
  codeCoverage: rule("Line coverage must be high enough for a merge.", {
    minimumCoverage: percentage("The lowest coverage, in percent."),
    maxCoverageDrop: percentage("By how many points it may fall below the default branch's."),
  }),
  licenseComplianceScanning: flag("New dependencies must meet the license policy."),
};

const tagRules = { tagNamePattern: pattern("Tag names") };

const pushRules = {
  filePathRestriction: rule("Blocks pushes that change certain paths.", {
    restrictedFilePaths: setOf(text, "Paths or patterns."),
  }),
  fileExtensionRestriction: rule("Blocks pushes of certain types of file.", {
    restrictedFileExtensions: setOf(text, "Such as `*.exe`."),
  }),
  maxFilePathLength: rule("Blocks pushes of long paths.", {
    maxFilePathLength: field(z.int().min(1).max(32767), "In characters."),
  }),
  maxFileSize: rule("Blocks pushes of large files, outside Git LFS.", {
    maxFileSize: field(z.int().min(1).max(100), "In megabytes."),
  }),
};

/** The published description has their target and not their types, which are as the server's replies show them. */
const repositoryRules = {
  repositoryCreate: flag("Only bypass actors can create a matching repository."),
  repositoryDelete: flag("Only bypass actors can delete it."),
  repositoryTransfer: flag("Only bypass actors can transfer it out of the organization."),
  repositoryName: rule(
    "Repository names must match.",
    { pattern: field(text, "A regular expression."), negate },
    { closed: true },
  ),
  repositoryVisibility: rule(
    "The visibilities that a repository can be given.",
    { public: flag("It can be public."), internal: flag("It can be internal."), private: flag("It can be private.") },
    { closed: true },
  ),
};

const sharedRules = { ...refRules, ...branchRules, ...tagRules, ...pushRules };
export const orgRules = z.strictObject({ ...sharedRules, ...repositoryRules });
export const repoRules = z.strictObject({ ...sharedRules, ...repoBranchRules });
export type Rules = z.output<typeof orgRules> & z.output<typeof repoRules>;

const RULES_BY_TARGET: Record<Target, object> = {
  branch: { ...refRules, ...branchRules, ...repoBranchRules },
  tag: { ...refRules, ...tagRules },
  push: pushRules,
  repository: repositoryRules,
};

export function targetsOf(name: string): Target[] {
  return (Object.keys(RULES_BY_TARGET) as Target[]).filter((target) => name in RULES_BY_TARGET[target]);
}

/** The names of the rules that are on. */
export function rulesIn(rules: Rules = {}): string[] {
  return Object.entries<unknown>(rules).flatMap(([name, value]) => (value ? name : []));
}

/** What is sent for a parameter that the API requires, when neither the program nor the server has a value. */
export const REQUIRED_PARAMETERS: Partial<Record<string, Props>> = {
  pullRequest: {
    requiredApprovingReviewCount: 0,
    dismissStaleReviewsOnPush: false,
    requireCodeOwnerReview: false,
    requireLastPushApproval: false,
    requiredReviewThreadResolution: false,
  },
  requiredStatusChecks: { strictRequiredStatusChecksPolicy: false },
  mergeQueue: {
    mergeMethod: "MERGE",
    groupingStrategy: "ALLGREEN",
    checkResponseTimeoutMinutes: 60,
    maxEntriesToBuild: 5,
    maxEntriesToMerge: 5,
    minEntriesToMerge: 1,
    minEntriesToMergeWaitMinutes: 5,
  },
  repositoryName: { negate: false },
  repositoryVisibility: { public: false, internal: false, private: false },
};

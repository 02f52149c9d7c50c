import { z } from "zod";
import { field, repositoryRef } from "../../provider/fields";
import type { Constraint, Failure, InputsOf } from "../../provider/kind";
import { repositories } from "../../provider/referent";
import { isAdvisoryFork } from "../../provider/repositories";
import { securityFields } from "../code-security/security-fields";
import { branchName } from "../contents/branches";
import { properties, propertyName, propertyValue } from "../properties/definitions";

export const visibility = z.enum(["public", "private", "internal"]);
export const topic = z
  .string()
  .regex(/^[a-z\d][a-z\d-]{0,49}$/, "must be up to 50 of a-z, 0-9 and -, and not start with -");

const name = z
  .string()
  .regex(/^(?!\.+$)[\w.-]{1,100}$/, "must be up to 100 letters, digits and the signs . - _")
  .refine((text) => !/\.(git|wiki)$/i.test(text), "must not end in .git or .wiki")
  .refine((text) => !isAdvisoryFork({ name: text }), "is the name of a security advisory's temporary fork");
const flag = (description: string): z.ZodOptional<z.ZodBoolean> => field(z.boolean().optional(), description);
const status = z.enum(["enabled", "disabled"]).optional();
const AT_CREATION = { creationOnly: true };

/** The organization's listing has these. */
export const listedSettings = {
  description: field(
    z
      .string()
      .max(350)
      .regex(/^\P{Cc}*$/u, "must be one line")
      .optional(),
    "A short description.",
  ),
  homepage: field(z.string().optional(), "A URL with more information."),
  hasIssues: flag("Turns issues on."),
  hasProjects: flag("Turns projects on, unless the organization has turned them off."),
  hasWiki: flag("Turns the wiki on."),
  hasDiscussions: flag("Turns discussions on."),
  hasPullRequests: flag("Turns pull requests on."),
  pullRequestCreationPolicy: field(z.enum(["all", "collaborators_only"]).optional(), "Who can open pull requests."),
  isTemplate: flag("Offers the repository as a template."),
  allowForking: flag("Allows forks of a private or internal repository, if the organization does."),
  webCommitSignoffRequired: flag("Requires a sign-off on commits that are made on the web site."),
};

/** The listing lacks these, and an App sees them only with `contents: write`. */
export const mergeSettings = {
  allowMergeCommit: flag("Allows merge commits."),
  allowSquashMerge: flag("Allows squash merging."),
  allowRebaseMerge: flag("Allows rebase merging."),
  allowAutoMerge: flag("Allows auto-merge."),
  allowUpdateBranch: flag("Always offers to update the branch of a pull request."),
  deleteBranchOnMerge: flag("Deletes the branch of a pull request once it is merged."),
  squashMergeCommitTitle: field(
    z.enum(["PR_TITLE", "COMMIT_OR_PR_TITLE"]).optional(),
    "The default title of a squash commit. Needs `allowSquashMerge: true`.",
  ),
  squashMergeCommitMessage: field(
    z.enum(["PR_BODY", "COMMIT_MESSAGES", "BLANK"]).optional(),
    "The default message of a squash commit. Needs its title.",
  ),
  mergeCommitTitle: field(
    z.enum(["PR_TITLE", "MERGE_MESSAGE"]).optional(),
    "The default title of a merge commit. Needs `allowMergeCommit: true`.",
  ),
  mergeCommitMessage: field(
    z.enum(["PR_BODY", "PR_TITLE", "BLANK"]).optional(),
    "The default message of a merge commit. Needs its title.",
  ),
};

export const securityFeatures = z.strictObject({
  advancedSecurity: status,
  codeSecurity: status,
  secretScanning: status,
  secretScanningPushProtection: status,
  secretScanningAiDetection: status,
  secretScanningNonProviderPatterns: status,
  secretScanningValidityChecks: status,
  secretScanningDelegatedAlertDismissal: status,
  secretScanningDelegatedBypass: status,
  secretScanningDelegatedBypassOptions: securityFields.secretScanningDelegatedBypassOptions,
});

export const inputs = {
  name: field(name, "The name. A change renames the repository.", { identity: "renamable", caseless: true }),
  visibility: field(visibility.optional(), "Who can see it. A new repository is private when this is left out."),
  ...listedSettings,
  topics: field(z.array(topic).max(20).optional(), "All of its topics.", { unordered: true }),
  defaultBranch: field(
    branchName.optional(),
    "The default branch, which must exist. A new repository's first branch gets this name. It does not apply while the repository is empty.",
  ),
  archived: flag("Makes the repository read-only. It is archived after all other changes, and unarchived before them."),
  ...mergeSettings,
  vulnerabilityAlerts: flag("Turns Dependabot alerts on."),
  securityUpdates: flag("Turns Dependabot security updates on, which needs `vulnerabilityAlerts: true`."),
  securityAndAnalysis: field(
    securityFeatures.optional(),
    "Security features of this one repository. Leave it out where a `CodeSecurityConfiguration` is attached.",
  ),
  autoInit: field(z.boolean().optional(), "Starts a new repository with a README.", AT_CREATION),
  licenseTemplate: field(
    z.string().min(1).optional(),
    "Starts a new repository with this license, such as `mit`.",
    AT_CREATION,
  ),
  gitignoreTemplate: field(
    z.string().min(1).optional(),
    "Starts a new repository with this `.gitignore`, such as `Node`.",
    AT_CREATION,
  ),
  template: field(repositoryRef.optional(), "The template to make a new repository from.", {
    ...AT_CREATION,
    refersTo: repositories,
  }),
  fork: field(
    repositoryRef.optional(),
    'The repository to fork. A fork of a public one is public, and needs `visibility: "public"`.',
    { ...AT_CREATION, refersTo: repositories },
  ),
  includeAllBranches: field(
    z.boolean().optional(),
    "Copies every branch of the `template` or `fork`. By default a fork does, and a template does not.",
    AT_CREATION,
  ),
  customProperties: field(
    z.record(propertyName, propertyValue).optional(),
    "The custom properties of a new repository, for an organization that requires some. `RepoProperties` manages them later.",
    { ...AT_CREATION, keysReferTo: properties },
  ),
  allowVisibilityChange: field(
    z.boolean().optional(),
    "Allows a change of `visibility`. That cannot be undone: it drops stars and watchers, and detaches or deletes forks.",
    { local: true },
  ),
  onDelete: field(
    z.enum(["keep", "archive", "delete"]).default("keep"),
    "What a delete of the resource does to the repository. `delete` needs the classic scope `delete_repo`.",
    { local: true },
  ),
};
export type Inputs = InputsOf<typeof inputs>;

const MERGE_TEXTS = [
  {
    method: "allowSquashMerge",
    title: "squashMergeCommitTitle",
    message: "squashMergeCommitMessage",
    pairs: ["PR_TITLE PR_BODY", "PR_TITLE COMMIT_MESSAGES", "PR_TITLE BLANK", "COMMIT_OR_PR_TITLE COMMIT_MESSAGES"],
  },
  {
    method: "allowMergeCommit",
    title: "mergeCommitTitle",
    message: "mergeCommitMessage",
    pairs: ["PR_TITLE PR_BODY", "PR_TITLE BLANK", "MERGE_MESSAGE PR_TITLE"],
  },
] as const;
export const mergeTexts: readonly (Omit<(typeof MERGE_TEXTS)[number], "pairs"> & { pairs: readonly string[] })[] =
  MERGE_TEXTS;

function badMergeText(given: Inputs, { method, title, message, pairs }: (typeof mergeTexts)[number]): Failure | false {
  const declared = [message, title].find((each) => given[each] !== undefined);
  if (declared && given[method] !== true) return { field: declared, reason: `needs ${method}: true` };
  if (given[message] === undefined) return false;
  if (given[title] === undefined) return { field: message, reason: `needs ${title}` };
  const fitting = pairs.filter((pair) => pair.startsWith(`${given[title]} `)).map((pair) => pair.split(" ")[1]);
  return (
    !fitting.includes(given[message]) && {
      field: message,
      reason: `must be ${fitting.join(" or ")} with this ${title}`,
    }
  );
}

function badOrigin(given: Inputs): Failure | false {
  const origin = (["template", "fork"] as const).find((each) => given[each] !== undefined);
  if (!origin)
    return given.includeAllBranches !== undefined && { field: "includeAllBranches", reason: "needs template or fork" };
  const others = ["fork", "autoInit", "licenseTemplate", "gitignoreTemplate", "customProperties"] as const;
  const other = others.find((each) => each !== origin && Boolean(given[each]));
  return other !== undefined && { field: other, reason: `cannot be combined with ${origin}` };
}

export const constraints: Constraint<Inputs>[] = [
  ...mergeTexts.map((texts) => (given: Inputs) => badMergeText(given, texts)),
  badOrigin,
  (given) =>
    given.allowMergeCommit === false &&
    given.allowSquashMerge === false &&
    given.allowRebaseMerge === false && {
      field: "allowMergeCommit",
      reason: "one of the three merge methods must be allowed",
    },
  (given) =>
    given.securityUpdates === true &&
    given.vulnerabilityAlerts !== true && { field: "securityUpdates", reason: "needs vulnerabilityAlerts: true" },
  (given) =>
    given.allowForking === false &&
    given.visibility === "public" && { field: "allowForking", reason: "a public repository can always be forked" },
  ({ securityAndAnalysis: features }) =>
    features?.secretScanningPushProtection === "enabled" &&
    features.secretScanning === "disabled" && {
      field: "securityAndAnalysis.secretScanningPushProtection",
      reason: "needs secretScanning",
    },
  ({ securityAndAnalysis: features }) =>
    features?.secretScanningDelegatedBypassOptions !== undefined &&
    features.secretScanningDelegatedBypass !== "enabled" && {
      field: "securityAndAnalysis.secretScanningDelegatedBypassOptions",
      reason: 'needs secretScanningDelegatedBypass: "enabled"',
    },
];

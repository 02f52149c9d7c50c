import type { Field } from "../../graphql/graph";
import { type Context, type Repository, PAGE_ARGS, connectionTypes, field, graph } from "../../kit";
import { type Json, formatRepository, hasPermission, refuse, requireAccess, requireCopied } from "../../kit";
import { NOT_COPIED } from "../../model/copy";
import { isEmpty } from "../contents/git";
import { labelsOf } from "./labels";
import { type Details, MERGE_DEFAULTS, detailsOf, hasAlerts } from "./settings";

const MERGE_FIELDS: Record<string, [type: string, stored: keyof typeof MERGE_DEFAULTS]> = {
  allowUpdateBranch: ["Boolean", "allow_update_branch"],
  autoMergeAllowed: ["Boolean", "allow_auto_merge"],
  deleteBranchOnMerge: ["Boolean", "delete_branch_on_merge"],
  mergeCommitAllowed: ["Boolean", "allow_merge_commit"],
  mergeCommitMessage: ["MergeCommitMessage", "merge_commit_message"],
  mergeCommitTitle: ["MergeCommitTitle", "merge_commit_title"],
  rebaseMergeAllowed: ["Boolean", "allow_rebase_merge"],
  squashMergeAllowed: ["Boolean", "allow_squash_merge"],
  squashMergeCommitMessage: ["SquashMergeCommitMessage", "squash_merge_commit_message"],
  squashMergeCommitTitle: ["SquashMergeCommitTitle", "squash_merge_commit_title"],
};

/** What `gh repo view` shows, each with its name in REST. */
const FLAGS = {
  hasDiscussionsEnabled: "has_discussions",
  hasIssuesEnabled: "has_issues",
  hasProjectsEnabled: "has_projects",
  hasWikiEnabled: "has_wiki",
  isFork: "fork",
  isTemplate: "is_template",
};

const types = `
  scalar URI
  type Topic { name: String! }
  type RepositoryTopic { topic: Topic! }
  ${connectionTypes("RepositoryTopic", "RepositoryTopic")}
  enum MergeCommitMessage { BLANK, PR_BODY, PR_TITLE }
  enum MergeCommitTitle { MERGE_MESSAGE, PR_TITLE }
  enum SquashMergeCommitMessage { BLANK, COMMIT_MESSAGES, PR_BODY }
  enum SquashMergeCommitTitle { COMMIT_OR_PR_TITLE, PR_TITLE }
  type Label implements Node { id: ID!, color: String!, description: String, name: String! }
  ${connectionTypes("Label", "Label")}
  extend type Repository {
    ${Object.entries(MERGE_FIELDS)
      .map(([name, [type]]) => `${name}: ${type}!`)
      .join("\n")}
    ${Object.keys(FLAGS)
      .map((name) => `${name}: Boolean!`)
      .join(", ")}
    defaultBranchRef: Ref
    homepageUrl: URI
    repositoryTopics(${PAGE_ARGS}): RepositoryTopicConnection!
    hasVulnerabilityAlertsEnabled: Boolean!
    labels(${PAGE_ARGS}): LabelConnection
  }`;

function asInRest(ctx: Context, repo: Repository): Json {
  requireAccess(ctx, repo, { permission: "metadata" });
  return formatRepository(ctx, repo);
}

const restField = (key: string): Field => field((ctx, repo: Repository) => asInRest(ctx, repo)[key]);

function copiedDetails(ctx: Context, repo: Repository): Details {
  const details = detailsOf(ctx, repo);
  if (details.unread) throw refuse(403, `${NOT_COPIED}: the settings of repositories were left out.`);
  return details;
}

const mergeFields = Object.entries(MERGE_FIELDS).map(([name, [, stored]]): [string, Field] => [
  name,
  field((ctx, repo: Repository) => copiedDetails(ctx, repo).merge?.[stored] ?? MERGE_DEFAULTS[stored]),
]);

const may = (ctx: Context, repo: Repository, permission: string): boolean =>
  ctx.isGranted(repo) && hasPermission(ctx.caller, permission, "read");

/** What a caller without the permission gets is not documented. Here it is the hardest answer: off or empty, with no error. */
export const repositoryGraph = graph("repositories", {
  types,
  fields: {
    Repository: {
      ...Object.fromEntries(mergeFields),
      ...Object.fromEntries(Object.entries(FLAGS).map(([name, key]) => [name, restField(key)])),
      defaultBranchRef: field((ctx, repo: Repository) =>
        isEmpty(ctx, repo) ? null : { repo, name: repo.default_branch },
      ),
      homepageUrl: restField("homepage"),
      repositoryTopics: field((ctx, repo: Repository) =>
        (asInRest(ctx, repo).topics as string[]).map((name) => ({ id: name, topic: { name } })),
      ),
      hasVulnerabilityAlertsEnabled: field((ctx, repo: Repository) => {
        requireCopied(ctx, `/repositories/${repo.id}/vulnerability-alerts`);
        copiedDetails(ctx, repo);
        return hasAlerts(ctx, repo) && may(ctx, repo, "administration");
      }),
      labels: field((ctx, repo: Repository) => {
        requireCopied(ctx, `/repositories/${repo.id}/labels`);
        return may(ctx, repo, "issues") ? labelsOf(ctx, true, repo) : [];
      }),
    },
  },
});

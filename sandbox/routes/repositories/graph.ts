import { requireAccess } from "../../graphql/access";
import { type Field, PAGE_ARGS, connectionTypes, field, graph } from "../../graphql/graph";
import { type Context, type Json, type Repository, formatRepository } from "../../kit";
import { isEmpty } from "../contents/git";
import { formatMergeSettings } from "./settings";

/** What `gh repo view` shows, each with its name in REST. */
const FLAGS = {
  autoMergeAllowed: "allow_auto_merge",
  deleteBranchOnMerge: "delete_branch_on_merge",
  hasDiscussionsEnabled: "has_discussions",
  hasIssuesEnabled: "has_issues",
  hasProjectsEnabled: "has_projects",
  hasWikiEnabled: "has_wiki",
  isFork: "fork",
  isTemplate: "is_template",
  mergeCommitAllowed: "allow_merge_commit",
  rebaseMergeAllowed: "allow_rebase_merge",
  squashMergeAllowed: "allow_squash_merge",
};

const types = `
  scalar URI
  type Topic { name: String! }
  type RepositoryTopic { topic: Topic! }
  ${connectionTypes("RepositoryTopic", "RepositoryTopic")}
  extend type Repository {
    ${Object.keys(FLAGS)
      .map((name) => `${name}: Boolean!`)
      .join(", ")}
    defaultBranchRef: Ref
    homepageUrl: URI
    repositoryTopics(${PAGE_ARGS}): RepositoryTopicConnection!
  }`;

function asInRest(ctx: Context, repo: Repository): Json {
  requireAccess(ctx, repo, { permission: "metadata" });
  return { ...formatRepository(ctx, repo), ...formatMergeSettings(ctx, repo) };
}

const restField = (key: string): Field => field((ctx, repo: Repository) => asInRest(ctx, repo)[key]);

export const repositoryGraph = graph("repositories", {
  types,
  fields: {
    Repository: {
      ...Object.fromEntries(Object.entries(FLAGS).map(([name, key]) => [name, restField(key)])),
      defaultBranchRef: field((ctx, repo: Repository) =>
        isEmpty(ctx, repo) ? null : { repo, name: repo.default_branch },
      ),
      homepageUrl: restField("homepage"),
      repositoryTopics: field((ctx, repo: Repository) =>
        (asInRest(ctx, repo).topics as string[]).map((name) => ({ id: name, topic: { name } })),
      ),
    },
  },
});

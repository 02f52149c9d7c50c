import { expect } from "vitest";
import { attribute, type Topic } from "./topic";

export const LEDGER = "repos/acme/ledger";
/** The repository in Terraform's words. */
export const ledger = attribute("github_repository.ledger.name");

const description = "Books, in €";
const homepage = "https://ledger.example.test";

export const repositories: Topic = {
  ours: [
    {
      kind: "Repository",
      inputs: {
        name: "ledger",
        visibility: "private",
        description,
        homepage,
        topics: ["money"],
        hasWiki: false,
        allowRebaseMerge: false,
        allowAutoMerge: true,
        deleteBranchOnMerge: true,
        vulnerabilityAlerts: true,
      },
      unexported: { autoInit: true },
    },
    { kind: "Branch", inputs: { repository: "ledger", name: "stable" }, byDeclaration: true },
  ],
  terraform: () => [
    {
      address: "github_repository.ledger",
      config: {
        name: "ledger",
        visibility: "private",
        description,
        homepage_url: homepage,
        topics: ["money"],
        has_downloads: true,
        has_issues: true,
        has_projects: true,
        has_wiki: false,
        allow_rebase_merge: false,
        allow_auto_merge: true,
        delete_branch_on_merge: true,
        vulnerability_alerts: true,
      },
      atCreation: { auto_init: true },
      id: "ledger",
    },
    { address: "github_branch.stable", config: { repository: ledger, branch: "stable" }, id: "ledger:stable" },
  ],
  async ghCreates(gh) {
    const details = ["--description", description, "--homepage", homepage];
    await gh("repo", "create", "acme/ledger", "--private", "--add-readme", "--disable-wiki", ...details);
    const merging = ["--enable-rebase-merge=false", "--enable-auto-merge", "--delete-branch-on-merge"];
    await gh("repo", "edit", "acme/ledger", "--add-topic", "money", ...merging);
    await gh.api("PUT", `${LEDGER}/vulnerability-alerts`);
    const { object } = await gh.api("GET", `${LEDGER}/git/ref/heads/main`);
    await gh.api("POST", `${LEDGER}/git/refs`, { ref: "refs/heads/stable", sha: object.sha });
  },
  async ghReads(gh) {
    const shown = {
      visibility: "PRIVATE",
      description,
      homepageUrl: homepage,
      repositoryTopics: [{ name: "money" }],
      hasWikiEnabled: false,
      rebaseMergeAllowed: false,
      deleteBranchOnMerge: true,
      defaultBranchRef: { name: "main" },
    };
    expect(await gh.json("repo", "view", "acme/ledger", "--json", Object.keys(shown).join())).toEqual(shown);
    expect(await gh.api("GET", `${LEDGER}/branches`)).toMatchObject([{ name: "main" }, { name: "stable" }]);
  },
};

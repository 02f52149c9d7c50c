import { expect } from "vitest";
import type { Props } from "../../support/stack";
import type { Emulated } from "./server";

export interface EmulatedCase {
  kind: string;
  /** As a function, it can first arrange what the resource needs. */
  inputs: Props | ((server: Emulated) => Props | Promise<Props>);
  /** A path of emulate's, or a function, that tells what it has. */
  ask: string | ((server: Emulated) => Promise<unknown>);
  created: object;
  update?: { inputs: Props; expected: object };
  /** What `ask` matches after a destroy. By default, nothing is left. */
  destroyed?: object;
  /** What the destroy fails with, where emulate lacks a route that it needs. */
  destroyFails?: string;
}

const loginsAt = async ({ api }: Emulated, path: string) => (await api("GET", path)).map(({ login }: Props) => login);
const base64 = (text: string) => Buffer.from(text).toString("base64");

export const kindCases: EmulatedCase[] = [
  {
    kind: "OrgSettings",
    inputs: { name: "Acme Inc.", location: "Oslo", defaultRepositoryPermission: "none" },
    ask: "/orgs/acme",
    created: { name: "Acme Inc.", location: "Oslo", default_repository_permission: "none" },
    update: { inputs: { location: "Tromsø" }, expected: { location: "Tromsø" } },
    destroyed: { name: "Acme Inc.", location: "Tromsø" },
  },
  {
    kind: "OrgMembers",
    inputs: { owners: ["olive"], members: ["marlow", "newt"] },
    ask: async (server) => ({
      owners: await loginsAt(server, "/orgs/acme/members?role=admin"),
      members: await loginsAt(server, "/orgs/acme/members?role=member"),
    }),
    created: { owners: ["olive"], members: ["marlow", "wren", "newt"] },
    update: {
      inputs: { owners: ["olive", "newt"], members: [] },
      expected: { owners: ["olive", "newt"], members: ["wren"] },
    },
    destroyed: { owners: ["olive", "newt"], members: ["wren"] },
  },
  {
    kind: "OrgWebhook",
    inputs: ({ hookUrl }) => ({ url: hookUrl, events: ["push", "release"], contentType: "json" }),
    ask: async ({ api }) => (await api("GET", "/orgs/acme/hooks"))[0],
    created: { events: ["push", "release"], active: true, config: { content_type: "json" } },
    update: { inputs: { events: ["issues"], active: false }, expected: { events: ["issues"], active: false } },
  },
  {
    kind: "Repository",
    inputs: { name: "ledger", description: "Books", topics: ["money"], hasWiki: false, onDelete: "delete" },
    ask: "/repos/acme/ledger",
    created: { private: true, description: "Books", topics: ["money"], has_wiki: false },
    update: {
      inputs: { description: "Accounts", topics: ["books", "money"], allowRebaseMerge: false },
      expected: { description: "Accounts", topics: ["books", "money"], allow_rebase_merge: false },
    },
  },
  {
    kind: "Branch",
    inputs: { repository: "web", name: "release/1", onDelete: "delete" },
    ask: "/repos/acme/web/git/ref/heads/release/1",
    created: { ref: "refs/heads/release/1" },
  },
  {
    kind: "Team",
    inputs: { name: "Core", description: "Counts" },
    ask: "/orgs/acme/teams/core",
    created: { name: "Core", description: "Counts", privacy: "closed" },
    update: { inputs: { description: "Adds" }, expected: { description: "Adds" } },
    destroyFails: "/teams/core/teams: Not Found",
    destroyed: { name: "Core" },
  },
  {
    kind: "TeamMembers",
    async inputs({ api }) {
      await api("POST", "/orgs/acme/teams", { name: "Core" });
      return { team: "core", maintainers: ["marlow"], members: ["wren"] };
    },
    ask: async (server) => ({
      maintainers: await loginsAt(server, "/orgs/acme/teams/core/members?role=maintainer"),
      members: await loginsAt(server, "/orgs/acme/teams/core/members?role=member"),
    }),
    created: { maintainers: ["marlow"], members: ["wren"] },
    update: { inputs: { maintainers: ["wren"], members: [] }, expected: { maintainers: ["wren"], members: [] } },
    destroyed: { maintainers: ["wren"] },
  },
  {
    kind: "BranchProtection",
    // An unprotected branch cannot be told from a missing permission there, so this adopts a protection.
    async inputs({ api }) {
      await api("PUT", "/repos/acme/web/branches/main/protection", { enforce_admins: false });
      const requiredPullRequestReviews = { requiredApprovingReviewCount: 2 };
      return { repository: "web", pattern: "main", adopt: true, enforceAdmins: true, requiredPullRequestReviews };
    },
    ask: "/repos/acme/web/branches/main/protection",
    created: {
      enforce_admins: { enabled: true },
      required_pull_request_reviews: { required_approving_review_count: 2 },
    },
    update: {
      inputs: { requiredLinearHistory: true, requiredPullRequestReviews: { requiredApprovingReviewCount: 1 } },
      expected: {
        enforce_admins: { enabled: true },
        required_linear_history: { enabled: true },
        required_pull_request_reviews: { required_approving_review_count: 1 },
      },
    },
  },
  {
    kind: "RepoWebhook",
    inputs: ({ hookUrl }) => ({ repository: "web", url: hookUrl, events: ["push", "release"] }),
    ask: async ({ api }) => (await api("GET", "/repos/acme/web/hooks"))[0],
    created: { events: ["push", "release"], active: true },
    update: { inputs: { events: ["issues"], active: false }, expected: { events: ["issues"], active: false } },
  },
  {
    kind: "RepoMilestones",
    inputs: { repository: "web", milestones: { v1: { dueOn: "2030-06-30" } }, onDelete: "remove" },
    ask: async ({ api }) => (await api("GET", "/repos/acme/web/milestones?state=all"))[0],
    created: { title: "v1", state: "open", due_on: expect.stringMatching(/^2030-06-30/) },
    update: { inputs: { milestones: { v1: { state: "closed" } } }, expected: { title: "v1", state: "closed" } },
  },
  {
    kind: "RepoLabels",
    inputs: { repository: "web", labels: { "needs review": { color: "FF0000" } }, onDelete: "remove" },
    ask: async ({ api }) => (await api("GET", "/repos/acme/web/labels"))[0],
    created: { name: "needs review", color: "ff0000" },
    update: {
      inputs: { labels: { triage: { color: "00ff00", description: "New", formerNames: ["needs review"] } } },
      expected: { name: "triage", color: "00ff00", description: "New" },
    },
  },
  {
    kind: "RepoFile",
    inputs: { repository: "web", path: ".github/CODEOWNERS", content: "* @olive\n" },
    ask: "/repos/acme/web/contents/.github/CODEOWNERS",
    created: { content: base64("* @olive\n") },
    update: { inputs: { content: "* @wren é\n" }, expected: { content: base64("* @wren é\n") } },
  },
];

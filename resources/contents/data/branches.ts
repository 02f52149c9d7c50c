import { z } from "zod";
import { path } from "../../../api/path";
import { defineDataSource, record } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { branchName } from "../branches";
import { account, count, flag, text } from "../../records";
import { readsContents } from "./common";

const pointer = record("GitPointer", { sha: text }, { url: text, htmlUrl: text });
const signature = record("GitSignature", {}, { name: text, email: text, date: text });

const gitCommit = record(
  "GitCommit",
  { message: text },
  {
    author: signature,
    committer: signature,
    tree: pointer,
    url: text,
    commentCount: count,
    verification: record("CommitVerification", { verified: flag }, { reason: text }),
  },
);

/** The server gives an empty object for an author who has no account. */
const user = account.optional().catch(undefined);

const commit = record("BranchCommit", pointer.shape, {
  nodeId: text,
  commit: gitCommit,
  commentsUrl: text,
  author: user,
  committer: user,
  parents: z.array(pointer),
});

const statusChecks = record(
  "RequiredStatusChecks",
  {},
  {
    enforcementLevel: text,
    contexts: z.array(text),
    checks: z.array(record("RequiredStatusCheck", { context: text }, { appId: count })),
  },
);

const protection = {
  protected: flag,
  protection: record("BranchProtection", {}, { enabled: flag, requiredStatusChecks: statusChecks }),
  protectionUrl: text,
};

export const listBranches = defineDataSource({
  name: "listBranches",
  description: "The branches of a repository.",
  ...readsContents,
  args: { protected: field(z.boolean().optional(), "Only the protected branches, or only the others.") },
  path: (_, { root }) => `${root}/branches`,
  query: ["protected"],
  paged: true,
  result: z.array(record("BranchSummary", { name: text, commit: pointer }, protection)),
});

export const getBranch = defineDataSource({
  name: "getBranch",
  description:
    "A branch with its last commit.\n\nA former name returns the renamed branch, so check `name` in the result.",
  ...readsContents,
  args: { branch: field(branchName, "The name of the branch.") },
  path: ({ branch }, { root }) => root + path`/branches/${branch}`,
  result: record(
    "Branch",
    { name: text, commit },
    { ...protection, links: z.object({ self: text, html: text }).partial() },
  ),
});

// The settings that the organization's listing lacks, as a batch tells them.
import { z } from "zod";
import { gql } from "../../api/graphql";
import { defineFragment } from "../../provider/batch";
import { REPOSITORIES } from "./node-type";

const flag = z.boolean();

/** The aliases are the names of the inputs. */
export const MERGE_FRAGMENT = defineFragment({
  on: REPOSITORIES,
  fields: gql`
    allowMergeCommit: mergeCommitAllowed allowSquashMerge: squashMergeAllowed allowRebaseMerge: rebaseMergeAllowed
    allowAutoMerge: autoMergeAllowed allowUpdateBranch deleteBranchOnMerge
    squashMergeCommitTitle squashMergeCommitMessage mergeCommitTitle mergeCommitMessage
  `,
  reply: z.object({
    allowMergeCommit: flag,
    allowSquashMerge: flag,
    allowRebaseMerge: flag,
    allowAutoMerge: flag,
    allowUpdateBranch: flag,
    deleteBranchOnMerge: flag,
    squashMergeCommitTitle: z.enum(["PR_TITLE", "COMMIT_OR_PR_TITLE"]),
    squashMergeCommitMessage: z.enum(["PR_BODY", "COMMIT_MESSAGES", "BLANK"]),
    mergeCommitTitle: z.enum(["PR_TITLE", "MERGE_MESSAGE"]),
    mergeCommitMessage: z.enum(["PR_BODY", "PR_TITLE", "BLANK"]),
  }),
});

export const ALERTS_FRAGMENT = defineFragment({
  on: REPOSITORIES,
  fields: gql`hasVulnerabilityAlertsEnabled`,
  reply: z.object({ hasVulnerabilityAlertsEnabled: flag }),
});

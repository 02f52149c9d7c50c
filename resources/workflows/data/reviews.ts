import { z } from "zod";
import { defineDataSource, id, record } from "../../../provider/call";
import { account, count, flag, text } from "../../records";
import { access, runId, runPath } from "./arguments";

const environment = record("DeploymentEnvironment", {}, { id, name: text, nodeId: text, url: text, htmlUrl: text });

const reviewer = record(
  "DeploymentReviewer",
  {},
  {
    type: text.describe("`User`, who has a `login`, or `Team`, which has a `slug`."),
    reviewer: z.object({ id, login: text, slug: text, name: text }).partial(),
  },
);

export const pendingDeployments = z.array(
  record(
    "PendingDeployment",
    { environment },
    { currentUserCanApprove: flag, reviewers: z.array(reviewer), waitTimer: count, waitTimerStartedAt: text },
  ),
);

export const listPendingDeployments = defineDataSource({
  name: "listPendingDeployments",
  description: "The environments for which a run awaits a review.",
  scope: "repository",
  access,
  args: { runId },
  path: (args, context) => `${runPath(args, context)}/pending_deployments`,
  result: pendingDeployments,
});

export const listWorkflowRunApprovals = defineDataSource({
  name: "listWorkflowRunApprovals",
  description: "The reviews that a run's deployments have had.",
  scope: "repository",
  access,
  args: { runId },
  path: (args, context) => `${runPath(args, context)}/approvals`,
  result: z.array(
    record("DeploymentReview", { state: text, environments: z.array(environment) }, { user: account, comment: text }),
  ),
});

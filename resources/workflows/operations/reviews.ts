import { z } from "zod";
import { CharterError } from "../../../api/errors";
import { printable } from "../../../api/text";
import { account, text } from "../../records";
import { cloudAccess, runId, runPath } from "../data/arguments";
import { pendingDeployments } from "../data/reviews";
import { defineOperation, exactId, id, record, type Id } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { sameName } from "../../../provider/location";
import { inState } from "./run-state";

const deployments = z.array(
  record(
    "Deployment",
    { id, environment: text },
    { sha: text, ref: text, task: text, description: text, creator: account, createdAt: text, url: text },
  ),
);

export const approveWorkflowRun = defineOperation({
  name: "approveWorkflowRun",
  description: "Approves a run for a pull request from a fork, so that it can start.",
  scope: "repository",
  access: cloudAccess,
  args: { runId },
  run: (args, context) =>
    inState(
      "For a run that waits on an environment, use reviewPendingDeployments.",
      context.api.post(`${runPath(args, context)}/approve`),
    ),
});

function idAmong(pending: z.output<typeof pendingDeployments>, wanted: Id): Id {
  const environments = pending.map(({ environment }) => environment);
  const match =
    environments.find(({ name }) => sameName(name, String(wanted))) ??
    environments.find((each) => String(each.id) === String(wanted));
  if (match?.id !== undefined) return match.id;
  const awaited = environments.map(({ name }) => name).join(", ") || "none";
  throw new CharterError(printable(`environments: the run awaits no review for "${wanted}". It awaits: ${awaited}.`));
}

export const reviewPendingDeployments = defineOperation({
  name: "reviewPendingDeployments",
  description: "Approves or rejects the deployments that a run is waiting on. A rejection fails the run.",
  scope: "repository",
  access: { permissions: ["deployments"], scope: "repo" },
  args: {
    runId,
    environments: field(
      z.array(z.union([z.string().min(1), z.int().positive()])).min(1, "must name an environment"),
      "The environments, by name or id.",
    ),
    state: field(z.enum(["approved", "rejected"]), "The decision."),
    comment: field(z.string().default(""), "The reason, which is kept with the review."),
  },
  destructive: ({ state }) => state === "rejected",
  result: deployments,
  async run({ environments, state, comment, ...args }, context) {
    const address = `${runPath(args, context)}/pending_deployments`;
    const pending = await context.get(address, pendingDeployments);
    const ids = [...new Set(environments.map((wanted) => idAmong(pending, wanted)))].map(exactId);
    return context.parse(await context.api.post(address, { environment_ids: ids, state, comment }), deployments);
  },
});

import { z } from "zod";
import { path } from "../../../api/path";
import { runnerId, runnerPath, selfHosted } from "../data/arguments";
import { labels } from "../data/self-hosted";
import { defineOperation } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { runnerLabel, runnerLabels } from "../self-hosted";

const NOTE = "Returns all its labels. If a resource manages them, this is drift.";
const result = z.object({ labels });

export const addRunnerLabels = defineOperation({
  ...selfHosted,
  name: "addRunnerLabels",
  description: `Adds custom labels to a self-hosted runner. ${NOTE}`,
  args: { runnerId, labels: field(runnerLabels, "The labels to add, from 1 to 100.") },
  repeatable: true,
  path: (args, context) => `${runnerPath(args, context)}/labels`,
  body: ["labels"],
  result,
});

export const removeRunnerLabel = defineOperation({
  ...selfHosted,
  name: "removeRunnerLabel",
  description: `Removes one custom label from a self-hosted runner. ${NOTE}`,
  args: { runnerId, label: field(runnerLabel, "The label to remove.") },
  destructive: true,
  method: "DELETE",
  path: (args, context) => runnerPath(args, context) + path`/labels/${args.label}`,
  result,
});

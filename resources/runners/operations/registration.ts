import { z } from "zod";
import { text } from "../../records";
import { runnerGroupId, runnerId, runnerPath, runnersPath, selfHosted } from "../data/arguments";
import { runner } from "../data/self-hosted";
import { defineOperation, exactId, inSnakeCase, record } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { runnerLabels, runnerName } from "../self-hosted";

const DEFAULT_GROUP_ID = 1;

const issuesToken = {
  ...selfHosted,
  // A token that never arrived just expires.
  repeatable: true,
  result: record("RunnerToken", { token: text, expiresAt: text }),
  secrets: ["token"],
};

export const createRunnerRegistrationToken = defineOperation({
  ...issuesToken,
  name: "createRunnerRegistrationToken",
  description: "Creates a token with which machines can register as self-hosted runners, for one hour.",
  path: (_, context) => `${runnersPath(context)}/registration-token`,
});

export const createRunnerRemovalToken = defineOperation({
  ...issuesToken,
  name: "createRunnerRemovalToken",
  description: "Creates a token with which self-hosted runners can remove themselves, for one hour.",
  path: (_, context) => `${runnersPath(context)}/remove-token`,
});

export const createRunnerJitConfig = defineOperation({
  ...selfHosted,
  name: "createRunnerJitConfig",
  description:
    "Registers a runner for one job, and returns the just-in-time configuration that starts it.\n\n" +
    "GitHub shows a configuration once. If it is lost, remove the runner with `deleteRunner` and ask again.",
  args: {
    name: field(runnerName, "A name that no other runner has."),
    labels: field(runnerLabels, "Its labels, from 1 to 100."),
    runnerGroupId: field(runnerGroupId.default(DEFAULT_GROUP_ID), "Its group. 1 is the default group."),
    workFolder: field(z.string().min(1).default("_work"), "Where it runs the job, relative to its own folder."),
  },
  path: (_, context) => `${runnersPath(context)}/generate-jitconfig`,
  body: (args) => ({
    ...inSnakeCase(args, ["name", "labels", "workFolder"]),
    runner_group_id: exactId(args.runnerGroupId),
  }),
  result: record("RunnerJitConfig", { runner, encodedJitConfig: text.describe("For the runner's `--jitconfig`.") }),
  secrets: ["encodedJitConfig"],
});

export const deleteRunner = defineOperation({
  ...selfHosted,
  name: "deleteRunner",
  description: "Removes a self-hosted runner, whether or not its machine still exists.",
  args: { runnerId },
  destructive: true,
  method: "DELETE",
  path: runnerPath,
});

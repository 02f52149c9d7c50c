import { z } from "zod";
import { defineDataSource, id, record } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { runnerName } from "../self-hosted";
import { flag, text } from "../../records";
import { runnerId, runnerPath, runnersPath, selfHosted } from "./arguments";

export const labels = z.array(
  record("RunnerLabel", { name: text }, { id, type: text.describe("`read-only` or `custom`.") }),
);

export const runner = record(
  "SelfHostedRunner",
  { id, name: text, status: text.describe("`online` or `offline`."), labels },
  {
    os: text,
    busy: flag,
    ephemeral: flag.describe("Whether the runner is removed after one job."),
    runnerGroupId: id,
    version: text,
  },
);

export const listRunners = defineDataSource({
  ...selfHosted,
  name: "listRunners",
  description: "The self-hosted runners of an organization or a repository.",
  args: { name: field(runnerName.optional(), "Only the runner with this name.") },
  path: (_, context) => runnersPath(context),
  query: ["name"],
  paged: { key: "runners" },
  result: z.array(runner),
});

export const getRunner = defineDataSource({
  ...selfHosted,
  name: "getRunner",
  description: "A self-hosted runner.",
  args: { runnerId },
  path: runnerPath,
  result: runner,
});

export const listRunnerLabels = defineDataSource({
  ...selfHosted,
  name: "listRunnerLabels",
  description: "The labels of a self-hosted runner, the read-only ones included.",
  args: { runnerId },
  path: (args, context) => `${runnerPath(args, context)}/labels`,
  paged: { key: "labels" },
  result: labels,
});

const download = record(
  "RunnerDownload",
  { os: text, architecture: text, downloadUrl: text, filename: text },
  { sha256Checksum: text, tempDownloadToken: text.describe("A short-lived bearer token, where the URL needs one.") },
);

export const listRunnerDownloads = defineDataSource({
  ...selfHosted,
  name: "listRunnerDownloads",
  description: "The downloads of the runner application, for each operating system and architecture.",
  path: (_, context) => `${runnersPath(context)}/downloads`,
  result: z.array(download),
  secrets: ["tempDownloadToken"],
});

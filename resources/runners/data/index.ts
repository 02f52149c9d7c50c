import type { Call } from "../../../provider/call";
import * as groups from "./groups";
import {
  getHostedRunner,
  getHostedRunnerLimits,
  listHostedRunnerPlatforms,
  listHostedRunners,
  listHostedRunnerSizes,
} from "./hosted";
import {
  getCustomImage,
  getCustomImageVersion,
  listCustomImages,
  listCustomImageVersions,
  listHostedRunnerImages,
} from "./images";
import { getRunner, listRunnerDownloads, listRunnerLabels, listRunners } from "./self-hosted";

export const runners: Call[] = [
  listRunners,
  getRunner,
  listRunnerLabels,
  listRunnerDownloads,
  ...Object.values(groups),
  listHostedRunners,
  getHostedRunner,
  listHostedRunnerSizes,
  listHostedRunnerPlatforms,
  getHostedRunnerLimits,
  listHostedRunnerImages,
  listCustomImages,
  getCustomImage,
  listCustomImageVersions,
  getCustomImageVersion,
];

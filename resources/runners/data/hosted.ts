import { z } from "zod";
import { path } from "../../../api/path";
import { defineDataSource, id, idArgument, record } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { count, flag, text } from "../../records";
import { hosted, hostedPath } from "./arguments";
import { image } from "./images";

const size = record("HostedRunnerSize", { id: text }, { cpuCores: count, memoryGb: count, storageGb: count });

export const hostedRunner = record(
  "HostedRunnerDetails",
  { id, name: text, status: text.describe("`Provisioning`, `Ready`, `Shutdown`, `Deleting` or `Stuck`.") },
  {
    runnerGroupId: id,
    platform: text,
    imageDetails: image,
    machineSizeDetails: size,
    maximumRunners: count,
    publicIpEnabled: flag,
    publicIps: z.array(record("AddressRange", {}, { prefix: text, length: count, enabled: flag })),
    imageGen: flag,
    lastActiveOn: text,
  },
);

export const listHostedRunners = defineDataSource({
  ...hosted,
  name: "listHostedRunners",
  description: "The GitHub-hosted runners of an organization.",
  path: (_, context) => hostedPath(context),
  paged: { key: "runners" },
  result: z.array(hostedRunner),
});

export const getHostedRunner = defineDataSource({
  ...hosted,
  name: "getHostedRunner",
  description: "A hosted runner.",
  args: { hostedRunnerId: field(idArgument, "The runner, from `listHostedRunners`.") },
  path: ({ hostedRunnerId }, context) => hostedPath(context) + path`/${hostedRunnerId}`,
  result: hostedRunner,
});

export const listHostedRunnerSizes = defineDataSource({
  ...hosted,
  name: "listHostedRunnerSizes",
  description: "The machine sizes that a hosted runner can have.",
  path: (_, context) => `${hostedPath(context)}/machine-sizes`,
  paged: { key: "machine_specs" },
  result: z.array(size),
});

export const listHostedRunnerPlatforms = defineDataSource({
  ...hosted,
  name: "listHostedRunnerPlatforms",
  description: "The platforms of hosted runners, such as `linux-x64`.",
  path: (_, context) => `${hostedPath(context)}/platforms`,
  paged: { key: "platforms" },
  result: z.array(text),
});

export const getHostedRunnerLimits = defineDataSource({
  ...hosted,
  name: "getHostedRunnerLimits",
  description: "How many static public IP addresses the hosted runners of an organization use, and may use.",
  path: (_, context) => `${hostedPath(context)}/limits`,
  result: record("HostedRunnerLimits", { publicIps: z.object({ maximum: count, currentUsage: count }) }),
});

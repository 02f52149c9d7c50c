import { z } from "zod";
import { field } from "../../provider/fields";
import { settingKinds } from "../../provider/builders/setting";

const LIMITS_REPOSITORIES = "An organization's value is the maximum that its repositories can set.";

function upTo(most: number): z.ZodOptional<z.ZodInt> {
  const range = `must be a whole number from 1 to ${most}`;
  return z.int(range).min(1, range).max(most, range).optional();
}

export const [orgArtifactRetention, repoArtifactRetention] = settingKinds({
  name: "ArtifactRetention",
  description: `How long {owner} keeps the artifacts and logs of workflow runs.\n\n${LIMITS_REPOSITORIES}`,
  path: "actions/permissions/artifact-and-log-retention",
  edition: "recent",
  inherits: { mostIfPublic: 90 },
  inputs: { days: field(upTo(400), "From 1 to 400, or to 90 for a public repository.") },
});

const cacheLimit = { edition: "cloud", orgPrefix: "organizations" } as const;

export const [orgCacheRetention, repoCacheRetention] = settingKinds({
  ...cacheLimit,
  name: "CacheRetention",
  description: `How long {owner} keeps workflow caches that are not used.\n\n${LIMITS_REPOSITORIES}`,
  path: "actions/cache/retention-limit",
  inherits: { mostIfPublic: 90 },
  inputs: { maxCacheRetentionDays: field(upTo(365), "From 1 to 365, or to 90 for a public repository.") },
});

export const [orgCacheStorage, repoCacheStorage] = settingKinds({
  ...cacheLimit,
  name: "CacheStorage",
  description: `The limit that {owner} puts on the size of workflow caches.\n\n${LIMITS_REPOSITORIES}`,
  path: "actions/cache/storage-limit",
  readPermission: "actions",
  inherits: {},
  inputs: { maxCacheSizeGb: field(upTo(10_000), "Gigabytes for all caches of one repository, from 1 to 10,000.") },
});

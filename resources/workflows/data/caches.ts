import { z } from "zod";
import { defineDataSource, id, record, type CallAccess } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { count, text } from "../../records";
import { access, filter } from "./arguments";

const orgAccess: CallAccess = { permissions: ["organization_administration"], scope: "read:org" };

export const caches = z.array(
  record(
    "WorkflowCache",
    { id, key: text },
    { ref: text, version: text, sizeInBytes: count, createdAt: text, lastAccessedAt: text },
  ),
);

const usage = record("RepoCacheUsage", { fullName: text, activeCachesCount: count, activeCachesSizeInBytes: count });

export const listCaches = defineDataSource({
  name: "listCaches",
  description: "The Actions caches of a repository.",
  scope: "repository",
  access,
  args: {
    key: filter("Only caches whose key starts with this."),
    ref: filter("Only the caches of this ref, such as `refs/heads/main`."),
    sort: field(
      z.enum(["created_at", "last_accessed_at", "size_in_bytes"]).optional(),
      "What to sort by. By default, the last access.",
    ),
    direction: field(z.enum(["asc", "desc"]).optional(), "The order. By default, descending."),
  },
  path: (_, { root }) => `${root}/actions/caches`,
  query: ["key", "ref", "sort", "direction"],
  paged: { key: "actions_caches" },
  result: caches,
});

export const getRepoCacheUsage = defineDataSource({
  name: "getRepoCacheUsage",
  description: "The number and size of a repository's caches.",
  scope: "repository",
  access,
  path: (_, { root }) => `${root}/actions/cache/usage`,
  result: usage,
});

export const getOrgCacheUsage = defineDataSource({
  name: "getOrgCacheUsage",
  description: "The number and size of all caches in an organization.",
  scope: "org",
  access: orgAccess,
  path: (_, { root }) => `${root}/actions/cache/usage`,
  result: record("OrgCacheUsage", { totalActiveCachesCount: count, totalActiveCachesSizeInBytes: count }),
});

export const listCacheUsageByRepository = defineDataSource({
  name: "listCacheUsageByRepository",
  description: "The number and size of the caches of each repository in an organization.",
  scope: "org",
  access: orgAccess,
  path: (_, { root }) => `${root}/actions/cache/usage-by-repository`,
  paged: { key: "repository_cache_usages" },
  result: z.array(usage),
});

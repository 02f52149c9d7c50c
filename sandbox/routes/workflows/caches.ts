import { createHash } from "node:crypto";
import { z } from "zod";
import { type Context, type Json, type Repository, type Route, fullName, notFound, route, timestamp } from "../../kit";
import type { Cache } from "./model";
import { ACTIONS, actionsOf, here, read, withId, withToken } from "./store";

const SORT_FIELDS = { created_at: "createdAt", last_accessed_at: "accessedAt", size_in_bytes: "bytes" } as const;
const orgAccess = { permission: "organization_administration", scopes: ["admin:org", "read:org"] };

const listFilters = z.object({
  key: z.string().default(""),
  ref: z.string().optional(),
  sort: z.enum(["created_at", "last_accessed_at", "size_in_bytes"]).default("last_accessed_at"),
  direction: z.enum(["asc", "desc"]).default("desc"),
});

function format({ id, ref, key, bytes, createdAt, accessedAt }: Cache): Json {
  return {
    id: BigInt(id),
    ref,
    key,
    version: createHash("sha256").update(key).digest("hex"),
    size_in_bytes: bytes,
    created_at: timestamp(createdAt),
    last_accessed_at: timestamp(accessedAt),
  };
}

/** A branch may be named with or without `refs/heads/`. */
function cachesOn(ctx: Context, ref: string | undefined): Cache[] {
  return here(ctx).caches.filter((cache) => ref === undefined || [ref, `refs/heads/${ref}`].includes(cache.ref));
}

function remove(ctx: Context, doomed: Cache[]): void {
  here(ctx).caches = here(ctx).caches.filter((cache) => !doomed.includes(cache));
}

function sizeOf(caches: Cache[]): number {
  return caches.reduce((sum, { bytes }) => sum + bytes, 0);
}

function usageOf(ctx: Context, repo: Repository): Json {
  const { caches } = actionsOf(ctx, repo.id);
  return {
    full_name: fullName(ctx, repo),
    active_caches_count: caches.length,
    active_caches_size_in_bytes: sizeOf(caches),
  };
}

export const cacheRoutes: Route[] = [
  route(`GET ${ACTIONS}/caches`, read, (ctx) => {
    const { key, ref, sort, direction } = ctx.filters(listFilters);
    const field = SORT_FIELDS[sort];
    const caches = cachesOn(ctx, ref)
      .filter((cache) => cache.key.startsWith(key))
      .sort((a, b) => (a[field] - b[field]) * (direction === "asc" ? 1 : -1));
    return ctx.counted("actions_caches", caches, format);
  }),

  // A list matches the start of a key, and a delete the whole key.
  route(`DELETE ${ACTIONS}/caches`, withToken, (ctx) => {
    const { key, ref } = ctx.filters(z.object({ key: z.string().min(1), ref: z.string().optional() }));
    const doomed = cachesOn(ctx, ref).filter((cache) => cache.key === key);
    if (doomed.length === 0) throw notFound();
    remove(ctx, doomed);
    return { total_count: doomed.length, actions_caches: doomed.map(format) };
  }),

  route(`DELETE ${ACTIONS}/caches/{cache_id}`, withToken, (ctx) => {
    remove(ctx, [withId(here(ctx).caches, ctx.param("cache_id"))]);
  }),

  route(`GET ${ACTIONS}/cache/usage`, read, (ctx) => usageOf(ctx, ctx.repo)),

  route("GET /orgs/{org}/actions/cache/usage", orgAccess, (ctx) => {
    const caches = ctx.orgRepositories().flatMap(({ id }) => actionsOf(ctx, id).caches);
    return { total_active_caches_count: caches.length, total_active_caches_size_in_bytes: sizeOf(caches) };
  }),

  route("GET /orgs/{org}/actions/cache/usage-by-repository", orgAccess, (ctx) => {
    const using = ctx.orgRepositories().filter(({ id }) => actionsOf(ctx, id).caches.length > 0);
    return ctx.counted("repository_cache_usages", using, (repo) => usageOf(ctx, repo));
  }),
];

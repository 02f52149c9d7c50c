import type { Caller } from "../model/tokens";
import { type Headers, Reply, refuse } from "./reply";
import type { World } from "./state";

export interface QuotaUsage {
  limit: number;
  used: number;
  remaining: number;
  /** In epoch seconds. */
  reset: number;
}

const LIMITS: Record<string, number> = {
  core: 5000,
  search: 30,
  code_search: 10,
  graphql: 5000,
  integration_manifest: 5000,
  dependency_snapshots: 100,
  dependency_sbom: 100,
  code_scanning_upload: 1000,
  code_scanning_autofix: 10,
  actions_runner_registration: 10000,
  scim: 15000,
  audit_log: 1750,
  source_import: 100,
};
const ANONYMOUS_LIMITS: Record<string, number> = { core: 60, search: 10 };
const PER_MINUTE = new Set(["search", "code_search", "dependency_snapshots", "source_import"]);

/** All of one user's tokens share their limits, and so do all of an installation's. */
export function accountOf(caller: Caller): string {
  if (caller.sort === "installation") return `installation ${caller.installationId}`;
  return caller.sort === "app" || caller.sort === "manage" ? caller.sort : caller.login;
}

/** The primary rate limit. */
export class Quota {
  readonly enabled: boolean;
  private readonly limits: Record<string, number>;
  private readonly windows = new Map<string, QuotaUsage>();

  constructor(private readonly world: World) {
    const { quota, edition } = world.settings;
    // GitHub Enterprise Server has no limits until an administrator sets them.
    this.enabled = edition !== "server" || quota !== undefined;
    this.limits = { ...LIMITS, ...(typeof quota === "number" ? { core: quota } : quota) };
  }

  usage(caller: Caller, bucket: string): QuotaUsage {
    const key = `${accountOf(caller)} ${bucket}`;
    const now = this.world.now() / 1000;
    const current = this.windows.get(key);
    if (current && now < current.reset) return current;
    const limit = (caller.sort === "anonymous" ? ANONYMOUS_LIMITS[bucket] : undefined) ?? this.limits[bucket] ?? 5000;
    const fresh = { limit, used: 0, remaining: limit, reset: Math.floor(now) + (PER_MINUTE.has(bucket) ? 60 : 3600) };
    this.windows.set(key, fresh);
    return fresh;
  }

  report(caller: Caller): Record<string, QuotaUsage> | undefined {
    if (!this.enabled) return undefined;
    return Object.fromEntries(Object.keys(this.limits).map((bucket) => [bucket, { ...this.usage(caller, bucket) }]));
  }

  charge(caller: Caller, bucket: string, points: number): void {
    const usage = this.usage(caller, bucket);
    usage.used += points;
    usage.remaining = Math.max(0, usage.remaining - points);
  }

  reset(): void {
    this.windows.clear();
  }
}

export function quotaHeaders(usage: QuotaUsage, bucket: string): Headers {
  const fields = Object.entries({ ...usage, resource: bucket });
  return Object.fromEntries(fields.map(([name, value]) => [`x-ratelimit-${name}`, String(value)]));
}

export function quotaRefusal(usage: QuotaUsage, bucket: string, status = 403): Reply {
  const [message, headers] = ["API rate limit exceeded.", quotaHeaders(usage, bucket)];
  if (bucket === "graphql") return new Reply(200, { errors: [{ type: "RATE_LIMITED", message }] }, headers);
  return refuse(status, message, headers).toReply();
}

import type { Reply } from "./request";

export interface Quota {
  limit: number;
  remaining: number;
  /** On the server's clock, in milliseconds. */
  resetAt: number;
}

/** The hourly REST quota of a token, as its replies tell it. */
export class QuotaGauge {
  /** Unset before the first reply, and on a server without limits. */
  latest: Quota | undefined;
  /** How many of this run's requests the server has counted. */
  spent = 0;

  observe({ status, headers }: Reply): void {
    const read = (name: string): number => Number(headers[`x-ratelimit-${name}`]);
    const quota = { limit: read("limit"), remaining: read("remaining"), resetAt: read("reset") * 1000 };
    if ((headers["x-ratelimit-resource"] ?? "core") !== "core" || !(quota.limit > 0)) return;
    if (!Number.isFinite(quota.remaining) || Number.isNaN(new Date(quota.resetAt).getTime())) return;
    if (status !== 304 && quota.remaining > 0) this.spent++;
    // Replies overtake each other.
    const { resetAt = 0, remaining = 0 } = this.latest ?? {};
    if (quota.resetAt > resetAt || (quota.resetAt === resetAt && quota.remaining < remaining)) this.latest = quota;
  }
}

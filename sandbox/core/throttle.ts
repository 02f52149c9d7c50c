import { GRAPHQL } from "../graphql/operation";
import type { LoggedRequest } from "./log";
import type { SecondaryLimits } from "./options";
import { type Refusal, refuse } from "./reply";
import type { World } from "./state";

const DOCUMENTED: SecondaryLimits = {
  concurrency: 100,
  pointsPerMinute: 900,
  writesPerMinute: 80,
  writesPerHour: 500,
  graphqlSecondsPerMinute: 60,
};
/** GraphQL allows 2,000 points a minute where an endpoint of REST allows 900. */
const GRAPHQL_SHARE = 2000 / 900;
const MINUTE = 60_000;

interface Budget {
  key: string;
  limit: number;
  spanMs: number;
  cost: number;
}

/** The secondary rate limits, as sliding windows. A refused request spends nothing. */
export class Throttle {
  private readonly limits: SecondaryLimits | undefined;
  /** For each budget, the time at which each point in its window was spent. */
  private readonly spent = new Map<string, number[]>();
  /** By account, the time that its GraphQL requests have taken. */
  private readonly computed = new Map<string, { at: number; milliseconds: number }[]>();

  constructor(private readonly world: World) {
    const chosen = world.settings.secondaryLimits;
    this.limits = chosen ? { ...DOCUMENTED, ...(chosen === true ? {} : chosen) } : undefined;
  }

  /** Spends the request's points, or throws a refusal whose `retry-after` is just long enough. */
  spend(account: string, request: LoggedRequest, concurrent: number): void {
    if (!this.limits) return;
    if (concurrent > this.limits.concurrency) throw throttleRefusal(1);
    const budgets = budgetsFor(this.limits, account, request);
    const now = this.world.now();
    const computeWaitMs = request.route === GRAPHQL ? this.waitToCompute(account, this.limits, now) : 0;
    const waitMs = Math.max(computeWaitMs, ...budgets.map((budget) => this.waitFor(budget, now)));
    if (waitMs > 0) throw throttleRefusal(Math.ceil(waitMs / 1000));
    for (const { key, cost } of budgets) this.spent.get(key)?.push(...Array<number>(cost).fill(now));
  }

  noteComputing(account: string, milliseconds: number): void {
    this.computed.get(account)?.push({ at: this.world.now(), milliseconds });
  }

  reset(): void {
    this.spent.clear();
    this.computed.clear();
  }

  private waitToCompute(account: string, { graphqlSecondsPerMinute }: SecondaryLimits, now: number): number {
    const recent = (this.computed.get(account) ?? []).filter(({ at }) => at + MINUTE > now);
    this.computed.set(account, recent);
    let left = graphqlSecondsPerMinute * 1000;
    const blocking = recent.findLast(({ milliseconds }) => (left -= milliseconds) <= 0);
    return blocking ? blocking.at + MINUTE - now : 0;
  }

  private waitFor({ key, limit, spanMs, cost }: Budget, now: number): number {
    const times = (this.spent.get(key) ?? []).filter((time) => time + spanMs > now);
    this.spent.set(key, times);
    const excess = times.length + cost - limit;
    return excess > 0 ? (times[excess - 1] ?? now) + spanMs - now : 0;
  }
}

function budgetsFor(
  limits: SecondaryLimits,
  account: string,
  { method, route = "", isWrite }: LoggedRequest,
): Budget[] {
  const limit = Math.round(limits.pointsPerMinute * (route === GRAPHQL ? GRAPHQL_SHARE : 1));
  const endpoint = { key: `${account} ${method} ${route}`, limit, spanMs: MINUTE };
  if (!isWrite) return [{ ...endpoint, cost: 1 }];
  return [
    { ...endpoint, cost: 5 },
    { key: `${account} minute`, limit: limits.writesPerMinute, spanMs: MINUTE, cost: 1 },
    { key: `${account} hour`, limit: limits.writesPerHour, spanMs: 60 * MINUTE, cost: 1 },
  ];
}

export function throttleRefusal(seconds: number | null, status = 403): Refusal {
  const message = "You have exceeded a secondary rate limit. Please wait before you try again.";
  return refuse(status, message, seconds === null ? {} : { "retry-after": String(seconds) });
}

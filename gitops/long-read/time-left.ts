import type { Quota } from "../../api/quota";
import type { Transport } from "../../api/transport";

const HOUR = 3_600_000;
/** Before this, the pace says little. */
const WARM_UP = 2000;

/** The milliseconds until the quota allows the last of these requests. */
export function quotaWait({ limit, remaining, resetAt }: Quota, requests: number, now: number): number {
  if (requests <= remaining) return 0;
  return Math.max(0, resetAt - now) + (Math.ceil((requests - remaining) / limit) - 1) * HOUR;
}

export function serverTime({ runtime, credentials }: Transport): number {
  return runtime.clock.now() + credentials.skew;
}

/** Estimates the rest of a read from its pace so far, and from the resets of the quota that it must wait for. */
export class TimeLeft {
  private start: { at: number; done: number } | undefined;
  /** The last step before any cost quota. A resumed read begins with those that the cache holds. */
  private free = { done: 0, spent: 0 };

  constructor(private readonly transport: Transport) {}

  /** In seconds. */
  after(done: number, total: number): number | undefined {
    const { runtime, quota } = this.transport;
    const now = runtime.clock.now();
    if (!this.start || done < this.start.done || done <= 1) {
      this.start = { at: now, done };
      this.free = { done, spent: quota.spent };
    }
    if (quota.spent === this.free.spent) this.free.done = done;
    const [left, elapsed] = [total - done, now - this.start.at];
    const requests = (left * (quota.spent - this.free.spent)) / Math.max(1, done - this.free.done);
    // The first replies of many steps come before any step ends, which would make each look dear.
    const wait = quota.latest ? quotaWait(quota.latest, Math.min(requests, 2 * left), serverTime(this.transport)) : 0;
    if (wait === 0 && elapsed < WARM_UP) return undefined;
    return Math.ceil(Math.max(wait, (left * elapsed) / Math.max(1, done - this.start.done)) / 1000);
  }
}

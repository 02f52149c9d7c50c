import pLimit from "p-limit";
import type { Clock } from "./clock";
import { CharterError } from "./errors";
import { settingName, type Settings } from "./settings";

const MINUTE = 60_000;
/** Half of what GitHub allows, so that two runs can share a credential. */
const MAX_CONCURRENT = 50;
/** The server counts a request a little later than we do. */
const WINDOW_MARGIN = 1000;

export interface Ticket {
  write: boolean;
  /** Searches, GraphQL and the audit log have separate rate limits, which do not delay other requests. */
  bucket: "core" | "search" | "code_search" | "graphql" | "audit_log";
  /** Other requests wait for its result, so it must not queue behind them. */
  mintsToken?: boolean;
  signal?: AbortSignal;
}

/** Remembers what was spent, to tell when `limit` allows more. */
class SlidingWindow {
  private spent: number[] = [];

  constructor(
    private readonly limit: number,
    private readonly length: number,
  ) {}

  opensAt(cost: number): number {
    const blocking = cost > 0 ? this.spent.at(cost - this.limit - 1) : undefined;
    return blocking === undefined ? 0 : blocking + this.length + WINDOW_MARGIN;
  }

  spend(cost: number, at: number): void {
    this.spent.push(...Array<number>(cost).fill(at));
    if (this.spent.length > 4 * this.limit) this.spent = this.spent.slice(-2 * this.limit);
  }

  refund(cost: number, at: number): void {
    const index = this.spent.indexOf(at);
    if (index >= 0) this.spent.splice(index, cost);
  }
}

/** Lets requests go at full speed until the first one is rate limited, and at the documented rates from then on. */
export class Pacer {
  /** Set once a request has failed because its wait would be too long. */
  stoppedBy: CharterError | undefined;
  private readonly slots = pLimit(MAX_CONCURRENT);
  /** Only the first requests of a queue watch the clock. Otherwise, each opening would wake thousands. */
  private readonly queues = new Map<string, ReturnType<typeof pLimit>>();
  private readonly heldUntil = { core: 0, search: 0, code_search: 0, graphql: 0, audit_log: 0 };
  private readonly limits = [
    { window: new SlidingWindow(900, MINUTE), read: 1, write: 5 },
    { window: new SlidingWindow(80, MINUTE), read: 0, write: 1 },
    { window: new SlidingWindow(500, 60 * MINUTE), read: 0, write: 1 },
  ];
  private throttled = false;
  private nextWriteAt = 0;
  private announcedUntil = 0;

  constructor(
    private readonly settings: Settings,
    private readonly clock: Clock,
    private readonly announce: (message: string) => void,
  ) {}

  /**
   * Sends when it is the ticket's turn. `prepare` runs after any wait, as a token may have expired during it, and
   * outside the concurrency limit, as it may send a request of its own.
   */
  run<P, T>(ticket: Ticket, prepare: () => Promise<P>, send: (prepared: P, at: number) => Promise<T>): Promise<T> {
    const name = [ticket.bucket, ticket.write, ticket.mintsToken].join();
    const queue = this.queues.get(name) ?? pLimit(MAX_CONCURRENT);
    this.queues.set(name, queue);
    return queue(() => this.sendInTurn(ticket, prepare, send));
  }

  private async sendInTurn<P, T>(
    ticket: Ticket,
    prepare: () => Promise<P>,
    send: (prepared: P, at: number) => Promise<T>,
  ): Promise<T> {
    for (;;) {
      await this.waitForTurn(ticket);
      const prepared = await prepare();
      const sent = await this.slots(async () => {
        const now = this.clock.now();
        if (this.turnAt(ticket) > now) return undefined;
        this.recordUsage(ticket, now);
        return { result: await send(prepared, now) };
      });
      if (sent) return sent.result;
    }
  }

  /** The server refused the request sent at `sentAt` and asks for a pause. */
  refused(ticket: Ticket, sentAt: number, pause: number, bucket: Ticket["bucket"]): void {
    this.heldUntil[bucket] = Math.max(this.heldUntil[bucket], this.clock.now() + pause);
    this.throttled ||= bucket === "core";
    for (const limit of this.limits) limit.window.refund(ticket.write ? limit.write : limit.read, sentAt);
  }

  private recordUsage(ticket: Ticket, now: number): void {
    for (const limit of this.limits) limit.window.spend(ticket.write ? limit.write : limit.read, now);
    if (ticket.write && this.settings.writesPerMinute) this.nextWriteAt = now + MINUTE / this.settings.writesPerMinute;
  }

  private turnAt(ticket: Ticket): number {
    return Math.max(this.limitedUntil(ticket), ticket.write ? this.nextWriteAt : 0);
  }

  private limitedUntil(ticket: Ticket): number {
    const latest = this.clock.now() + this.settings.maxWait * 1000;
    // Which writes count is not documented: rather than fail on our own estimate, let the server decide.
    const paced = (this.throttled ? this.limits : [])
      .map((limit) => limit.window.opensAt(ticket.write ? limit.write : limit.read))
      .filter((at) => at <= latest);
    return Math.max(this.heldUntil.core, this.heldUntil[ticket.bucket], ...paced);
  }

  private async waitForTurn(ticket: Ticket): Promise<void> {
    for (let now = this.clock.now(); this.turnAt(ticket) > now; now = this.clock.now()) {
      const until = this.limitedUntil(ticket);
      if (until > now) this.announceWait(until, Math.ceil((until - now) / 1000));
      await this.clock.sleep(this.turnAt(ticket) - now, ticket.signal);
    }
  }

  private announceWait(until: number, seconds: number): void {
    const { maxWait, connection } = this.settings;
    const time = new Date(until).toISOString().replace(/\.\d+/, "");
    if (seconds > maxWait) {
      this.stoppedBy = new CharterError(
        `The rate limit lasts until ${time}, ${seconds} s from now, and the longest wait allowed is ${maxWait} s. ` +
          `Run again then, or raise ${settingName("maxWait", connection)}.`,
      );
      throw this.stoppedBy;
    }
    // Many requests share one wait; say it once.
    if (until < this.announcedUntil + 10_000) return;
    this.announcedUntil = until;
    this.announce(`Rate limit: waiting ${seconds} s, until ${time}.`);
  }
}

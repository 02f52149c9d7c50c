import pLimit from "p-limit";
import type { Reply } from "../request";
import type { Runtime } from "../transport";

const MINUTE = 60_000;
/** The server counts a query a little later than we do. */
const WINDOW = MINUTE + 1000;
/** The server ends a query after this long. */
const LONGEST_QUERY = 10_000;
const MAX_CONCURRENT = 10;

/** GitHub allows GraphQL 60 seconds of computing a minute. Heavy queries wait here, going by how long replies took. */
export class TimeBudget {
  private readonly slots = pLimit(MAX_CONCURRENT);
  private readonly running = new Set<Promise<unknown>>();
  private spent: { at: number; took: number }[] = [];
  private expected = LONGEST_QUERY / 2;
  private announcedUntil = 0;

  constructor(
    private readonly runtime: Pick<Runtime, "clock" | "announce">,
    /** In milliseconds. Rather than wait longer on our own estimate, we let the server decide. */
    private readonly longestWait: number,
  ) {}

  run<T extends Pick<Reply, "took">>(send: () => Promise<T>): Promise<T> {
    return this.slots(async () => {
      for (let wait = this.nextWait(); wait; wait = this.nextWait()) await wait;
      const reply = this.measure(send);
      const ended: Promise<unknown> = reply.catch(() => undefined).then(() => this.running.delete(ended));
      this.running.add(ended);
      return reply;
    });
  }

  private nextWait(): Promise<unknown> | undefined {
    const { clock, announce } = this.runtime;
    const now = clock.now();
    this.spent = this.spent.filter(({ at }) => at + WINDOW > now);
    const used = this.spent.reduce((sum, { took }) => sum + took, 0);
    if (used + (this.running.size + 1) * this.expected <= MINUTE) return undefined;
    if (this.running.size > 0) return Promise.race(this.running);
    const until = (this.spent[0]?.at ?? now) + WINDOW;
    if (until - now > this.longestWait) return undefined;
    if (until - now > LONGEST_QUERY && until > this.announcedUntil) {
      this.announcedUntil = until + LONGEST_QUERY;
      announce(`Rate limit: waiting ${Math.ceil((until - now) / 1000)} s, as GraphQL has used this minute's time.`);
    }
    return clock.sleep(until - now);
  }

  private async measure<T extends Pick<Reply, "took">>(send: () => Promise<T>): Promise<T> {
    const { clock } = this.runtime;
    const start = clock.now();
    let reply: T | undefined;
    try {
      return (reply = await send());
    } finally {
      this.expected = Math.min(reply?.took ?? clock.now() - start, LONGEST_QUERY);
      this.spent.push({ at: clock.now(), took: this.expected });
    }
  }
}

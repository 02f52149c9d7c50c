import { CharterError } from "../../api/errors";
import { variableName } from "../../api/settings";
import type { Transport } from "../../api/transport";
import type { Scope } from "../../provider/inventory";
import type { Session, SessionOptions } from "../../provider/session";
import { withCache, type DiskCache } from "../cache";
import { option, type CommonOptions, type LongReadOptions, type ScopeOptions } from "../options";
import { describeDuration, type Progress } from "../progress";
import { count } from "../report/wording";
import { DiskJournal } from "./journal";
import { quotaWait, serverTime, TimeLeft } from "./time-left";

/** Seconds. A little more than the quota's hour. */
const WAIT_FOR_RESET = 3700;
/** A log has no progress line, so it gets a message this often. */
const REPORT_EVERY = 5 * 60_000;

type Options = CommonOptions & LongReadOptions & ScopeOptions & { rules?: string[] };

/** Runs a command whose read may outlast the quota. Unless `work` calls `end`, the next run goes on from there. */
export function withLongRead<T>(
  command: string,
  options: Options,
  progress: Progress,
  work: (read: LongRead) => Promise<T>,
): Promise<T> {
  return withCache(options, progress, async (cache) => {
    const read = new LongRead(command, options, progress, cache);
    try {
      return await work(read);
    } catch (error) {
      if (error instanceof CharterError) read.requireUninterrupted();
      throw error;
    } finally {
      await read.drain();
    }
  });
}

export class LongRead {
  /** For the session that reads. */
  readonly runtime: SessionOptions;
  private readonly journal: DiskJournal | undefined;
  private transport: Transport | undefined;

  constructor(
    private readonly command: string,
    private readonly options: Options,
    private readonly progress: Progress,
    private readonly cache: DiskCache | undefined,
  ) {
    this.journal = cache && new DiskJournal(cache, options.restart === true);
    this.runtime = { env: options.env, announce: progress.announce, cache, journal: this.journal };
  }

  /** Call it once the repositories are listed, so that a resumed read starts from the list as it is now. */
  begin(session: Session, { org, repositories: listed }: Pick<Scope, "org" | "repositories">, requests: number): void {
    const { transport } = session.client();
    this.transport = transport;
    this.showTimeLeft(transport);
    const { all = false, kinds, repositories, rules } = this.options;
    // A short read is cheap to repeat, which is better than using old replies.
    if (repositories === undefined) return;
    const name = JSON.stringify([this.command, org.toLowerCase(), all, kinds, repositories, rules]);
    this.journal?.begin(
      name,
      listed.map(({ id }) => id),
    );
    this.announceCost(transport, requests);
  }

  /** A read can fail while others that it has paid for are under way. */
  async drain(): Promise<void> {
    if (this.transport?.interruption) await this.transport.drain();
  }

  /** Fails if the rate limit or the network kept a part from being read. */
  requireUninterrupted(): void {
    const { stop } = this;
    if (stop) throw new CharterError(`the ${this.command} is not complete, so nothing was written. ${stop}`);
  }

  /** Gives what the user must know about the result. */
  end(): string[] {
    const { stop, journal } = this;
    if (!stop) journal?.end();
    const notes = stop ? [`The ${this.command} is not complete. ${stop}`] : [];
    if (!journal?.recalled) return notes;
    const since = new Date(journal.recalled.since).toISOString().replace(/\.\d+/, "");
    return [
      ...notes,
      `This ${this.command} went on from one that began at ${since}, and reused ${count(journal.recalled.count, "answer")} ` +
        `that no ETag can confirm. ${option("restart")} reads those again.`,
    ];
  }

  private get stop(): string | undefined {
    const cause = this.transport?.interruption?.message;
    return cause && `${cause} ${this.nextRun}`;
  }

  private get nextRun(): string {
    if (!this.cache) return "Without the cache, the next run starts from the beginning.";
    return ["The same command goes on from where it stopped.", ...this.cache.notes].join(" ");
  }

  private announceCost(transport: Transport, requests: number): void {
    const { latest: quota } = transport.quota;
    if (!quota) return;
    const { announce } = this.progress;
    const [remaining, limit] = [quota.remaining, quota.limit].map((number) => number.toLocaleString("en"));
    const reset = new Date(quota.resetAt).toISOString().slice(11, 16);
    const free = this.cache ? " Replies that the cache holds are free." : "";
    announce(`The quota has ${remaining} of ${limit} requests left until ${reset} UTC.${free}`);
    if (requests <= quota.remaining) return;
    const time = describeDuration(quotaWait(quota, requests, serverTime(transport)) / 1000);
    const plan =
      transport.settings.maxWait >= 3600
        ? "It waits for each reset."
        : `It may stop when the quota is spent. ${this.nextRun} To wait instead, set ${variableName("maxWait")}=${WAIT_FOR_RESET}.`;
    announce(`If all of it costs quota, the ${this.command} takes about ${time}. ${plan}`);
  }

  private showTimeLeft(transport: Transport): void {
    const { clock } = transport.runtime;
    const timeLeft = new TimeLeft(transport);
    let reportedAt = clock.now();
    this.progress.estimate = ({ phase, done, total }) => {
      // After an interruption, the remaining steps fail at once.
      const seconds = total > 0 && !transport.interruption ? timeLeft.after(done, total) : undefined;
      if (seconds && clock.now() - reportedAt >= REPORT_EVERY) {
        reportedAt = clock.now();
        this.progress.announce(`${phase}: ${done} of ${total} done, about ${describeDuration(seconds)} left.`);
      }
      return seconds;
    };
  }
}

import { z } from "zod";
import { ApiError } from "../../../api/errors";
import { linkOf, MAX_PAGES } from "../../../api/paging";
import { unexpectedReply } from "../../../api/reply";
import type { Headers, Reply } from "../../../api/request";
import { inSnakeCase, openCall, type Call, type CallContext } from "../../../provider/call";
import { field, type Props } from "../../../provider/fields";
import { fieldsOf } from "../../../provider/kind";
import type { Session } from "../../../provider/session";
import type { PollOptions } from "./poll-options";

const DEFAULT_SECONDS = 60;
const MAX_SECONDS = 86_400;
const MAX_FAILED_POLLS = 10;
const MAX_REMEMBERED = 100_000;
const MAX_EVENTS = 300;

const POLL_FIELDS = fieldsOf({
  signal: field(z.instanceof(AbortSignal, { error: "must be an AbortSignal" }).optional(), "Ends the loop."),
  skipExisting: field(z.boolean().optional(), "Skip the items that already exist at the first poll."),
  intervalSeconds: field(z.number().positive().max(MAX_SECONDS).optional(), "The minimum time between polls."),
});

/** An event never changes. A notification does, and has `updatedAt`. */
interface Item {
  id: string;
  updatedAt?: string;
}

const versionOf = ({ updatedAt = "" }: Item): number => Date.parse(updatedAt) || 0;

/** One list, and what has been seen of it. */
class Feed {
  /** The least time that the server wants between polls. */
  seconds = DEFAULT_SECONDS;
  private conditions: Headers = {};
  private readonly seen = new Map<string, number>();

  constructor(
    private readonly call: Call,
    private readonly args: Props & PollOptions,
    private readonly context: CallContext,
  ) {}

  /** What is new, oldest first. A poll that fails half way leaves no mark, so the next one finds its items. */
  async news(): Promise<Item[]> {
    const { call, args, context } = this;
    const perPage = (typeof call.paged === "object" ? call.paged.perPage : undefined) ?? 100;
    const first = await context.request("GET", call.path?.(args, context) ?? "", undefined, {
      query: { ...inSnakeCase(args, Array.isArray(call.query) ? call.query : []), per_page: perPage },
      // An ETag depends on `accept`, which would change once the dialect is known.
      headers: { accept: "application/json", ...this.conditions },
      signal: args.signal,
    });
    this.seconds = Math.min(Math.max(Number(first.headers["x-poll-interval"]), 0) || this.seconds, MAX_SECONDS);
    if (first.status === 304) return [];
    const items = await this.itemsFrom(first);
    const isDated = items.some(({ updatedAt }) => updatedAt !== undefined);
    if (!isDated && this.seen.size > 0 && items.length >= MAX_EVENTS && items.every((item) => this.isNew(item))) {
      context.announce(`${call.name}: the server keeps only ${MAX_EVENTS} events, so some may have been missed.`);
    }
    this.conditions = conditionsAfter(first, isDated);
    return items.reverse().filter((item) => this.admit(item));
  }

  private async itemsFrom(first: Reply): Promise<Item[]> {
    const items: Item[] = [];
    const visited = new Set<string>();
    for (let reply = first; ;) {
      items.push(...this.context.parse(reply, this.call.result as z.ZodType<Item[]>));
      const [next, oldest] = [linkOf(reply, "next")?.href, items.at(-1)];
      // Notifications come in the order of their updates. An event may turn up late, on any page.
      if (!next || (oldest?.updatedAt !== undefined && !this.isNew(oldest))) return items;
      if (visited.has(next) || visited.add(next).size >= MAX_PAGES) throw unexpectedReply(reply, "its pages never end");
      reply = await this.context.request("GET", next, undefined, { signal: this.args.signal });
    }
  }

  private isNew(item: Item): boolean {
    return versionOf(item) > (this.seen.get(item.id) ?? -1);
  }

  /** Remembers an item, and tells whether it was new. */
  private admit(item: Item): boolean {
    if (!this.isNew(item)) return false;
    this.seen.delete(item.id);
    this.seen.set(item.id, versionOf(item));
    if (this.seen.size > MAX_REMEMBERED) this.seen.delete(this.seen.keys().next().value ?? "");
    return true;
  }
}

function conditionsAfter({ headers, date }: Reply, isDated: boolean): Headers {
  const modified = headers["last-modified"];
  // A date in the second of the reply would hide whatever else happens in that second.
  const isSettled = isDated && Date.parse(modified ?? "") < date;
  return isSettled ? { "if-modified-since": modified } : { "if-none-match": headers.etag };
}

function isOutage(error: unknown): error is ApiError {
  return error instanceof ApiError && (error.status ?? 500) >= 500;
}

/** The items of a list of events or notifications, each once, as they appear. */
export async function* poll<T>(list: Call, given: unknown, session: Session): AsyncGenerator<T, void> {
  const call = { ...list, name: list.name.replace(/^list/, "poll"), fields: [...list.fields, ...POLL_FIELDS] };
  const { args, context, explain } = await openCall(call, given, session);
  const { signal, skipExisting, intervalSeconds = 0, limit = Infinity } = args as PollOptions & { limit?: number };
  const { clock } = context;
  const feed = new Feed(call, args, context);
  const isAborted = (): boolean => signal?.aborted === true;
  let [yielded, failures, dueAt] = [0, 0, 0];
  for (let isFirst = true; !isAborted(); isFirst = false) {
    let items: Item[] = [];
    try {
      if (dueAt > clock.now()) await clock.sleep(dueAt - clock.now(), signal);
      items = await feed.news();
      failures = 0;
    } catch (error) {
      if (isAborted()) return;
      // To end the loop at an outage would lose what it has seen, and a new one would repeat that.
      if (isFirst || !isOutage(error) || ++failures >= MAX_FAILED_POLLS) throw await explain(error);
      context.announce(`${call.name}: a poll failed (${error.reason}). Trying again at the next poll.`);
    }
    dueAt = clock.now() + Math.max(feed.seconds, intervalSeconds) * 1000;
    for (const item of isFirst && skipExisting ? [] : items) {
      if (isAborted()) return;
      yield item as T;
      if (++yielded >= limit) return;
    }
  }
}

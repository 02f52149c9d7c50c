import { z } from "zod";
import {
  type Access,
  type Context,
  type Json,
  type Route,
  type World,
  found,
  formatRepository,
  fullName,
  reply,
  repositoryById,
  route,
  slice,
  task,
} from "../../kit";
import { POLL_INTERVAL } from "./events";

const PAGE = { size: 50, max: 50 };
const MAX_MARKED_AT_ONCE = 100;
const MARKING_MS = 5000;

interface Subject {
  repositoryId: number;
  number: number;
  title: string;
  isPull: boolean;
}

interface Thread extends Subject {
  id: number;
  login: string;
  reason: string;
  unread: boolean;
  updated_at: string;
  last_read_at: string | null;
}

export const threads = slice<Thread[]>("notification threads", () => []);

/** A user has one thread for each subject. Once its reason is a mention, it stays one. */
export function notify(world: World, login: string, subject: Subject, reason: string): void {
  const { repositoryId, number, title, isPull } = subject;
  const all = world.state(threads);
  const known = all.find(
    (each) => each.login === login && each.repositoryId === repositoryId && each.number === number,
  );
  const news = { title, reason: known?.reason === "mention" ? "mention" : reason, unread: true };
  if (known) Object.assign(known, news, { updated_at: world.timestamp() });
  else {
    const stamps = { updated_at: world.timestamp(), last_read_at: null };
    all.push({ id: all.length + 1, login, repositoryId, number, isPull, ...news, ...stamps });
  }
}

interface Marking {
  login: string;
  until: string;
  read: boolean;
}

function coveredBy(world: World, { login, until, read }: Marking): Thread[] {
  return world
    .state(threads)
    .filter((each) => each.login === login && each.unread === read && Date.parse(each.updated_at) <= Date.parse(until));
}

const mark = task<Marking>("mark notifications", (world, marking) => {
  for (const thread of coveredBy(world, marking)) {
    thread.unread = !marking.read;
    if (marking.read) thread.last_read_at = world.timestamp();
  }
});

/** Latest first. */
function ownThreads(ctx: Context): Thread[] {
  return ctx
    .state(threads)
    .filter(({ login, repositoryId }) => login === ctx.caller.login && ctx.repositories([repositoryId]).length > 0)
    .sort((a, b) => b.updated_at.localeCompare(a.updated_at) || b.id - a.id);
}

function formatThread(ctx: Context, thread: Thread): Json {
  const { id, title, isPull, reason, unread, updated_at, last_read_at } = thread;
  const repo = found(repositoryById(ctx, thread.repositoryId));
  const about = ctx.url(`/repos/${fullName(ctx, repo)}/${isPull ? "pulls" : "issues"}/${thread.number}`);
  const url = ctx.url(`/notifications/threads/${id}`);
  return {
    id: String(id),
    repository: formatRepository(ctx, repo),
    subject: { title, url: about, latest_comment_url: about, type: isPull ? "PullRequest" : "Issue" },
    reason,
    unread,
    updated_at,
    last_read_at,
    url,
    subscription_url: `${url}/subscription`,
  };
}

const time = z.iso.datetime({ offset: true });
const filters = z.object({
  all: z.stringbool().default(false),
  participating: z.stringbool().default(false),
  since: time.transform(Date.parse).default(-Infinity),
  before: time.transform(Date.parse).default(Infinity),
});
const access: Access = { takes: ["classic"], scopes: ["notifications", "repo"] };

export const notificationRoutes: Route[] = [
  route("GET /notifications", access, (ctx) => {
    const { all, participating, since, before } = ctx.filters(filters);
    const own = ownThreads(ctx);
    Object.assign(ctx.replyHeaders, POLL_INTERVAL);
    if (own[0]) ctx.replyHeaders["last-modified"] = new Date(own[0].updated_at).toUTCString();
    const listed = own
      .filter(({ unread, reason }) => (all || unread) && !(participating && reason === "subscribed"))
      .filter(({ updated_at }) => Date.parse(updated_at) > since && Date.parse(updated_at) < before);
    return ctx.page(listed, PAGE).map((thread) => formatThread(ctx, thread));
  }),

  route("PUT /notifications", access, (ctx) => {
    const body = ctx.body(z.object({ last_read_at: time.optional(), read: z.boolean().default(true) }));
    const marking = { login: ctx.caller.login, until: body.last_read_at ?? ctx.timestamp(), read: body.read };
    if (coveredBy(ctx, marking).length <= MAX_MARKED_AT_ONCE) {
      mark.run(ctx, marking);
      return reply(205);
    }
    ctx.later(MARKING_MS, mark, marking);
    return reply(202, { message: "There are too many to mark at once. They are being marked in the background." });
  }),

  route("GET /notifications/threads/{thread_id}", access, (ctx) =>
    formatThread(ctx, found(ownThreads(ctx).find(({ id }) => id === ctx.id("thread_id")))),
  ),
];

import { describe, expect, onTestFinished, test, vi } from "vitest";
import { dataSourceNamed } from "../../../resources/data";
import { poll } from "../../../resources/activity/data/poll";
import { Session } from "../../../provider/session";
import type { Sandbox } from "../../../sandbox";
import { events } from "../../../sandbox/routes/activity/events";
import * as extras from "../../../sdk/extras/activity";
import { addNotifications } from "../../support/activity";
import { pushFile } from "../../support/contents";
import { openSandbox, DIALECTS, outside } from "../../support/sandbox";

/** Polls once, and again after each step. Steps run during the waits, and the wait after the last is aborted. */
async function follow(sandbox: Sandbox, list: string, args: object, ...steps: (() => unknown)[]) {
  const stop = new AbortController();
  const [items, waits, said]: [any[], number[], string[]] = [[], [], []];
  const clock = {
    now: () => sandbox.clock.now(),
    async sleep(milliseconds: number, signal?: AbortSignal) {
      // The shorter ones are the pauses between the tries of one request.
      if (milliseconds > 5000) {
        if (steps.length === 0) stop.abort();
        signal?.throwIfAborted();
        waits.push(Math.ceil(milliseconds / 10_000) * 10);
        await steps.shift()?.();
      }
      sandbox.clock.advance(milliseconds);
    },
  };
  const session = new Session({ env: sandbox.env, clock, announce: (message) => said.push(message) });
  for await (const item of poll(dataSourceNamed(list), { ...args, signal: stop.signal }, session)) items.push(item);
  return { items, waits, said, statuses: sandbox.requests.map(({ status }) => status) };
}

const idle = () => {};
const titlesOf = (threads: any[]) => threads.map(({ subject }) => subject.title);
const comment = (sandbox: Sandbox) => outside(sandbox, "POST", "/repos/acme/web/issues/1/comments", { body: "Hi" });

/** Adds events with these ids, as the latest or at a place in the past. */
function addEvents(sandbox: Sandbox, from: number, count: number, location = Infinity) {
  const all = sandbox.state(events);
  all.splice(location, 0, ...Array.from({ length: count }, (_, i) => ({ ...all[0]!, id: from + i })));
}

describe.each(DIALECTS)("spelled for %s", (dialect) => {
  test("events come once, oldest first, and a quiet poll is free", async () => {
    const sandbox = await openSandbox({ dialect });
    const push = async () => {
      for (const path of ["a", "b"]) await pushFile(sandbox, "web", path, path);
    };
    const { items, waits, statuses } = await follow(sandbox, "listOrgEvents", {}, idle, push, idle);
    expect(items.map(({ type }) => type)).toEqual(["WatchEvent", "PushEvent", "PushEvent"]);
    expect(items[2].payload.before).toBe(items[1].payload.head);
    expect([statuses, waits]).toEqual([
      [200, 304, 200, 304],
      [60, 60, 60],
    ]);
    expect(sandbox.requests.map(({ cost }) => cost)).toEqual([1, 0, 1, 0]);
  });

  test("notifications are polled by date, and a thread comes again only when it is updated", async () => {
    const sandbox = await openSandbox({ dialect });
    sandbox.clock.advance(2000);
    const { items, statuses } = await follow(sandbox, "listNotifications", {}, idle, () => comment(sandbox), idle);
    expect(items.map(({ id }) => id)).toEqual(["1", "2", "3", "1"]);
    expect(statuses).toEqual([200, 304, 200, 304]);
    expect(sandbox.requests.filter(({ headers }) => headers["if-modified-since"])).toHaveLength(3);
  });
});

test("a date in the second of its reply is not trusted", async () => {
  const sandbox = await openSandbox();
  const date = new Date(sandbox.clock.now() + 2000).toUTCString();
  const body = [{ id: "9", subject: { title: "t", type: "Issue" }, reason: "author", unread: true, updated_at: date }];
  sandbox.faults.add({ kind: "status", status: 200, body, headers: { date, "last-modified": date } });
  expect((await follow(sandbox, "listNotifications", {}, idle)).items).toHaveLength(4);
});

test("new notifications are read only as far back as they go", async () => {
  const sandbox = await openSandbox();
  addNotifications(sandbox, 197);
  const burst = () => {
    sandbox.clearLog();
    addNotifications(sandbox, 60, 1000);
  };
  const { items, statuses } = await follow(sandbox, "listNotifications", { skipExisting: true }, burst);
  expect(titlesOf(items)).toEqual(Array.from({ length: 60 }, (_, i) => String(1000 + i)));
  expect(statuses).toEqual([200, 200]);
});

test("the interval rises when the server says so, and a longer one of the user's holds", async () => {
  const sandbox = await openSandbox();
  const load = () => sandbox.faults.add({ kind: "status", status: 304, headers: { "x-poll-interval": "300" } });
  expect((await follow(sandbox, "listPublicEvents", { intervalSeconds: 1 }, load, idle, idle)).waits).toEqual([
    60, 300, 60,
  ]);
  expect((await follow(sandbox, "listPublicEvents", { intervalSeconds: 90 }, idle)).waits).toEqual([90]);
});

test("an event that turns up late on a later page is found, and a shifted page repeats none", async () => {
  const sandbox = await openSandbox();
  addEvents(sandbox, 5000, 150);
  const late = () => {
    addEvents(sandbox, 1, 1, 3);
    addEvents(sandbox, 6000, 1);
    sandbox.faults.add({ kind: "page-shift", by: -2, skip: 1 });
  };
  const ids = (await follow(sandbox, "listRepoEvents", { repository: "web" }, late)).items.map(({ id }) => id);
  expect([ids.length, ...ids.slice(-2)]).toEqual([153, "1", "6000"]);
});

test("a gap beyond the server's 300 events is announced", async () => {
  const sandbox = await openSandbox();
  const { items, said } = await follow(sandbox, "listOrgEvents", {}, () => addEvents(sandbox, 5000, 350));
  expect([items.length, said]).toEqual([301, [expect.stringContaining("may have been missed")]]);
});

test("an outage in the middle of a poll loses and repeats nothing", async () => {
  const sandbox = await openSandbox();
  const outage = () => {
    addEvents(sandbox, 5000, 120);
    sandbox.faults.add({ kind: "status", status: 503, skip: 1, times: "always" });
  };
  const { items, said } = await follow(sandbox, "listOrgEvents", {}, outage, () => sandbox.faults.clear());
  expect([items.length, said]).toEqual([121, [expect.stringContaining("a poll failed")]]);
});

test.each([
  [503, 10],
  [401, 1],
])("a lasting %i ends the loop at poll %i after the first", async (status, polls) => {
  const sandbox = await openSandbox();
  const fail = vi.fn(() => sandbox.faults.add({ kind: "status", status, times: "always" }));
  await expect(follow(sandbox, "listOrgEvents", {}, ...Array(20).fill(fail))).rejects.toThrow(String(status));
  expect(fail).toHaveBeenCalledTimes(polls);
});

describe("the exported functions", () => {
  async function openInEnvironment() {
    const sandbox = await openSandbox();
    for (const [name, value] of Object.entries(sandbox.env)) vi.stubEnv(name, value);
    onTestFinished(() => void vi.unstubAllEnvs());
    return sandbox;
  }

  test.each([
    ["pollNotifications", {}, "/notifications"],
    ["pollPublicEvents", {}, "/events"],
    ["pollNetworkEvents", { repository: "web" }, "/networks/acme/web/events"],
    ["pollOrgEvents", {}, "/orgs/acme/events"],
    ["pollRepoEvents", { repository: "web" }, "/repos/acme/web/events"],
  ] as const)("%s ends at its limit", async (name, args, path) => {
    const sandbox = await openInEnvironment();
    const items = [];
    for await (const item of extras[name]({ ...args, limit: 1 } as any)) items.push(item);
    expect([items.length, sandbox.requests.map((request) => request.path)]).toEqual([1, [path]]);
  });

  test("an abort ends a wait, a request and a batch", async () => {
    const sandbox = await openInEnvironment();
    const stop = new AbortController();
    const { signal } = stop;
    const [waiting, batch] = [extras.pollOrgEvents({ signal }), extras.pollNotifications({ signal })];
    await Promise.all([waiting.next(), batch.next()]);
    sandbox.faults.add({ kind: "hang" });
    const pending = [waiting.next(), extras.pollPublicEvents({ signal }).next()];
    await vi.waitFor(() => expect(sandbox.requests).toHaveLength(3), 20_000);
    stop.abort();
    expect((await Promise.all([...pending, batch.next()])).map(({ done }) => done)).toEqual([true, true, true]);
  });

  test("bad input is refused before any request", async () => {
    const sandbox = await openInEnvironment();
    const first = (args: any) => extras.pollOrgEvents(args).next();
    await expect(first({ intervalSeconds: 0 })).rejects.toThrow("pollOrgEvents: intervalSeconds");
    await expect(first({ signal: new AbortController() })).rejects.toThrow("signal: must be an AbortSignal");
    expect(sandbox.requests).toEqual([]);
  });
});

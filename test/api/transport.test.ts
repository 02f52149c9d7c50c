import nock from "nock";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { z } from "zod";
import { path } from "../../api/path";
import { Session } from "../../provider/session";

const ORIGIN = "http://127.0.0.1:4011";
const OTHER = "http://127.0.0.1:4012";

beforeAll(() => nock.disableNetConnect());
afterEach(() => nock.cleanAll());
afterAll(() => nock.restore());

function scripted(env: Record<string, string> = {}) {
  const waits: number[] = [];
  const announced: string[] = [];
  let now = Date.now();
  const clock = { now: () => now, sleep: async (ms: number) => void (waits.push(ms), (now += ms)) };
  const session = new Session({
    env: { CHARTER_BASE_URL: ORIGIN, CHARTER_TOKEN: "hush-token", ...env },
    clock,
    announce: (message) => void announced.push(message),
  });
  return { api: session.client(), server: nock(ORIGIN), waits, announced };
}

test("a read is repeated after a server error, a broken connection and a page that is not JSON", async () => {
  const { api, server, waits } = scripted();
  server.get("/x").reply(503);
  server.get("/x").replyWithError(Object.assign(new Error("reset"), { code: "ECONNRESET" }));
  server.get("/x").reply(200, "<html>");
  server.get("/x").reply(200, { ok: true });
  expect((await api.request("GET", "/x")).body).toEqual({ ok: true });
  expect(waits).toHaveLength(3);
});

test("a POST with no clear answer is not sent again", async () => {
  const { api, server } = scripted();
  server.post("/x").reply(502).post("/x").reply(201);
  await expect(api.post("/x", {})).rejects.toMatchObject({ status: 502, unclear: true });
  expect(server.pendingMocks()).toHaveLength(1);
});

test("a server that stays down ends in an error with a next step", async () => {
  const { api, server } = scripted();
  server.get("/x").times(4).reply(500, { message: "Broken" }, { "x-github-request-id": "AB:12" });
  await expect(api.request("GET", "/x")).rejects.toThrow(`GET ${ORIGIN}/x: Broken (500, request id AB:12). Run again`);
});

test.each([
  [{ errors: [{ field: "name", code: "invalid", value: "hush-value" }] }, "Failed: name: invalid"],
  [{ errors: ["one", "two"] }, "Failed: one; two"],
  [{ errors: "bare hush-token \u001b[2J" }, "Failed: bare [secret] \\u001b[2J"],
])("the reason of a refusal is shown, and no secret: %j", async (body, reason) => {
  const { api, server } = scripted();
  server.put("/x").reply(422, { message: "Failed", ...body });
  await expect(api.put("/x", {})).rejects.toMatchObject({ reason });
});

test.each([
  [429, { "retry-after": "7" }, "", [7000]],
  [403, {}, "You have exceeded a secondary rate limit", [60_000]],
  [
    403,
    { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "30", date: new Date(10_000).toUTCString() },
    "",
    [20_000],
  ],
])("a %i with %j is waited out and announced", async (status, headers, message, expected) => {
  const { api, server, waits, announced } = scripted();
  server.post("/x").reply(status, { message }, headers).post("/x").reply(201);
  await api.post("/x", {});
  expect(waits).toEqual(expected);
  expect(announced).toEqual([expect.stringContaining(`waiting ${expected[0]! / 1000} s`)]);
});

test("a wait beyond maxWait fails at once, with the time of the reset", async () => {
  const { api, server, waits } = scripted({ CHARTER_MAX_WAIT: "60" });
  const reset = String(Math.floor(Date.now() / 1000) + 3000);
  server.get("/x").reply(403, {}, { "x-ratelimit-remaining": "0", "x-ratelimit-reset": reset });
  await expect(api.request("GET", "/x")).rejects.toThrow(/lasts until \d{4}-.*Z.*CHARTER_MAX_WAIT/);
  expect(waits).toEqual([]);
});

test("any other 403 fails at once, and names the permission if that is the cause", async () => {
  const { api, server } = scripted();
  const accepted = { "x-accepted-github-permissions": "members=write" };
  server.get("/x").reply(403, { message: "Resource not accessible by integration" }, accepted);
  await expect(api.request("GET", "/x")).rejects.toThrow("needs the permission members=write");
  // That header comes with a refusal for any other cause too.
  server.get("/x").reply(403, { message: "No" }, accepted);
  await expect(api.request("GET", "/x")).rejects.toThrow(/No \(403\)\.$/);
});

test("writesPerMinute spaces writes from the start", async () => {
  const { api, server, waits } = scripted({ CHARTER_WRITES_PER_MINUTE: "30" });
  server.put("/x").times(3).reply(204);
  for (let count = 0; count < 3; count++) await api.put("/x", {});
  expect(waits).toEqual([2000, 2000]);
});

test("a redirect keeps the method and the body", async () => {
  const { api, server } = scripted();
  server.post("/old").reply(301, {}, { location: "/new" }).post("/new", { a: 1 }).reply(201);
  expect((await api.post("/old", { a: 1 })).status).toBe(201);
});

test("neither a redirect nor a page link leads credentials to another origin", async () => {
  const { api, server } = scripted();
  const other = nock(OTHER).get(/.*/).reply(200, []);
  server.get("/moved").reply(307, {}, { location: `${OTHER}/x` });
  server
    .get("/list")
    .query(true)
    .reply(200, [1], { link: `<${OTHER}/list?page=2>; rel="next"` });
  await expect(api.request("GET", "/moved")).rejects.toThrow("another origin");
  await expect(api.list("/list", z.number())).rejects.toThrow("another origin");
  expect(other.isDone()).toBe(false);
});

test("cursor pages are followed to the end, and a circle is refused", async () => {
  const { api, server } = scripted();
  const next = (cursor: string) => ({ link: `<${ORIGIN}/list?after=${cursor}>; rel="next"` });
  server.get("/list?per_page=100").twice().reply(200, [1], next("a"));
  server.get("/list?after=a").reply(200, [2]).get("/list?after=a").reply(200, [2], next("a"));
  expect(await api.list("/list", z.number())).toEqual([1, 2]);
  await expect(api.list("/list", z.number())).rejects.toThrow("circle");
});

test("the dialect is learnt from the first reply", async () => {
  const { api, server } = scripted();
  server.get("/first").reply(200, {}, { "x-service-request-id": "1" });
  server.get("/second").matchHeader("accept", "application/vnd.service+json").reply(200, {});
  await api.request("GET", "/first");
  await api.request("GET", "/second");
  expect(server.isDone()).toBe(true);
});

test("an id beyond 2^53 stays exact", async () => {
  const { api, server } = scripted();
  server.get("/x").reply(200, '{"id":9007199254740993,"size":3}');
  expect((await api.request("GET", "/x")).body).toEqual({ id: "9007199254740993", size: 3 });
});

test("text in a path stays one segment", () => {
  expect(path`/a/${"b/../c?d#e"}`).toBe("/a/b%2F..%2Fc%3Fd%23e");
  expect(() => path`/a/${".."}`).toThrow("cannot be part of a URL path");
});

import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { CharterError } from "../../api/errors";
import type { Ticket } from "../../api/pacer";
import { followPages, linkOf } from "../../api/paging";
import { rateLimitOf, reasonOf } from "../../api/refusal";
import type { Reply } from "../../api/request";
import { Wire } from "../../api/wire";
import { anyText, holds, outcomeOf, textOf } from "./support";

const LIST = "http://127.0.0.1/list";
const NOW = Date.UTC(2026, 0);

const replyOf = (parts: Partial<Reply>): Reply => ({
  method: "GET",
  url: new URL(LIST),
  status: 200,
  headers: {},
  body: undefined,
  date: NOW,
  ...parts,
});

test("a body keeps every digit of an id, and all else as it was sent", async () => {
  const echo = createServer((request, response) => request.pipe(response));
  await new Promise<void>((resolve) => echo.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void echo.close());
  const url = new URL(`http://127.0.0.1:${(echo.address() as AddressInfo).port}`);
  await holds(
    fc.asyncProperty(fc.bigInt(0n, 2n ** 64n), fc.jsonValue({ maxDepth: 2 }), async (id, value) => {
      const rest = JSON.stringify(value);
      const body = `{"id": ${id}, "rest": ${rest}}`;
      const reply = await new Wire({}, 5000).exchange({ method: "POST", url, headers: {}, body });
      const read = reply.body as { id: unknown; rest: unknown };
      expect(read.id).toBe(id > Number.MAX_SAFE_INTEGER ? String(id) : Number(id));
      if (!/\d{16}|__proto__/.test(rest)) expect(read.rest).toEqual(JSON.parse(rest));
    }),
    100,
  );
});

test("pages of any size give each item once and in order, with no page read twice or in vain", () => {
  const sort = fc.constantFrom("last", "count", "cursor");
  const limits = fc.option(fc.integer({ min: 1, max: 40 }), { nil: undefined });
  return holds(
    fc.asyncProperty(fc.nat(30), fc.integer({ min: 1, max: 7 }), sort, limits, async (total, size, sort, limit) => {
      const all = Array.from({ length: total }, (_, index) => index);
      const last = Math.ceil(total / size);
      const key = sort === "cursor" ? "after" : "page";
      const page = (number: number) => {
        const next = number < last && `<${LIST}?${key}=${number + 1}>; rel="next"`;
        const link = [next, next && sort === "last" && `<${LIST}?page=${last}>; rel="last"`].filter(Boolean).join(", ");
        const items = all.slice((number - 1) * size, number * size);
        return replyOf({ headers: { link }, body: { items, total_count: sort === "count" ? total : undefined } });
      };
      const fetchPage = async (url: string) => page(Number(new URL(url).searchParams.get(key)));
      const { items, replies } = await followPages(page(1), fetchPage, { key: "items", limit });
      expect(items).toEqual(all.slice(0, limit));
      expect(replies).toHaveLength(Math.max(1, Math.ceil(items.length / size)));
    }),
  );
});

test("any Link header gives a URL, none, or an error that names it", () =>
  holds(
    fc.property(textOf(["<", ">", "; ", ",", 'rel="next"', "rel=", '"', "http://", "?page=2", "%"]), (link) => {
      const { value, error } = outcomeOf(() => linkOf(replyOf({ headers: { link } }), "next"), CharterError);
      if (error) expect(error.message).toContain("Link header");
      if (value) expect(link).toContain("next");
    }),
    1000,
  ));

test("a rate limit with any headers is a pause of at least a second, and as long as it asks for", () => {
  const ticket = { bucket: "core" } as Ticket;
  const pauseOf = (headers: Reply["headers"]) => rateLimitOf(replyOf({ status: 429, headers }), ticket, 0)!.pause;
  const header = fc.option(fc.oneof(anyText(), textOf("019-.e ")), { nil: undefined });
  holds(
    fc.property(header, header, header, (after, remaining, reset) => {
      const pause = pauseOf({ "retry-after": after, "x-ratelimit-remaining": remaining, "x-ratelimit-reset": reset });
      expect(pause).toBeGreaterThanOrEqual(1000);
      expect(pause).toBeLessThan(Infinity);
    }),
  );
  holds(
    fc.property(fc.integer({ min: 1, max: 86_400 }), (seconds) => {
      const until = NOW + seconds * 1000;
      const pauses = [
        { "retry-after": String(seconds) },
        { "retry-after": new Date(until).toUTCString() },
        { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(until / 1000) },
      ].map(pauseOf);
      expect(new Set(pauses)).toEqual(new Set([seconds * 1000]));
    }),
  );
});

test("a refusal with any body has a reason, which never holds the refused value", () => {
  const any = fc.jsonValue({ maxDepth: 2 });
  const detail = fc.record({ field: any, message: any, code: any, value: fc.constant("hunter2") });
  const body = fc.oneof(any, fc.record({ message: any, errors: fc.oneof(any, detail, fc.array(detail)) }));
  holds(
    fc.property(body, (body) => {
      const reason = reasonOf(replyOf({ status: 422, body }));
      expect(reason).not.toBe("");
      expect(reason).not.toMatch(/hunter2|\[object Object\]/);
    }),
  );
});

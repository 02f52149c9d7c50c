import { describe, expect, test, vi } from "vitest";
import { VARIABLES, client, names, open, variable } from "./support";

describe("faults", () => {
  test("a scripted fault hits only what it matches, after `skip` and `times` times", async () => {
    const { sandbox, api } = await open();
    sandbox.faults.add({ kind: "status", status: 502, path: "/orgs/{org}/actions/variables", skip: 1, times: 2 });
    for (const path of [VARIABLES, "/meta", VARIABLES, VARIABLES, VARIABLES]) await api("GET", path);
    expect(sandbox.requests.map(({ status }) => status)).toEqual([200, 200, 502, 502, 200]);
  });

  test.each([
    [{ kind: "status", status: 500 }, 500, 404],
    [{ kind: "status", status: 500, when: "after" }, 500, 200],
    [{ kind: "html", when: "after" }, 502, 200],
    [{ kind: "drop" }, "broken", 404],
    [{ kind: "drop", when: "after" }, "broken", 200],
    [{ kind: "truncate" }, "broken", 200],
    [{ kind: "expired-token" }, 401, 404],
    [{ kind: "primary-limit", status: 429 }, 429, 404],
    [{ kind: "secondary-limit" }, 403, 404],
  ] as const)("a write under %j ends as %s and then reads as %i", async (fault, outcome, read) => {
    const { sandbox, api } = await open();
    sandbox.faults.add(({ method }) => (method === "POST" ? fault : undefined));
    const result = await api("POST", VARIABLES, variable("A")).catch(() => ({ status: "broken" }));
    expect(result.status).toBe(outcome);
    expect((await api("GET", `${VARIABLES}/A`)).status).toBe(read);
  });

  test.each(["hang", "endless"] as const)("closing ends a request under the fault %s", async (kind) => {
    const { sandbox, api } = await open();
    sandbox.faults.add({ kind });
    const pending = expect(api("GET", "/meta")).rejects.toThrow();
    await vi.waitUntil(() => sandbox.requests.length > 0);
    await sandbox.close();
    await pending;
  });

  test("a stale read shows the state before the last write", async () => {
    const { sandbox, api } = await open();
    await api("POST", VARIABLES, variable("A"));
    sandbox.faults.add({ kind: "stale" });
    expect((await api("GET", `${VARIABLES}/A`)).status).toBe(404);
    expect((await api("GET", `${VARIABLES}/A`)).status).toBe(200);
  });

  test("a shifted page skips an item", async () => {
    const { sandbox, api } = await open();
    for (const name of "ABCD") await sandbox.call("POST", VARIABLES, variable(name));
    sandbox.faults.add({ kind: "page-shift" });
    const page = async (n: number) => names((await api("GET", `${VARIABLES}?per_page=2&page=${n}`)).body.variables);
    expect([await page(1), await page(2), await page(2)]).toEqual([["A", "B"], ["D"], ["C", "D"]]);
  });
});

describe("limits", () => {
  test("a spent quota refuses its account until the reset", async () => {
    const { sandbox, api } = await open({ quota: 1 });
    await api("GET", "/meta");
    expect(await api("GET", "/meta")).toMatchObject({ status: 403, headers: { "x-ratelimit-remaining": "0" } });
    const other = client(sandbox, sandbox.addToken({ token: "i", sort: "installation" }));
    expect((await other("GET", "/meta")).status).toBe(200);
    sandbox.clock.advance(3_600_000);
    expect((await api("GET", "/meta")).status).toBe(200);
    expect(sandbox.earlyRequests()).toEqual([]);
  });

  test("the 81st write of a minute is refused, retry-after is enough, and coming early is counted", async () => {
    const { sandbox, api } = await open({ secondaryLimits: true });
    for (let i = 0; i < 80; i++) expect((await api("POST", VARIABLES, variable(`V${i}`))).status).toBe(201);
    const refused = await api("POST", VARIABLES, variable("LATE"));
    expect(refused.body.message).toContain("secondary rate limit");
    await api("GET", "/meta");
    sandbox.clock.advance(Number(refused.headers["retry-after"]) * 1000);
    expect((await api("POST", VARIABLES, variable("LATE"))).status).toBe(201);
    expect(sandbox.earlyRequests()).toMatchObject([{ path: "/meta" }]);
  });

  test("writes also count by the hour, and reads by endpoint", async () => {
    const { sandbox, api } = await open({ secondaryLimits: { writesPerHour: 1, pointsPerMinute: 5 } });
    await api("POST", VARIABLES, variable("A"));
    sandbox.clock.advance(120_000);
    expect(Number((await api("POST", VARIABLES, variable("B"))).headers["retry-after"])).toBeGreaterThan(3000);
    for (let i = 0; i < 5; i++) await api("GET", "/meta");
    expect([(await api("GET", "/meta")).status, (await api("GET", "/user")).status]).toEqual([403, 200]);
  });

  test("a request beyond the cap on concurrency is refused", async () => {
    const { sandbox, api } = await open({ secondaryLimits: { concurrency: 1 } });
    sandbox.faults.add({ kind: "hang" });
    api("GET", "/meta").catch(() => undefined);
    await vi.waitUntil(() => sandbox.requests.length > 0);
    expect((await api("GET", "/user")).status).toBe(403);
  });
});

import { describe, expect, test } from "vitest";
import { searchCode, searchIssues } from "../../../resources/activity/data/search";
import { getRateLimit } from "../../../resources/instance/data/quota";
import { invoke } from "../../../provider/call";
import { Session } from "../../../provider/session";
import { addNotifications } from "../../support/activity";
import { asApp, call } from "../../support/calls";
import { pushFile } from "../../support/contents";
import { openSandbox, outside, served, sessionOn } from "../../support/sandbox";

describe("search", () => {
  test("more than 1,000 matches are read up to the cap, which is reported", async () => {
    const sandbox = await openSandbox({ repositories: 1200 });
    const said: string[] = [];
    const session = sessionOn(sandbox, { announce: (message) => said.push(message) });
    const { items, ...summary }: any = await invoke(searchCode, { q: "sample repository" }, session);
    expect(summary).toEqual({ totalCount: 1203, incompleteResults: false, capped: true });
    expect(new Set(items.map(({ url }: any) => url)).size).toBe(1000);
    expect(sandbox.requests.map(({ status }) => status)).toEqual(Array(10).fill(200));
    expect(said).toEqual([expect.stringContaining("returns only 1,000")]);
  });

  test("a later page that ran out of time makes the results incomplete", async () => {
    const sandbox = await openSandbox({ repositories: 150 });
    const body = { total_count: 100, incomplete_results: true, items: [] };
    sandbox.faults.add({ kind: "status", status: 200, path: "/search/code", skip: 1, body });
    expect(await call(sandbox, "searchCode", { q: "acme" })).toMatchObject({ incompleteResults: true, capped: false });
  });

  test("a limit saves requests", async () => {
    const sandbox = await openSandbox({ repositories: 150 });
    const { items, totalCount } = await call(sandbox, "searchCode", { q: "sample repository", limit: 5 });
    expect([items.length, totalCount, sandbox.requests.length]).toEqual([5, 153, 1]);
  });

  test.each(["", "/api/v3", "/gateway"])(
    "its rate limit under %j is waited for and holds up nothing else",
    async (prefix) => {
      const sandbox = await openSandbox({ prefix, repositories: 150, quota: { code_search: 1 } });
      const meanwhile: unknown[] = [];
      const session: Session = new Session({
        env: sandbox.env,
        announce: () => {},
        clock: {
          now: () => sandbox.clock.now(),
          async sleep(milliseconds) {
            if (meanwhile.push("waiting") > 1) throw new Error("Another request waits too.");
            await invoke(searchIssues, { q: "deploy" }, session);
            await invoke(getRateLimit, {}, session);
            sandbox.clock.advance(milliseconds);
          },
        },
      });
      const { items }: any = await invoke(searchCode, { q: "sample repository" }, session);
      expect([items.length, meanwhile]).toEqual([153, ["waiting"]]);
    },
  );

  test("only what the credential can see is found", async () => {
    const sandbox = await openSandbox();
    const anonymous = { CHARTER_TOKEN: undefined };
    const both = await call(sandbox, "searchIssues", { q: "repo:acme/web repo:acme/api" }, anonymous);
    expect(both.totalCount).toBe(2);
    await expect(call(sandbox, "searchIssues", { q: "repo:acme/api" }, anonymous)).rejects.toThrow("may not view");
    await expect(call(sandbox, "searchCode", { q: "acme" }, anonymous)).rejects.toThrow("CHARTER_TOKEN");
  });

  test.each([
    ["filename:rollout.yml", ["ci/jobs/rollout.yml"]],
    ["filename:rollout", ["ci/jobs/rollout.yml", "rollout.sh"]],
    ["filename:rollout path:/", ["rollout.sh"]],
    ["filename:rollout path:ci", ["ci/jobs/rollout.yml"]],
    ["filename:rollout language:yaml", ["ci/jobs/rollout.yml"]],
    ["repo:acme/docs extension:sh", ["rollout.sh"]],
    ["zebra size:>5", ["rollout.sh"]],
    ["zebra size:1..5", ["ci/jobs/rollout.yml"]],
    ["ci/jobs", []],
    ["ci/jobs in:file,path", ["ci/jobs/rollout.yml"]],
  ])("code is found by %s", async (q, paths) => {
    const sandbox = await openSandbox();
    await pushFile(sandbox, "docs", "ci/jobs/rollout.yml", "zebra");
    await pushFile(sandbox, "docs", "rollout.sh", "echo zebra");
    const { items } = await call(sandbox, "searchCode", { q });
    expect(items.map(({ path }: any) => path).sort()).toEqual(paths);
  });

  test("issues come in the order that is asked for", async () => {
    const sandbox = await openSandbox();
    await outside(sandbox, "POST", "/repos/acme/web/issues/2/comments", { body: "Seen again." });
    const numbers = async (order: string) =>
      (await call(sandbox, "searchIssues", { q: "is:open", sort: "comments", order })).items.map((i: any) => i.number);
    expect([await numbers("asc"), await numbers("desc")]).toEqual([
      [1, 2],
      [2, 1],
    ]);
  });

  test.each([
    ["256 characters beside qualifiers", `${"é".repeat(256)} org:acme path:"${"a b".repeat(100)}"`],
    ["five operators, and more in a phrase", 'a OR b OR c AND d NOT e OR "f OR g" or h'],
    ["signs that mean something in a URL", "a&per_page=1#+%"],
    ["keywords with colons", "std::sort https://example.com"],
  ])("a query with %s is sent as it is", async (_, q) => {
    const sandbox = await openSandbox();
    await call(sandbox, "searchCode", { q });
    expect(sandbox.requests).toMatchObject([{ query: { q }, status: 200 }]);
  });
});

describe("notifications", () => {
  test("they are read in pages of 50, and many are marked in the background", async () => {
    const sandbox = await openSandbox();
    addNotifications(sandbox, 117);
    expect(await call(sandbox, "listNotifications")).toHaveLength(120);
    expect(sandbox.requests.map(({ query }) => query.per_page)).toEqual(["50", "50", "50"]);
    expect(await call(sandbox, "markNotificationsRead")).toEqual({ finished: false, message: expect.any(String) });
    sandbox.clock.advance(10_000);
    expect(await served(sandbox, "/notifications")).toEqual([]);
  });

  test("times select them, and what came after lastReadAt stays unread", async () => {
    const sandbox = await openSandbox();
    addNotifications(sandbox, 3);
    const titles = async (args = {}) =>
      (await call(sandbox, "listNotifications", args)).map(({ subject }: any) => subject.title);
    const [last, middle, first] = (await call(sandbox, "listNotifications")).map(({ updatedAt }: any) => updatedAt);
    expect(await titles({ since: first, before: last })).toEqual(["101"]);
    await call(sandbox, "markNotificationsRead", { lastReadAt: middle });
    expect(await titles()).toEqual(["102"]);
    expect(await titles({ all: true })).toHaveLength(6);
  });

  test("a mention stays the reason", async () => {
    const sandbox = await openSandbox();
    for (const body of ["@sandbox-admin, please look.", "Thanks."]) {
      await outside(sandbox, "POST", "/repos/acme/web/issues/1/comments", { body });
    }
    expect((await call(sandbox, "getNotificationThread", { threadId: 1 })).reason).toBe("mention");
  });

  test.each(["listNotifications", "markNotificationsRead"])("%s names a credential of the wrong sort", async (name) => {
    const sandbox = await openSandbox();
    const env = { CHARTER_TOKEN: sandbox.addToken({ token: "github_pat_sample", sort: "fine-grained" }) };
    await expect(call(sandbox, name, {}, env)).rejects.toThrow(/only a classic.*is a fine-grained/);
    await expect(call(sandbox, name, {}, asApp(sandbox))).rejects.toThrow(/only a classic.*installation token/);
  });
});

test.each([
  ["q: must not be empty", "searchIssues", { q: " " }],
  ["q: must have at most 256", "searchIssues", { q: "a".repeat(257) }],
  ["q: must have at most 5", "searchIssues", { q: "a OR b OR (c AND d) NOT e OR f OR g" }],
  ["q: must be at most 8,000", "searchCode", { q: '"'.repeat(5_000_000) }],
  ["q: must have a keyword", "searchCode", { q: "org:acme NOT -path:/src" }],
  ["q: must have a keyword", "searchCode", { q: "language:javascript" }],
  ["q: must have a keyword", "searchCode", { q: "-filename:a NOT filename:b" }],
  ["limit: must be at most 1,000", "searchCode", { q: "a", limit: 1001 }],
  ["sort: ", "searchIssues", { q: "a", sort: "stars" }],
  ["since: must be a time", "listNotifications", { since: "last week" }],
  ["before: must be later", "listNotifications", { since: "2026-01-02T00:00:00Z", before: "2026-01-01T00:00:00Z" }],
  ["threadId: must be an id", "getNotificationThread", { threadId: "../1" }],
  ["lastReadAt: must be a time", "markNotificationsRead", { lastReadAt: "" }],
  ["repository: is required", "listNetworkEvents", {}],
])("bad input is refused before any request: %s", async (reason, name, args) => {
  const sandbox = await openSandbox();
  await expect(call(sandbox, name, args)).rejects.toThrow(reason);
  expect(sandbox.requests).toEqual([]);
});

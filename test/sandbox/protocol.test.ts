import { createHash, sign } from "node:crypto";
import { get } from "node:http";
import { describe, expect, test } from "vitest";
import { type Sandbox, startSandbox } from "../../sandbox";
import { respell } from "../../sandbox/core/dialect";
import { paginate } from "../../sandbox/core/paging";
import { slice, task } from "../../sandbox/kit";
import { HOOKS, SECRETS, VARIABLES, client, names, open, variable } from "./support";

const statusOf = (url: string, headers: Record<string, string>) =>
  new Promise((resolve) => get(url, { headers }, (response) => resolve(response.resume().statusCode)));

function jwt(sandbox: Sandbox, claims = {}) {
  const now = Math.floor(sandbox.clock.now() / 1000);
  const parts = [{ alg: "RS256" }, { iss: sandbox.app.id, iat: now - 60, exp: now + 300, ...claims }];
  const text = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  return `${text}.${sign("sha256", Buffer.from(text), sandbox.app.privateKey).toString("base64url")}`;
}

describe("requests", () => {
  test("a request needs a User-Agent, a known version and a credential", async () => {
    const { sandbox, api } = await open();
    expect(await statusOf(`${sandbox.url}/meta`, {})).toBe(403);
    expect((await api("GET", "/meta", undefined, { "x-github-api-version": "2020-01-01" })).status).toBe(400);
    expect((await client(sandbox, "wrong")("GET", "/meta")).status).toBe(401);
    expect((await client(sandbox, "")("GET", SECRETS)).status).toBe(401);
    expect((await client(sandbox, "")("GET", "/meta")).status).toBe(200);
  });

  test("the service dialect has its own headers, media types and words", async () => {
    const { api } = await open({ dialect: "service" });
    const refused = await api("GET", "/user", undefined, { accept: "application/vnd.github+json" });
    expect(refused).toMatchObject({ status: 415, headers: { "x-service-request-id": expect.any(String) } });
    const { body } = await api("GET", "/user", undefined, { accept: "application/vnd.service+json" });
    expect(body).toHaveProperty("avatar_id_ref");
    expect(body).not.toHaveProperty("gravatar_id");
    expect(respell({ source: "service", value: "github" }, "service")).toEqual({ source: "github", value: "github" });
  });

  test("a server has its prefix and version, and lacks cloud routes and rate limits", async () => {
    const { sandbox, api } = await open({ edition: "server", prefix: "/api/v3" });
    const { headers } = await api("GET", SECRETS);
    expect(headers["x-github-enterprise-version"]).toBe("3.19.0");
    expect(headers).not.toHaveProperty("x-ratelimit-limit");
    expect(sandbox.requests).toMatchObject([{ path: SECRETS, route: "/orgs/{org}/actions/secrets", status: 200 }]);
    for (const path of [sandbox.manageUrl + SECRETS, "/orgs/acme/agents/secrets", "/rate_limit", `${SECRETS}/`]) {
      expect((await api("GET", path)).status, path).toBe(404);
    }
  });

  test("variable pages are cut to 30 and linked", async () => {
    const { sandbox, api } = await open();
    for (let i = 0; i < 61; i++) await sandbox.call("POST", VARIABLES, variable(`V${i}`));
    expect((await api("GET", VARIABLES)).body.variables).toHaveLength(10);
    const { body, headers } = await api("GET", `${VARIABLES}?per_page=100`);
    expect([body.total_count, body.variables.length]).toEqual([61, 30]);
    expect(headers.link).toContain(`<${sandbox.url}${VARIABLES}?per_page=100&page=3>; rel="last"`);
    expect((await api("GET", `${VARIABLES}?per_page=100&page=3`)).headers.link).not.toContain("next");
  });

  test("cursors lead forward and back", () => {
    const page = (query = {}) => paginate([1, 2, 3], new URLSearchParams(query), { cursor: true, size: 2 }, 0);
    const second = page({ after: page().links[0][2] });
    expect(second.items).toEqual([3]);
    expect(page({ before: second.links[0][2] }).items).toEqual([1, 2]);
    expect(() => page({ after: "2" })).toThrow("not a cursor");
  });

  test("an ETag is the hash of two headers and the body, unless a switch makes it opaque", async () => {
    const headers = { accept: "application/json", authorization: "token sandbox-token" };
    const isHash = async (switches: string[]) => {
      const reply = await fetch((await open({ switches })).sandbox.url + VARIABLES, { headers });
      const hashed = `application/json:token sandbox-token:${await reply.text()}`;
      return reply.headers.get("etag") === `W/"${createHash("sha256").update(hashed).digest("hex")}"`;
    };
    expect([await isHash([]), await isHash(["opaqueEtags"])]).toEqual([true, false]);
  });

  test("an ETag gives a free 304, for its own token and until a change", async () => {
    const { sandbox, api } = await open();
    const cached = { "if-none-match": (await api("GET", VARIABLES)).headers.etag };
    await api("GET", VARIABLES, undefined, cached);
    await client(sandbox, sandbox.addToken({ token: "other", sort: "classic" }))("GET", VARIABLES, undefined, cached);
    await sandbox.call("POST", VARIABLES, variable("A"));
    await api("GET", VARIABLES, undefined, cached);
    expect(sandbox.requests.map(({ status, cost }) => `${status} ${cost}`)).toEqual([
      "200 1",
      "304 0",
      "200 1",
      "200 1",
    ]);
    expect((await api("GET", "/rate_limit")).body.resources.core).toMatchObject({ used: 3, remaining: 4997 });
  });
});

describe("credentials", () => {
  test("a missing permission is a 403 that names it, or a 404 where the service hides things", async () => {
    const { sandbox } = await open();
    const permissions = { organization_actions_variables: "read" } as const;
    const api = client(sandbox, sandbox.addToken({ token: "t", sort: "fine-grained", permissions }));
    expect((await api("GET", VARIABLES)).status).toBe(200);
    expect(await api("POST", VARIABLES, variable("A"))).toMatchObject({
      status: 403,
      headers: { "x-accepted-github-permissions": "organization_actions_variables=write" },
    });
    expect((await api("GET", HOOKS)).status).toBe(404);
    const classic = client(sandbox, sandbox.addToken({ token: "c", sort: "classic", scopes: ["admin:org_hook"] }));
    expect([(await classic("GET", HOOKS)).status, (await classic("GET", SECRETS)).status]).toEqual([200, 403]);
  });

  test("a token sees only public repositories and those that it was given", async () => {
    const { sandbox } = await open();
    const api = client(sandbox, sandbox.addToken({ token: "t", sort: "fine-grained", repositories: ["api"] }));
    expect(names((await api("GET", "/orgs/acme/repos")).body)).toEqual(["api", "web"]);
    expect((await api("GET", "/repos/acme/docs")).status).toBe(404);
    expect((await api("GET", "/repos/acme/web/actions/secrets")).status).toBe(403);
  });

  test("an App's JWT is verified, and buys a token that expires", async () => {
    const { sandbox } = await open({ appTokenLifetimeSeconds: 30 });
    const forged = jwt(sandbox).replace(/[^.]+$/, jwt(sandbox, { iat: 1 }).split(".")[2]);
    for (const bad of [
      forged,
      jwt(sandbox, { iss: 1 }),
      jwt(sandbox, { exp: 1 }),
      jwt(sandbox, { exp: 2 ** 40 }),
      sandbox.token,
    ]) {
      expect((await client(sandbox, bad)("GET", "/orgs/acme/installation")).status).toBe(401);
    }
    const app = client(sandbox, jwt(sandbox));
    const { id } = (await app("GET", "/orgs/acme/installation")).body;
    expect(id).toBe(sandbox.app.installationId);
    const issued = await app("POST", `/app/installations/${id}/access_tokens`, { repositories: ["docs"] });
    const api = client(sandbox, issued.body.token);
    expect(names((await api("GET", "/installation/repositories")).body.repositories)).toEqual(["docs"]);
    sandbox.addOrg("other");
    expect((await api("GET", "/orgs/other/actions/secrets")).status).toBe(403);
    sandbox.clock.advance(30_000);
    expect((await api("GET", SECRETS)).status).toBe(401);
  });

  test("repeated failed logins lock the management console", async () => {
    const { api } = await open();
    const login = (password: string) =>
      api("GET", "/manage/v1/none", undefined, { authorization: `Basic ${btoa(`api_key:${password}`)}` });
    expect((await login("sandbox-password")).status).toBe(404);
    for (let i = 0; i < 10; i++) await login("wrong");
    expect((await login("sandbox-password")).body.message).toContain("locked");
  });
});

describe("state and controls", () => {
  const notes = slice<string[]>(
    "test-notes",
    () => [],
    (data) => void data.push("seeded"),
  );
  const note = task<string>("test-note", (world, text) => void world.state(notes).push(text));

  test("a snapshot carries objects and unfinished work, and is not seeded again", async () => {
    const { sandbox } = await open();
    await sandbox.setSecret(`${SECRETS}/A`, "one");
    sandbox.world.later(60_000, note, "done");
    const { sandbox: copy } = await open({ snapshot: JSON.parse(JSON.stringify(sandbox.snapshot())) });
    expect(copy.secretValue(`${SECRETS}/A`)).toBe("one");
    expect(copy.state(notes)).toEqual(["seeded"]);
    copy.clock.advance(60_000);
    expect(copy.state(notes)).toEqual(["seeded", "done"]);
  });

  test("bad options are refused by name", async () => {
    await expect(startSandbox({ latencyMs: -1 })).rejects.toThrow("latencyMs");
    await expect(startSandbox({ snapshot: JSON.parse('{"version":2}') })).rejects.toThrow("version 1");
  });

  test("the controls work over HTTP", async () => {
    const { sandbox, api } = await open();
    await api("PUT", `/_sandbox/secrets${SECRETS}/A`, { value: "one" });
    expect((await api("GET", `/_sandbox/secrets${SECRETS}/A`)).body).toEqual({ value: "one" });
    expect((await api("POST", "/_sandbox/faults", { kind: "typo" })).status).toBe(422);
    await api("POST", "/_sandbox/faults", { kind: "status", status: 503 });
    await api("POST", "/_sandbox/clock", { advanceMs: 86_400_000 });
    expect(Date.parse((await api("GET", "/meta")).headers.date)).toBeGreaterThan(Date.now() + 86_000_000);
    expect((await api("GET", "/_sandbox/requests")).body).toMatchObject([{ path: "/meta", status: 503 }]);
    await api("POST", "/_sandbox/reset");
    expect([sandbox.secretValue(`${SECRETS}/A`), sandbox.requests]).toEqual([undefined, []]);
  });

  test("the controls refuse what a web page would send", async () => {
    const { sandbox } = await open();
    const url = `${sandbox.manageUrl}/_sandbox/snapshot`;
    expect(await statusOf(url, {})).toBe(200);
    expect(await statusOf(url, { origin: "https://page.example" })).toBe(403);
    expect(await statusOf(url, { host: "page.example" })).toBe(403);
    expect(await statusOf(url, { "sec-fetch-site": "cross-site" })).toBe(403);
  });
});

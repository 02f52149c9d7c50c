import { describe, expect, test } from "vitest";
import { seal } from "../../sandbox/routes/secrets/keys";
import { HOOKS, SECRETS, VARIABLES, client, names, open, variable } from "./support";

describe("repositories", () => {
  test("a former name redirects to the id until it is used again", async () => {
    const { sandbox, api } = await open();
    const { id } = (await api("PATCH", "/repos/acme/web", { name: "site" })).body;
    expect((await api("GET", "/repos/acme/web")).status).toBe(301);
    const moved = await api("POST", "/repos/acme/web/actions/variables", variable("A"));
    expect([moved.status, moved.headers.location]).toEqual([
      307,
      `${sandbox.url}/repositories/${id}/actions/variables`,
    ]);
    expect((await api("POST", moved.headers.location, variable("A"))).status).toBe(201);
    expect((await api("POST", "/orgs/acme/repos", { name: "SITE" })).status).toBe(422);
    await api("POST", "/orgs/acme/repos", { name: "web" });
    expect((await api("GET", "/repos/acme/web/actions/variables")).body.total_count).toBe(0);
  });

  test("an archived repository refuses writes until it is unarchived", async () => {
    const { sandbox, api } = await open();
    sandbox.addRepository("old", { archived: true });
    expect((await api("PUT", "/repos/acme/old/environments/prod")).body.message).toContain("archived");
    await api("PATCH", "/repos/acme/old", { archived: false });
    expect((await api("PUT", "/repos/acme/old/environments/prod")).status).toBe(200);
  });

  test("an environment's name may hold a slash, and its secrets go with it", async () => {
    const { sandbox, api } = await open();
    const path = "/repos/acme/api/environments/eu%2Fprod";
    expect((await api("PUT", path)).body.name).toBe("eu/prod");
    await sandbox.setSecret(`${path}/secrets/A`, "one");
    expect(sandbox.secretValue(`${path}/secrets/A`)).toBe("one");
    await api("DELETE", path);
    await api("PUT", path);
    expect(sandbox.secretValue(`${path}/secrets/A`)).toBeUndefined();
  });
});

describe("secrets", () => {
  test("a value is opened with the key of its own scope only", async () => {
    const { sandbox, api } = await open();
    const own = (await api("GET", `${SECRETS}/public-key`)).body;
    const foreign = (await api("GET", "/orgs/acme/agents/secrets/public-key")).body;
    const put = async (key: string, key_id: string) =>
      (await api("PUT", `${SECRETS}/token`, { encrypted_value: seal("é", key), key_id, visibility: "all" })).status;
    expect([await put(foreign.key, own.key_id), await put(own.key, foreign.key_id)]).toEqual([422, 422]);
    expect([await put(own.key, own.key_id), await put(own.key, own.key_id)]).toEqual([201, 204]);
    expect(sandbox.secretValue(`${SECRETS}/TOKEN`)).toBe("é");
    expect((await api("GET", SECRETS)).body.secrets[0]).not.toHaveProperty("value");
    sandbox.rotateKeys();
    expect(await put(own.key, own.key_id)).toBe(422);
  });

  test("a grant moves the stamp, and a PUT without the list empties it", async () => {
    const { sandbox, api } = await open();
    const path = `${SECRETS}/A`;
    const inherited = async () =>
      names((await api("GET", "/repos/acme/web/actions/organization-secrets")).body.secrets);
    await sandbox.setSecret(path, "one");
    const grant = `${path}/repositories/${sandbox.repository("web").id}`;
    expect([(await api("PUT", grant)).status, await inherited()]).toEqual([409, []]);
    await sandbox.setSecret(path, "one", { visibility: "selected" });
    const before = (await api("GET", path)).body.updated_at;
    sandbox.clock.advance(1000);
    await api("PUT", grant);
    expect((await api("GET", path)).body.updated_at).not.toBe(before);
    await sandbox.setSecret(path, "two");
    expect(await inherited()).toEqual(["A"]);
    await sandbox.setSecret(path, "three", { visibility: "selected" });
    expect((await api("GET", `${path}/repositories`)).body.total_count).toBe(0);
  });

  test("size and count are limited", async () => {
    const { sandbox } = await open();
    const put = (name: string, size = 1) =>
      sandbox.setSecret(`/repos/acme/api/actions/secrets/${name}`, "x".repeat(size));
    await expect(put("BIG", 48 * 1024 + 1)).rejects.toThrow("48 KB");
    for (let i = 0; i < 100; i++) await put(`S${i}`);
    await expect(put("MORE")).rejects.toThrow("limit of 100");
    await put("S0", 48 * 1024);
  });
});

describe("variables", () => {
  test.each([
    ["name", variable("1A")],
    ["name", variable("github_a")],
    ["value", variable("A", "")],
    ["visibility", { name: "A", value: "v" }],
    ["selected_repository_ids", { ...variable("A"), selected_repository_ids: [1] }],
    ["selected_repository_ids", { ...variable("A"), visibility: "selected", selected_repository_ids: [1] }],
  ])("a bad %s is named: %j", async (field, body) => {
    const { api } = await open();
    expect(await api("POST", VARIABLES, body)).toMatchObject({ status: 422, body: { errors: [{ field }] } });
  });

  test("a name is unique whatever its case, and a rename keeps the grants", async () => {
    const { sandbox, api } = await open();
    const selected_repository_ids = [sandbox.repository("api").id];
    await api("POST", VARIABLES, { ...variable("a"), visibility: "selected", selected_repository_ids });
    expect((await api("POST", VARIABLES, variable("A"))).status).toBe(409);
    await api("PATCH", `${VARIABLES}/a`, { name: "B" });
    expect(names((await api("GET", VARIABLES)).body.variables)).toEqual(["B"]);
    expect(names((await api("GET", `${VARIABLES}/B/repositories`)).body.repositories)).toEqual(["api"]);
    await api("PATCH", `${VARIABLES}/B`, { visibility: "all" });
    expect((await api("GET", `${VARIABLES}/B/repositories`)).status).toBe(409);
  });
});

describe("webhooks", () => {
  const url = "https://hooks.example/in";
  const hook = (events: string[], config = {}) => ({ name: "web", events, config: { url, ...config } });

  test("/config keeps what it is not given, while an update of the hook resets it", async () => {
    const { sandbox, api } = await open();
    const { id, config } = (await api("POST", HOOKS, hook(["issues"], { secret: "s", insecure_ssl: 1 }))).body;
    expect(config).toEqual({ url, secret: "********", insecure_ssl: "1", content_type: "form" });
    expect((await api("PATCH", `${HOOKS}/${id}/config`, { content_type: "json" })).body).toEqual({
      ...config,
      content_type: "json",
    });
    expect(sandbox.hookSecret(id)).toBe("s");
    expect((await api("PATCH", `${HOOKS}/${id}`, { active: false })).body.events).toEqual(["push"]);
    expect(sandbox.hookSecret(id)).toBeUndefined();
  });

  test("one URL cannot hear an event twice, and an event has at most 20 hooks", async () => {
    const { api } = await open();
    for (const [event, status] of [
      ["push", 201],
      ["issues", 201],
      ["push", 422],
      ["*", 422],
    ] as const) {
      expect((await api("POST", HOOKS, hook([event]))).status).toBe(status);
    }
    for (let i = 2; i <= 21; i++) {
      expect((await api("POST", HOOKS, hook(["push"], { url: url + i }))).status).toBe(i <= 20 ? 201 : 422);
    }
  });

  test("an OAuth app's hooks and a user's are hidden from each other", async () => {
    const { sandbox, api } = await open();
    const oauth = client(sandbox, sandbox.addToken({ token: "o", sort: "oauth" }));
    const theirs = (await oauth("POST", HOOKS, hook(["push"]))).body;
    await api("POST", HOOKS, hook(["issues"]));
    expect((await api("DELETE", `${HOOKS}/${theirs.id}`)).status).toBe(404);
    expect((await oauth("GET", HOOKS)).body).toEqual([theirs]);
    expect((await sandbox.call("GET", HOOKS)).body).toHaveLength(2);
  });
});

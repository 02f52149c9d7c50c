import { describe, expect, test } from "vitest";
import { formatSnapshot, parseSnapshot, startSandbox } from "../../sandbox";
import { seal } from "../../sandbox/routes/secrets/keys";
import { DIALECTS } from "../support/sandbox";
import { SECRETS, client, names, open } from "./support";

describe("plans and editions", () => {
  test("the plan is shown to an owner's credential, and never by GitHub Enterprise Server", async () => {
    const { sandbox, api } = await open({ plan: "free" });
    const shownTo = async (token: string) => (await client(sandbox, token)("GET", "/orgs/acme")).body.plan?.name;
    const classic = (scope: string) => sandbox.addToken({ token: "classic", sort: "classic", scopes: [scope] });
    const app = (name: string) =>
      sandbox.addToken({ token: "app", sort: "installation", permissions: { [name]: "read" } });
    expect((await api("GET", "/orgs/acme")).body.plan.name).toBe("free");
    expect(await shownTo(classic("admin:org"))).toBe("free");
    expect(await shownTo(app("organization_plan"))).toBe("free");
    for (const token of ["", classic("repo"), app("organization_secrets")])
      expect(await shownTo(token)).toBeUndefined();
    expect((await (await open({ edition: "server" })).api("GET", "/orgs/acme")).body).not.toHaveProperty("plan");
    await expect(startSandbox({ plan: "gold" as never })).rejects.toThrow("plan must be one of enterprise, team, free");
  });

  test.each(DIALECTS)("a subdomain has the cloud's routes and a version header, in the %s dialect", async (dialect) => {
    const { sandbox, api } = await open({ edition: "subdomain", dialect });
    const { status, headers } = await api("GET", "/orgs/acme/agents/secrets");
    expect([status, headers[`x-${dialect}-enterprise-version`]]).toEqual([200, "ghe.com"]);
    expect(headers).toHaveProperty("x-ratelimit-limit");
    expect((await api("GET", "/meta")).body).not.toHaveProperty("installed_version");
    expect((await sandbox.call("GET", "/manage/v1/access/ssh")).status).toBe(404);
  });

  test("a snapshot file keeps the plan and the edition, and one without a plan is on Enterprise", async () => {
    const { sandbox } = await open({ plan: "team", edition: "subdomain" });
    const text = formatSnapshot(sandbox.snapshot());
    const loaded = async (file: string) => (await open({ snapshot: parseSnapshot(file) })).sandbox.snapshot();
    expect(await loaded(text)).toMatchObject({ plan: "team", edition: "subdomain" });
    expect(await loaded(text.replace('"plan": "team",', ""))).toMatchObject({ plan: "enterprise" });
    expect(() => parseSnapshot(text.replace('"plan": "team"', '"plan": "gold"'))).toThrow('"plan" is missing or wrong');
  });
});

describe("stamps", () => {
  const SCOPES = [SECRETS, "/repos/acme/api/actions/secrets", "/repos/acme/api/environments/prod/secrets"];

  async function leads(scope: string, roundStamps: boolean) {
    const { sandbox, api } = await open({ roundStamps });
    await sandbox.call("PUT", "/repos/acme/api/environments/prod");
    const { key, key_id } = (await api("GET", `${scope}/public-key`)).body;
    const seconds: number[] = [];
    for (let i = 0; i < 23; i++) {
      const { headers } = await api("PUT", `${scope}/S${i}`, {
        key_id,
        encrypted_value: seal("v", key),
        visibility: "all",
      });
      const { created_at, updated_at } = (await api("GET", `${scope}/S${i}`)).body;
      expect(created_at).toBe(updated_at);
      seconds.push((Date.parse(updated_at) - Date.parse(headers.date!)) / 1000);
    }
    return seconds;
  }

  test.each(SCOPES)("17 of 23 in %s are a second later than their reply", async (scope) => {
    expect((await leads(scope, true)).sort()).toEqual([...Array(6).fill(0), ...Array(17).fill(1)]);
  });

  test("none is later unless asked", async () => {
    expect(Math.max(...(await leads(SECRETS, false)))).toBe(0);
  });

  test("a change of grants rounds too, and a stamp never goes back", async () => {
    const { sandbox, api } = await open({ roundStamps: true });
    await sandbox.setSecret(`${SECRETS}/A`, "v", { visibility: "selected" });
    sandbox.clock.advance(5000);
    const stamps: number[] = [];
    for (let i = 0; i < 8; i++) {
      const { headers } = await api("PUT", `${SECRETS}/A/repositories`, { selected_repository_ids: [] });
      stamps.push(Date.parse((await api("GET", `${SECRETS}/A`)).body.updated_at));
      if (i === 1) expect(stamps[1]! - Date.parse(headers.date!)).toBe(1000);
    }
    expect(stamps).toEqual(stamps.toSorted());
  });
});

describe("credentials", () => {
  test.each(DIALECTS)(
    "single sign-on refuses one organization and thins out a search, in the %s dialect",
    async (dialect) => {
      const { sandbox, api } = await open({ dialect });
      sandbox.addOrg("other");
      const lacking = client(sandbox, sandbox.addToken({ token: "t", sort: "classic", unauthorizedFor: ["acme"] }));
      for (const path of [SECRETS, "/repos/acme/web", `/repositories/${sandbox.repository("api").id}`]) {
        const { status, headers } = await lacking("GET", path);
        expect(status, path).toBe(403);
        expect(headers[`x-${dialect}-sso`]).toContain(
          `required; url=${sandbox.url}/orgs/acme/sso?authorization_request=`,
        );
      }
      expect((await lacking("GET", "/orgs/other/actions/secrets")).status).toBe(200);

      const SEARCH = "/search/code?q=sample+filename:README.md";
      const [whole, partial] = [await api("GET", SEARCH), await lacking("GET", SEARCH)];
      expect([whole.body.total_count, partial.body.total_count]).toEqual([3, 1]);
      expect(whole.headers).not.toHaveProperty(`x-${dialect}-sso`);
      expect(partial.headers[`x-${dialect}-sso`]).toBe(
        `partial-results; organizations=${sandbox.repository("api").orgId}`,
      );
    },
  );

  test("an App's user token gets an empty list of scopes, and an installation's gets none", async () => {
    const { sandbox } = await open();
    const scopes = async (sort: "user-app" | "installation") =>
      (await client(sandbox, sandbox.addToken({ token: sort, sort }))("GET", SECRETS)).headers["x-oauth-scopes"];
    expect([await scopes("user-app"), await scopes("installation")]).toEqual(["", undefined]);
  });
});

describe("repositories", () => {
  test("a personal account has repositories and an installation, and is no organization", async () => {
    const { sandbox, api } = await open();
    sandbox.addUser("mona");
    sandbox.addUser("lisa", { installApp: false });
    sandbox.addRepository("site", { org: "mona" });
    expect((await api("GET", "/repos/mona/site")).body).toMatchObject({
      full_name: "mona/site",
      owner: { type: "User" },
    });
    await sandbox.setSecret("/repos/mona/site/actions/secrets/A", "v");
    expect(sandbox.secretValue("/repos/mona/site/actions/secrets/A")).toBe("v");
    for (const path of ["/users/mona/installation", "/repos/mona/site/installation"]) {
      expect((await sandbox.call("GET", path)).body).toMatchObject({ target_type: "User", account: { login: "mona" } });
    }
    for (const path of ["/orgs/mona", "/orgs/mona/repos", "/orgs/mona/installation", "/users/lisa/installation"]) {
      expect((await sandbox.call("GET", path)).status, path).toBe(404);
    }
    expect(() => sandbox.addUser("ACME")).toThrow("already has an account");
  });

  test("an empty repository has no history until a file is written", async () => {
    const { sandbox, api } = await open();
    sandbox.addRepository("new", { empty: true });
    const at = "/repos/acme/new";
    expect((await api("GET", at)).body.default_branch).toBe("main");
    expect((await api("GET", `${at}/branches/main`)).status).toBe(404);
    expect((await api("GET", `${at}/contents/a`)).body.message).toBe("This repository is empty.");
    expect((await api("GET", `${at}/commits`)).status).toBe(409);
    expect((await api("GET", "/search/code?q=sample")).status).toBe(200);
    expect((await api("DELETE", `${at}/contents/a`, { message: "m", sha: "0" })).status).toBe(404);
    expect((await api("GET", `${at}/branches`)).body).toEqual([]);

    expect((await api("PUT", `${at}/contents/a`, { message: "m", content: "YQ==" })).body.commit.parents).toEqual([]);
    expect(names((await api("GET", `${at}/branches`)).body)).toEqual(["main"]);
    expect(names((await api("GET", `${at}/contents`)).body)).toEqual(["a"]);
  });

  test("a fork starts as its parent, goes its own way, and keeps its visibility", async () => {
    const { sandbox, api } = await open();
    sandbox.addRepository("copy", { forkOf: "web" });
    sandbox.addRepository("recopy", { forkOf: "copy" });
    const origins = { parent: { name: "copy" }, source: { name: "web" } };
    expect((await api("GET", "/repos/acme/recopy")).body).toMatchObject({ fork: true, private: false, ...origins });
    expect(names((await api("GET", "/orgs/acme/repos?type=forks")).body)).toEqual(["recopy", "copy"]);
    expect(names((await api("GET", "/orgs/acme/repos?type=sources")).body)).toEqual(["docs", "api", "web"]);
    await api("PUT", "/repos/acme/copy/contents/a", { message: "m", content: "YQ==" });
    expect(names((await api("GET", "/repos/acme/copy/contents")).body)).toEqual(expect.arrayContaining(["a", "src"]));
    expect((await api("GET", "/repos/acme/web/contents/a")).status).toBe(404);
    expect((await api("PATCH", "/repos/acme/copy", { private: true })).status).toBe(422);
  });
});

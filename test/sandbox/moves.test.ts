import { expect, test } from "vitest";
import type { Sandbox } from "../../sandbox";
import { openSandbox, outside, served } from "../support/sandbox";

const SECRET = "/orgs/acme/actions/secrets/KEY";

function send(sandbox: Sandbox, method: string, path: string, body?: unknown, token: string = sandbox.token) {
  const headers = { authorization: `Bearer ${token}` };
  return fetch(sandbox.url + path, { method, headers, body: JSON.stringify(body), redirect: "manual" });
}

const names = (list: any) => list.repositories.map(({ name }: any) => name);
const idsOf = (sandbox: Sandbox, ...repositories: string[]) => repositories.map((name) => sandbox.repository(name).id);

test("a transferred repository takes its own along, and loses what it had from its owner", async () => {
  const sandbox = await openSandbox();
  const other = sandbox.addOrg("other");
  const { id } = sandbox.repository("api");
  const selected_repository_ids = idsOf(sandbox, "api", "docs");
  const selected = { visibility: "selected", selected_repository_ids };
  await sandbox.setSecret(SECRET, "shared", selected);
  await sandbox.setSecret("/repos/acme/api/actions/secrets/OWN", "own");
  await outside(sandbox, "PUT", "/repos/acme/api/environments/live");
  const group = await outside(sandbox, "POST", "/orgs/acme/actions/runner-groups", { name: "gpu", ...selected });
  await outside(sandbox, "PUT", "/orgs/acme/actions/permissions", { enabled_repositories: "selected" });
  await outside(sandbox, "PUT", "/orgs/acme/actions/permissions/repositories", { selected_repository_ids });
  await outside(sandbox, "POST", "/orgs/acme/code-security/configurations/17/attach", { scope: "all" });

  const reply = await send(sandbox, "POST", "/repos/acme/api/transfer", { new_owner: "other" });
  expect([reply.status, await reply.json()]).toMatchObject([202, { full_name: "acme/api" }]);

  const read = await send(sandbox, "GET", "/repos/acme/api");
  expect([read.status, read.headers.get("location")]).toEqual([301, `${sandbox.url}/repositories/${id}`]);
  const variable = { name: "A", value: "1" };
  expect((await send(sandbox, "POST", "/repos/acme/api/actions/variables", variable)).status).toBe(307);
  expect((await send(sandbox, "POST", `/repositories/${id}/actions/variables`, variable)).status).toBe(201);
  expect(await served(sandbox, "/orgs/other/repos")).toMatchObject([{ id, owner: { id: other.id } }]);
  expect(sandbox.secretValue("/repos/other/api/actions/secrets/OWN")).toBe("own");
  expect(await served(sandbox, "/repos/other/api/environments/live")).toBeDefined();
  expect(await served(sandbox, "/repos/other/api/code-security-configuration")).toBeUndefined();
  for (const path of [SECRET, `/orgs/acme/actions/runner-groups/${group.id}`, "/orgs/acme/actions/permissions"]) {
    expect(names(await served(sandbox, `${path}/repositories`))).toEqual(["docs"]);
  }

  const namesake = await outside(sandbox, "POST", "/orgs/acme/repos", { name: "api" });
  expect((await served(sandbox, "/repos/acme/api")).id).toBe(namesake.id);
  for (const new_owner of ["other", "nobody", "acme"]) {
    expect((await send(sandbox, "POST", "/repos/acme/api/transfer", { new_owner })).status).toBe(422);
  }
});

test("a renamed organization frees its login, and its repositories redirect until their paths are used", async () => {
  const sandbox = await openSandbox();
  const { id } = await served(sandbox, "/orgs/acme");
  sandbox.renameOrg("acme", "apex");
  const status = async (path: string) => (await send(sandbox, "GET", path)).status;
  expect([await status("/orgs/acme"), await status("/repos/acme/api")]).toEqual([404, 301]);
  expect(await served(sandbox, `/organizations/${id}`)).toMatchObject({ id, login: "apex" });
  expect(await status("/organizations/apex")).toBe(404);

  sandbox.addOrg("acme");
  sandbox.addRepository("api", { org: "acme" });
  expect((await served(sandbox, "/orgs/acme")).id).not.toBe(id);
  expect([await status("/repos/acme/api"), await status("/repos/acme/docs")]).toEqual([200, 301]);
  expect(() => sandbox.renameOrg("apex", "ACME")).toThrow("already has an account");
});

test("a team's slug follows its name", async () => {
  const sandbox = await openSandbox();
  const { id } = await served(sandbox, "/orgs/acme/teams/payments");
  await outside(sandbox, "PATCH", "/orgs/acme/teams/payments", { name: "Money Flow" });
  expect(await served(sandbox, "/orgs/acme/teams/payments")).toBeUndefined();
  expect(await served(sandbox, "/orgs/acme/teams/money-flow")).toMatchObject({ id, privacy: "closed" });
  expect((await send(sandbox, "PATCH", "/orgs/acme/teams/billing", { name: "money flow" })).status).toBe(422);
});

test("the second host name reaches the same server, and two sandboxes differ in age", async () => {
  const [one, two] = [await openSandbox({ prefix: "/api/v3" }), await openSandbox()];
  const byAlias = await (await fetch(`${one.aliasUrl}/repos/acme/web`)).json();
  expect(byAlias).toMatchObject({ created_at: one.repository("web").created_at });
  expect(new URL(one.aliasUrl).host).not.toBe(new URL(one.url).host);
  for (const path of ["/orgs/acme", "/repos/acme/web"]) {
    expect((await served(one, path)).created_at).not.toBe((await served(two, path)).created_at);
  }
});

test.each(["fine-grained", "installation"] as const)(
  "a narrow %s token wipes the grants it cannot see",
  async (sort) => {
    const sandbox = await openSandbox();
    const token = sandbox.addToken({ token: "narrow", sort, repositories: ["api"] });
    const selected_repository_ids = idsOf(sandbox, "api", "docs");
    await sandbox.setSecret(SECRET, "shared", { visibility: "selected", selected_repository_ids });
    const seen: any = await (await send(sandbox, "GET", `${SECRET}/repositories`, undefined, token)).json();
    expect([seen.total_count, names(seen)]).toEqual([1, ["api"]]);
    const counts = await (await send(sandbox, "GET", "/orgs/acme", undefined, token)).json();
    expect(counts).toMatchObject({ owned_private_repos: 2 });
    await send(sandbox, "PUT", `${SECRET}/repositories`, { selected_repository_ids: idsOf(sandbox, "api") }, token);
    expect(names(await served(sandbox, `${SECRET}/repositories`))).toEqual(["api"]);
  },
);

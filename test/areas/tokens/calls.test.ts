import { describe, expect, test } from "vitest";
import type { Sandbox } from "../../../sandbox";
import { OAUTH_TOKEN } from "../../../sandbox/routes/tokens/authorizations";
import { addTokenRequest, tokenRequests } from "../../../sandbox/routes/tokens/token-requests";
import { asClient, call } from "../../support/calls";
import { openSandbox } from "../../support/sandbox";
import { asInstallation } from "./examples";

describe("a user's token", () => {
  const about = (sandbox: Sandbox, name: string, accessToken = OAUTH_TOKEN) =>
    call(sandbox, name, { accessToken }, asClient(sandbox));
  const use = (sandbox: Sandbox, token: string) => call(sandbox, "getRateLimit", {}, { CHARTER_TOKEN: token });
  const resets = (sandbox: Sandbox) => sandbox.requests.filter(({ method }) => method === "PATCH");

  test("stops working when it is reset, and so does its successor when it is revoked", async () => {
    const sandbox = await openSandbox();
    const { token } = await about(sandbox, "resetOAuthToken", `${OAUTH_TOKEN}\r\n`);
    await expect(use(sandbox, OAUTH_TOKEN)).rejects.toThrow(/Bad credentials/);
    await use(sandbox, token);
    await about(sandbox, "revokeOAuthToken", token);
    await expect(use(sandbox, token)).rejects.toThrow(/Bad credentials/);
    await expect(about(sandbox, "checkOAuthToken", token)).rejects.toThrow(/expired or been revoked/);
  });

  test.each([
    [{ kind: "drop", when: "before" }, /old token still works/],
    [{ kind: "status", status: 502, when: "after" }, /must authorize the application again/],
    [{ kind: "truncate" }, /must authorize the application again/],
  ] as const)("is not reset again after %j, and its fate is told", async (fault, message) => {
    const sandbox = await openSandbox();
    sandbox.faults.add({ ...fault, method: "PATCH" });
    await expect(about(sandbox, "resetOAuthToken")).rejects.toThrow(message);
    expect(resets(sandbox)).toHaveLength(1);
  });

  test("is returned by a reset whose reply is odd in other ways", async () => {
    const sandbox = await openSandbox();
    sandbox.faults.add({ kind: "status", status: 200, body: { token: "gho_new", scopes: "repo" }, method: "PATCH" });
    expect(await about(sandbox, "resetOAuthToken")).toEqual({ token: "gho_new" });
  });

  test("is checked again after a failure, as a check changes nothing", async () => {
    const sandbox = await openSandbox();
    sandbox.faults.add({ kind: "html" });
    expect(await about(sandbox, "checkOAuthToken")).toMatchObject({ app: { clientId: sandbox.oauth.clientId } });
  });

  test("stays out of an error in which the server repeats it", async () => {
    const sandbox = await openSandbox();
    sandbox.faults.add({ kind: "status", status: 422, body: { message: `${OAUTH_TOKEN} is no good` } });
    await expect(about(sandbox, "revokeOAuthGrant")).rejects.toThrow(/: \[secret\] is no good/);
  });
});

describe("token requests", () => {
  const asApp = (sandbox: Sandbox, name: string, args?: object) => call(sandbox, name, args, asInstallation(sandbox));

  async function withRequests(count: number) {
    const sandbox = await openSandbox();
    sandbox.state(tokenRequests).length = 0;
    return { sandbox, requestIds: Array.from({ length: count }, () => addTokenRequest(sandbox.world).id) };
  }

  test.each([
    [{}, "cba"],
    [{ sort: "created_at", direction: "asc" }, "abc"],
    [{ owner: ["user-a", "user-c"] }, "ca"],
    [{ owner: "user-b" }, "b"],
    [{ repository: "acme/web" }, "ba"],
    [{ permission: "issues_write" }, "c"],
    [{ lastUsedBefore: "2026-02-01" }, "a"],
    [{ lastUsedAfter: "2026-03-01T13:30:00.5+02:00" }, "b"],
    [{ tokenId: [1, "3"] }, "ca"],
  ])("the filter %j finds %s", async (filter, expected) => {
    const { sandbox } = await withRequests(0);
    const add = (name: string, token_id: number, more: object) =>
      addTokenRequest(sandbox.world, { token_name: name, owner: `user-${name}`, token_id, ...more });
    add("a", 1, { repositoryIds: "all", token_last_used_at: "2026-01-01T12:00:00Z" });
    add("b", 2, { repositoryIds: [sandbox.repository("web").id], token_last_used_at: "2026-03-01T12:00:00Z" });
    add("c", 3, { permissions: { repository: { issues: "write" } } });
    const found = await asApp(sandbox, "listTokenRequests", filter);
    expect(found.map(({ tokenName }: any) => tokenName).join("")).toBe(expected);
  });

  test("are reviewed in batches of 100, each once, and leave the list", async () => {
    const { sandbox, requestIds } = await withRequests(251);
    const [spared, ...chosen] = requestIds;
    await asApp(sandbox, "reviewTokenRequests", { requestIds: [...chosen, ...chosen.map(String)], action: "approve" });
    expect(sandbox.writes()).toHaveLength(3);
    expect(await asApp(sandbox, "listTokenRequests")).toMatchObject([{ id: spared }]);
  });

  test("a failed batch is not repeated, stops the rest, and tells how far it got", async () => {
    const { sandbox, requestIds } = await withRequests(250);
    sandbox.faults.add({ kind: "status", status: 500, method: "POST", skip: 1 });
    await expect(asApp(sandbox, "reviewTokenRequests", { requestIds, action: "deny" })).rejects.toThrow(
      /first 100 of 250 requests were accepted/,
    );
    expect(sandbox.writes()).toHaveLength(2);
    expect(await asApp(sandbox, "listTokenRequests")).toHaveLength(150);
  });

  test("a review of none sends nothing", async () => {
    const { sandbox } = await withRequests(1);
    expect(await asApp(sandbox, "reviewTokenRequests", { requestIds: [], action: "deny" })).toEqual({ requestIds: [] });
    expect(sandbox.requests).toEqual([]);
  });
});

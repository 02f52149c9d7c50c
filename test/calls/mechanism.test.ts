import { describe, expect, test } from "vitest";
import { z } from "zod";
import { record } from "../../provider/call";
import { fromApi } from "../../provider/call/schemas";
import { addExternalGroup } from "../../sandbox/routes/teams/external-groups";
import { licensing } from "../../sandbox/routes/instance/license";
import { asApp, asClient, call } from "../support/calls";
import { openSandbox } from "../support/sandbox";

describe("bad arguments are named before any request", () => {
  test.each([
    ["getLicense", "acme", /takes one object of named arguments/],
    ["listGlobalAdvisories", { ecosystme: "npm" }, /ecosystme.*Did you mean "ecosystem"/],
    ["listGlobalAdvisories", { ecosystem: "cargo" }, /ecosystem: .*"rust"/],
    ["listGlobalAdvisories", { published: "last week" }, /published: must be a value or a range/],
    ["listGlobalAdvisories", { affects: ["a,b"] }, /affects.*without commas/],
    ["listGlobalAdvisories", { affects: Array(20_001).fill("a") }, /affects: .*at most 20000/],
    ["listGlobalAdvisories", { cwes: ["xss"] }, /cwes.*such as 79/],
    ["listGlobalAdvisories", { limit: 0 }, /limit: /],
    ["getGlobalAdvisory", { ghsaId: "../user" }, /ghsaId: must have the form/],
    ["getRepoAdvisory", { ghsaId: "GHSA-xxxx-xxxx-2222" }, /repository: is required/],
    ["listCodeSecurityConfigurations", { org: "acme", enterprise: "acme-corp" }, /enterprise: .*with org/],
    ["listSecrets", { environment: "live" }, /environment: needs repository/],
    ["listSecrets", { repository: "web", environment: "live", family: "agents" }, /family: /],
    ["getSecret", { name: "public-key" }, /name: must have only/],
    ["checkOAuthToken", { accessToken: "two tokens" }, /^checkOAuthToken: accessToken: must be one token, [a-z ]+$/],
    ["listTokenRequests", { owner: [] }, /owner: must not be empty/],
    ["listTokenRequests", { lastUsedAfter: "2026-02-30" }, /lastUsedAfter: must be a date/],
    ["reviewTokenRequest", { requestId: 1, action: "accept" }, /action: .*"approve"/],
    ["reviewTokenRequests", { requestIds: [1], action: "deny", reason: "x".repeat(1025) }, /reason: .*1024/],
    ["redeliverWebhook", { hookId: 1, deliveryId: 2 ** 60 }, /deliveryId: .*string of digits/],
    ["startMigration", {}, /repositories: must name at least one/],
  ])("%s, case %#", async (name, args, message) => {
    const sandbox = await openSandbox();
    await expect(call(sandbox, name, args)).rejects.toThrow(message);
    expect(sandbox.requests).toEqual([]);
  });
});

describe("a credential of the wrong sort is named as the cause", () => {
  test.each([
    ["listTokenRequests", "ghp_1", "classic", /only an App's installation token.*CHARTER_TOKEN.* is a classic/],
    ["listTokenRequests", "opaque", "classic", /only an App's installation token.*check that CHARTER_TOKEN/],
    ["listMigrations", "github_pat_1", "fine-grained", /only a classic.* is a fine-grained/],
    ["getLicense", "ghs_1", "installation", /only a classic.* is an App's installation token/],
    ["listUserInstallations", "ghs_1", "installation", /only an App's user token/],
    ["revokeInstallationToken", "gho_1", "oauth", /only an App's installation token.* is an OAuth token/],
    ["listMarketplacePlans", "ghp_1", "classic", /does not accept a token.*CHARTER_APP_ID.*CHARTER_CLIENT_ID/],
  ] as const)("%s with %s", async (name, token, sort, message) => {
    const sandbox = await openSandbox();
    await expect(call(sandbox, name, {}, { CHARTER_TOKEN: sandbox.addToken({ token, sort }) })).rejects.toThrow(
      message,
    );
  });

  test("an App where a classic token is needed", async () => {
    const sandbox = await openSandbox();
    const listing = call(sandbox, "listCodeSecurityConfigurations", { enterprise: "acme-corp" }, asApp(sandbox));
    await expect(listing).rejects.toThrow(/only a classic.*from the App's settings/);
  });

  test("a token where the client's own credentials are needed", async () => {
    const checking = call(await openSandbox(), "checkOAuthToken", { accessToken: "gho_1" });
    await expect(checking).rejects.toThrow(/not a token: set CHARTER_CLIENT_ID/);
  });

  test("the right sort without the permission", async () => {
    const sandbox = await openSandbox();
    const token = sandbox.addToken({ token: "github_pat_1", sort: "fine-grained", permissions: {} });
    await expect(call(sandbox, "pingWebhook", { hookId: 1 }, { CHARTER_TOKEN: token })).rejects.toThrow(
      /organization_hooks: write/,
    );
  });
});

test.each([
  ["getLicense", "cloud", {}],
  ["listOrgAdvisories", "server", {}],
  ["listSecrets", "server", { family: "agents" }],
  ["getMarketplaceAccount", "server", { accountId: 501 }],
] as const)("%s says that the %s edition lacks it", async (name, edition, args) => {
  const sandbox = await openSandbox({ edition });
  await expect(call(sandbox, name, args, { ...asClient(sandbox), CHARTER_TOKEN: sandbox.token })).rejects.toThrow(
    /\)\. This edition of the server lacks the operation/,
  );
});

describe("pages", () => {
  test("of 30 variables are followed", async () => {
    const sandbox = await openSandbox();
    for (let i = 0; i < 65; i++)
      await sandbox.call("POST", "/repos/acme/web/actions/variables", { name: `V${i}`, value: "1" });
    expect(await call(sandbox, "listVariables", { repository: "web" })).toHaveLength(65);
    expect(sandbox.requests).toHaveLength(3);
  });

  test("of a list inside a result are joined", async () => {
    const sandbox = await openSandbox();
    const members = Array.from({ length: 230 }, (_, i) => `member-${i}`);
    const groupId = addExternalGroup(sandbox.world, { name: "Everyone", members });
    const group = await call(sandbox, "getExternalGroup", { groupId });
    expect(group.members.map(({ memberLogin }: any) => memberLogin)).toEqual(members);
  });

  test("leave the totals as the server gave them", async () => {
    const sandbox = await openSandbox();
    sandbox.state(licensing).standalone = true;
    const args = { enterprise: "acme-corp", advancedSecurityProduct: "code_security", limit: 1 };
    expect(await call(sandbox, "getSecurityCommitters", args)).toMatchObject({ totalCount: 2, repositories: [{}] });
  });
});

test("a repository may be given by its id, or be in another organization", async () => {
  const sandbox = await openSandbox();
  sandbox.addOrg("larkspur");
  const { id } = sandbox.addRepository("web", { org: "larkspur" });
  await sandbox.setSecret("/repos/larkspur/web/actions/secrets/THEIRS", "value");
  for (const args of [{ repository: id }, { repository: "larkspur/web" }, { repository: "web", org: "larkspur" }]) {
    expect(await call(sandbox, "listSecrets", args)).toMatchObject([{ name: "THEIRS" }]);
  }
  expect(await call(sandbox, "listSecrets", { repository: "web" })).toEqual([]);
});

test("a connection selects another server", async () => {
  const [first, second] = [await openSandbox(), await openSandbox()];
  second.state(licensing).license!.seats = "unlimited";
  const env = { CHARTER_OTHER_BASE_URL: second.url, CHARTER_OTHER_TOKEN: second.token };
  expect(await call(first, "getLicense", { connection: "other" }, env)).toMatchObject({ seatsAvailable: "unlimited" });
  expect(first.requests).toEqual([]);
});

test("a reply is respelled only where the schema names the keys", () => {
  const schema = record(
    "Sample",
    { byName: z.record(z.string(), z.string()) },
    { gravatarId: z.string(), note: z.string() },
  );
  const reply = { by_name: { pull_requests: "read" }, avatar_id_ref: "", note: null, added_later: 1 };
  expect(fromApi(schema).parse(reply)).toStrictEqual({ byName: { pull_requests: "read" }, gravatarId: "" });
});

test("a 404 points to the name as well as to the permission", async () => {
  const reading = call(await openSandbox(), "getSecret", { name: "MISSING" });
  await expect(reading).rejects.toThrow(/secrets\/MISSING.*Check the names.*organization_secrets: read/);
});

test("a reply of another shape is an error, not an empty result", async () => {
  const sandbox = await openSandbox();
  sandbox.faults.add({ kind: "status", status: 200, body: { hello: "world" } });
  await expect(call(sandbox, "getLicense")).rejects.toThrow(/not what the API describes \(seats/);
});

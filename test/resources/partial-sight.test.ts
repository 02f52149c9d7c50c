import { describe, expect, test } from "vitest";
import { clone } from "../../gitops/clone";
import { select } from "../../gitops/export/select";
import { takeInventory } from "../../provider/inventory";
import { kindNamed } from "../../resources";
import type { Sandbox, TokenOptions } from "../../sandbox";
import { deployed, gist, scan, SECRETS, VARIABLES } from "../drift/support";
import { openSandbox, outside, served, sessionOn, takeWrites } from "../support/sandbox";
import { type Program, type Props, Stack } from "../support/stack";

type Token = Omit<TokenOptions, "token">;

const SOME = ["web", "docs"];
const SECRETS_ONLY = { organization_secrets: "write" } as const;
const NARROW: Token = { sort: "fine-grained", repositories: SOME };

const using = (sandbox: Sandbox, token = NARROW) => ({
  env: { CHARTER_TOKEN: sandbox.addToken({ token: token.sort === "installation" ? "ghs_other" : "other", ...token }) },
});
const namesAt = async (sandbox: Sandbox, parent: string) =>
  (await served(sandbox, `${parent}/repositories`)).repositories.map(({ name }: Props) => name).sort();
const secret = (value: string, repositories?: string[]): Program => ({
  it: ["OrgSecret", { name: "KEY", value, visibility: "selected", repositories }],
});

/** As the server answers someone who is no owner. */
async function withholdCounts(sandbox: Sandbox) {
  const { id, login, created_at } = await served(sandbox, "/orgs/acme");
  sandbox.faults.add({
    kind: "status",
    status: 200,
    path: /^\/orgs\/acme$/,
    body: { id, login, created_at },
    times: "always",
  });
}

describe("rotating a selected secret", () => {
  async function granted() {
    const { sandbox, stack } = await deployed(secret("one", ["web", "api"]));
    await stack.up(secret("one"));
    sandbox.clearLog();
    return { sandbox, stack };
  }

  test.each<[Token, string]>([
    [NARROW, "sees only 1 of the"],
    [{ sort: "installation", repositories: SOME, permissions: SECRETS_ONLY }, "only selected repositories"],
  ])("is refused to %j", async (token, why) => {
    const { sandbox, stack } = await granted();
    const narrow = using(sandbox, token);
    await expect(stack.up(secret("two"), narrow)).rejects.toThrow(why);
    await expect(stack.up(secret("two", ["web"]), narrow)).rejects.toThrow("would replace its grants");
    expect([takeWrites(sandbox), await namesAt(sandbox, `${SECRETS}/KEY`)]).toEqual([[], ["api", "web"]]);
  });

  test.each<Token>([
    { sort: "classic", scopes: ["admin:org", "repo"] },
    { sort: "fine-grained", permissions: { ...SECRETS_ONLY, organization_administration: "read" } },
    { sort: "installation", permissions: SECRETS_ONLY },
  ])("keeps the grants with %j", async (token) => {
    const { sandbox, stack } = await granted();
    await stack.up(secret("two"), using(sandbox, token));
    expect(takeWrites(sandbox)).toEqual([`PUT ${SECRETS}/KEY`]);
    expect([await namesAt(sandbox, `${SECRETS}/KEY`), stack.announced]).toEqual([["api", "web"], []]);
  });

  test("is refused where the server does not tell how much the token sees", async () => {
    const { sandbox, stack } = await granted();
    const options = using(sandbox, { sort: "fine-grained", permissions: SECRETS_ONLY });
    const body = { total_count: 2, repositories: [await served(sandbox, "/repos/acme/web")] };
    sandbox.faults.add({ kind: "status", status: 200, path: `${SECRETS}/KEY/repositories`, body });
    await expect(stack.up(secret("two"), options)).rejects.toThrow("sees only 1 of its 2 repositories");
    await expect(stack.up(secret("two"), options)).rejects.toThrow("organization_administration: read, or declare");
    expect([takeWrites(sandbox), await namesAt(sandbox, `${SECRETS}/KEY`)]).toEqual([[], ["api", "web"]]);
  });

  test("is refused to a classic token without the scope repo", async () => {
    const { sandbox, stack } = await granted();
    await withholdCounts(sandbox);
    const narrow = using(sandbox, { sort: "classic", scopes: ["admin:org"] });
    await expect(stack.up(secret("two"), narrow)).rejects.toThrow("lacks the scope repo");
  });
});

describe.each<[string, Props, (outputs: Props) => string]>([
  ["OrgSecret", { name: "KEY", value: "a", visibility: "selected" }, () => `${SECRETS}/KEY`],
  ["OrgVariable", { name: "KEY", value: "a", visibility: "selected" }, () => `${VARIABLES}/KEY`],
  [
    "RunnerGroup",
    { name: "Big", visibility: "selected" },
    (it) => `/orgs/acme/actions/runner-groups/${it.runnerGroupId}`,
  ],
  ["OrgActionsPermissions", { enabledRepositories: "selected" }, () => "/orgs/acme/actions/permissions"],
])("the repositories of %s, seen in part", (kind, inputs, parentOf) => {
  const program = (repositories: string[]): Program => ({ it: [kind, { ...inputs, repositories }] });

  test("are not checked, and a visible difference is still drift", async () => {
    const { sandbox, stack } = await deployed(program(["web", "api"]));
    expect(await scan(stack)).toMatchObject({ findings: [], notChecked: [] });
    const narrow = using(sandbox);
    const notChecked = [{ fields: ["repositories"], reason: expect.stringContaining("sees only") }];
    expect(await scan(stack, {}, narrow)).toMatchObject({ findings: [], notChecked });
    const { id } = await served(sandbox, "/repos/acme/docs");
    await outside(sandbox, "PUT", `${parentOf(stack.outputs("it"))}/repositories/${id}`);
    expect(gist(await scan(stack, {}, narrow))).toContainEqual(expect.stringContaining("it repositories"));
  });

  test("change entry by entry", async () => {
    const { sandbox, stack } = await deployed(program(["web", "api"]));
    await stack.up(program(["docs"]), using(sandbox));
    expect(await namesAt(sandbox, parentOf(stack.outputs("it")))).toEqual(["api", "docs"]);
    expect(stack.announced).toEqual([expect.stringMatching(/may hold more than is declared.*Not taken out.*"api"/)]);
  });

  test("are not exported, and are a gap in a copy", async () => {
    const { sandbox, stack } = await deployed(program(["web", "api"]));
    const session = sessionOn(sandbox, using(sandbox));
    const scope = { org: "acme", kinds: [kindNamed(kind)], repositories: [] };
    const { items, unreadable } = await takeInventory(session, scope, { detailed: true });
    expect(select(items).adoptions.map((each) => each.inputs.repositories)).toEqual([undefined]);
    expect(unreadable).toMatchObject([{ reason: expect.stringContaining("repositories: The credential sees only") }]);

    const { snapshot, unread } = await clone(session, { orgs: [{ name: "acme", repositories: [] }] });
    expect(unread).toContainEqual(expect.objectContaining({ label: "lists of selected repositories" }));
    const copy = await openSandbox({ snapshot });
    await expect(namesAt(copy, parentOf(stack.outputs("it")))).rejects.toThrow("not in the copy");
  });
});

test.each([
  [{ scope: "all" }, "scope"],
  [{ scope: "selected", repositories: ["api"] }, "repositories"],
])("an attachment to %j is not checked, and its delete says what stays", async (coverage, field) => {
  const sandbox = await openSandbox();
  const configurations = "/orgs/acme/code-security/configurations";
  const { id } = await outside(sandbox, "POST", configurations, { name: "Ours", description: "Ours" });
  const stack = new Stack(sandbox);
  await stack.up({ it: ["CodeSecurityAttachment", { configurationId: id, ...coverage }] });
  const narrow = using(sandbox);
  expect(await scan(stack, {}, narrow)).toMatchObject({ findings: [], notChecked: [{ fields: [field] }] });
  await stack.destroy(narrow);
  expect(stack.announced).toEqual([expect.stringContaining("that the credential cannot see stay attached")]);
});

test("drift says which secrets' values it does not watch", async () => {
  const { sandbox, stack } = await deployed({});
  await sandbox.setSecret(`${SECRETS}/TAKEN`, "theirs", { visibility: "private" });
  await stack.up({
    taken: ["OrgSecret", { name: "TAKEN", adopt: true }],
    seeded: ["OrgSecret", { name: "SEEDED", value: "first", ignoreValueDrift: true }],
    watched: ["OrgSecret", { name: "WATCHED", value: "ours" }],
  });
  expect(await scan(stack)).toMatchObject({
    findings: [],
    notChecked: [],
    notes: [expect.stringMatching(/2 secrets is not watched.*: OrgSecret "SEEDED", OrgSecret "TAKEN"\.$/)],
  });
});

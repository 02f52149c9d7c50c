import { expect, test } from "vitest";
import { clone, type CloneScope, type OrgCloneScope } from "../../gitops/clone";
import { Recorder } from "../../provider/recorder";
import { isReleased } from "../../resources/released";
import { formatSnapshot, parseSnapshot, type Sandbox } from "../../sandbox";
import { accounts, getOrg } from "../../sandbox/kit";
import { enterprisePolicy } from "../../sandbox/routes/permissions/policy";
import { registerRunner } from "../../sandbox/routes/runners/fleet";
import { offer } from "../../sandbox/routes/runners/offer";
import { seal } from "../../sandbox/routes/secrets/keys";
import { firstCases } from "../support/cases";
import { expectCloned, repositoriesOf } from "../support/clone";
import { inputsFor } from "../support/lifecycle";
import { DIALECTS, openSandbox, outside, served, sessionOn } from "../support/sandbox";
import { type Program, Stack } from "../support/stack";

/** By way of a snapshot file's text. */
async function copyOf(source: Sandbox, scope: Partial<OrgCloneScope> = {}, env = {}, covers?: CloneScope["covers"]) {
  const orgs = [{ name: "acme", repositories: [], ...scope }];
  const { snapshot, unread } = await clone(sessionOn(source, { env }), { orgs, management: {}, covers });
  const text = formatSnapshot(snapshot);
  return { copy: await openSandbox({ snapshot: parseSnapshot(text) }), unread, text };
}

test.each(DIALECTS)(
  "a copy shows every kind as the server does, and a stack has no drift on it (%s)",
  async (dialect) => {
    const source = await openSandbox({ dialect });
    const program: Program = {};
    for (const each of firstCases) program[each.kind] = [each.kind, await inputsFor(each, source)];
    const stack = new Stack(source);
    await stack.up(program);
    source.clock.advance(3_600_000);
    await expectCloned(source, stack, program);
  },
);

test("ids and stamps are kept, and new ids are none of the server's", async () => {
  const source = await openSandbox();
  await source.setSecret("/orgs/acme/actions/secrets/KEY", "hush-value");
  const config = { url: "https://ci.example.test/", secret: "hush-hook" };
  const { id } = await outside(source, "POST", "/orgs/acme/hooks", { name: "web", config });
  source.clock.advance(86_400_000);
  const { copy, text } = await copyOf(source);
  for (const path of ["/orgs/acme", "/repos/acme/docs", "/orgs/acme/actions/secrets/KEY", `/orgs/acme/hooks/${id}`]) {
    const told = async (sandbox: Sandbox) => JSON.stringify(await served(sandbox, path)).replaceAll(sandbox.url, "");
    expect(await told(copy)).toBe(await told(source));
  }
  expect(text).not.toContain("hush-");
  expect(copy.clock.now()).toBeGreaterThan(Date.now() + 86_000_000);
  expect(copy.addRepository("new").id).toBeGreaterThan(10 ** 12);
});

test("without --all, the cost of an organization does not grow with its repositories, but for their list", async () => {
  const source = await openSandbox({ repositories: 297 });
  await copyOf(source, {}, {}, isReleased);
  expect(source.requests.filter(({ path }) => path === "/orgs/acme/repos")).toHaveLength(3);
  expect(source.requests.length).toBeLessThanOrEqual(45);
});

test("what cannot be read is named, and the copy refuses it rather than show it empty", async () => {
  const source = await openSandbox();
  const token = source.addToken({
    token: "narrow",
    sort: "fine-grained",
    permissions: { organization_secrets: "read" },
  });
  const { copy, unread } = await copyOf(source, {}, { CHARTER_TOKEN: token, CHARTER_MANAGE_PASSWORD: "wrong" });
  expect(unread).toContainEqual({
    label: "OrgVariable (actions)",
    owner: "acme",
    reason: expect.stringMatching(/403.*organization_actions_variables=read/),
  });
  expect(unread.map(({ label }) => label)).toEqual(expect.arrayContaining(["OrgWebhook", "ManageSshKey"]));
  const statusOf = async (path: string) => (await copy.call("GET", path)).status;
  expect(await statusOf("/orgs/acme/actions/secrets")).toBe(200);
  for (const path of [
    "/orgs/ACME/hooks",
    "/orgs/acme/actions/variables/X",
    "/orgs/acme/actions/permissions",
    "/organizations/acme/actions/cache/storage-limit",
    "/repos/acme/web/actions/secrets",
    "/manage/v1/access/ssh",
  ]) {
    expect([path, await statusOf(path)]).toEqual([path, 403]);
  }
});

test("a list that fails part way is refused as a whole, and its neighbours are not", async () => {
  const source = await openSandbox();
  const variables = "/orgs/acme/actions/variables";
  const shared = { visibility: "selected", selected_repository_ids: [source.repository("api").id] };
  await outside(source, "POST", variables, { name: "REGION", value: "eu", ...shared });
  source.faults.add({ kind: "status", status: 403, path: `${variables}/REGION/repositories`, times: "always" });
  const { copy, unread } = await copyOf(source);
  expect(unread.map(({ label }) => label)).toEqual(["OrgVariable (actions)"]);
  expect((await copy.call("GET", variables)).status).toBe(403);
  expect((await copy.call("GET", "/orgs/acme/actions/secrets")).status).toBe(200);
});

test("a kind that is out of scope is not read, and the copy refuses it", async () => {
  const source = await openSandbox();
  const orgs = [{ name: "acme", repositories: [] }];
  const { snapshot, unread } = await clone(sessionOn(source), { orgs, covers: ({ name }) => name !== "OrgWebhook" });
  expect([unread, source.requests.filter(({ path }) => path.includes("/hooks"))]).toEqual([[], []]);
  const copy = await openSandbox({ snapshot });
  expect(await copy.call("GET", "/orgs/acme/hooks")).toMatchObject({
    status: 403,
    body: { message: "This is not in the copy: it was left out." },
  });
});

test("what an old server is known to lack is not asked for, and the copy lacks it too", async () => {
  const source = await openSandbox({ edition: "server" });
  const session = sessionOn(source);
  const { transport } = session.client();
  Object.defineProperty(transport, "serverVersion", { get: () => "3.17.0", set: () => undefined });
  const { snapshot, unread } = await clone(session, { orgs: [{ name: "acme", repositories: [] }] });
  const retention = "/orgs/acme/actions/permissions/artifact-and-log-retention";
  expect([unread, source.requests.filter(({ path }) => path === retention)]).toEqual([[], []]);
  const copy = await openSandbox({ snapshot });
  expect((await copy.call("GET", retention)).status).toBe(404);
  expect((await copy.call("GET", "/orgs/acme/actions/permissions/workflow")).status).toBe(200);
});

test("a reply that the sandbox cannot use is named, and does not end the clone", async () => {
  const source = await openSandbox();
  const body = { seats: "many" };
  source.faults.add({ kind: "status", status: 200, path: "/enterprise/settings/license", body });
  const { copy, unread } = await copyOf(source);
  expect(unread).toMatchObject([{ label: "/enterprise/settings/license", reason: expect.stringContaining("seats") }]);
  expect((await copy.call("GET", "/enterprise/settings/license")).status).toBe(403);
});

test("a team with members of its own cannot be linked in the copy either", async () => {
  const source = await openSandbox();
  await outside(source, "POST", "/orgs/acme/teams", { name: "Core", maintainers: ["mona"] });
  const program: Program = { it: ["ExternalGroupLink", { team: "core", group: 41 }] };
  const { copy, text } = await copyOf(
    source,
    { declared: [{ kind: "ExternalGroupLink", inputs: program.it![1] }] },
    {},
    isReleased,
  );
  await expect(new Stack(copy).up(program)).rejects.toThrow(/no members added by hand/);
  expect(text).not.toContain("mona");
});

test("runners keep their groups on a server whose list does not name them", async () => {
  const source = await openSandbox();
  const runners = "/orgs/acme/actions/runners";
  const { runner_group_id, ...runner } = registerRunner(source.world, getOrg(source.world).id, "builder");
  const group = await outside(source, "POST", "/orgs/acme/actions/runner-groups", { name: "CI", runners: [runner.id] });
  source.faults.add({ kind: "status", status: 200, path: runners, body: { total_count: 1, runners: [runner] } });
  const { copy } = await copyOf(source);
  expect(await served(copy, `${runners}/${runner.id}`)).toMatchObject({ runner_group_id: group.id });
});

test("a recording session sends no write", async () => {
  const source = await openSandbox();
  const api = new Recorder(sessionOn(source)).openSession().client();
  await expect(api.delete("/repos/acme/web")).rejects.toThrow("A clone only reads");
  expect(source.requests).toEqual([]);
});

test("a refused token ends the copy", async () => {
  await expect(copyOf(await openSandbox(), {}, { CHARTER_TOKEN: "wrong" })).rejects.toThrow(/Bad credentials/);
});

test.each(["server", "cloud"] as const)(
  "what the edition %s lacks is no gap, and the copy lacks it too",
  async (edition) => {
    const source = await openSandbox({ edition, prefix: "/api/v3" });
    const { snapshot, unread } = await clone(sessionOn(source), { orgs: [{ name: "acme", repositories: [] }] });
    expect(unread).toEqual([]);
    const copy = await openSandbox({ snapshot });
    for (const path of [
      "/orgs/acme/agents/secrets",
      "/enterprise/settings/license",
      "/orgs/acme/security-advisories",
    ]) {
      expect((await copy.call("GET", path)).status).toBe((await source.call("GET", path)).status);
    }
  },
);

test("a repository follows its organization in the copy, unless it had a value of its own", async () => {
  const source = await openSandbox();
  const retention = "actions/permissions/artifact-and-log-retention";
  source.state(enterprisePolicy).days = 120;
  await outside(source, "PUT", `/repos/acme/docs/${retention}`, { days: 5 });
  const { copy } = await copyOf(source, { repositories: await repositoriesOf(source) });
  await outside(copy, "PUT", `/orgs/acme/${retention}`, { days: 100 });
  expect(await served(copy, `/repos/acme/api/${retention}`)).toMatchObject({ days: 100 });
  expect(await served(copy, `/repos/acme/docs/${retention}`)).toMatchObject({ days: 5 });
  expect((await copy.call("PUT", `/orgs/acme/${retention}`, { days: 121 })).status).toBe(409);
});

test("an organization and a repository with one id keep their settings apart", async () => {
  const source = await openSandbox();
  const body = { ...(await served(source, "/orgs/acme")), id: source.repository("api").id };
  source.faults.add({ kind: "status", status: 200, path: "/orgs/acme", body });
  const workflow = "actions/permissions/workflow";
  await outside(source, "PUT", `/repos/acme/api/${workflow}`, { default_workflow_permissions: "read" });
  const { copy } = await copyOf(source, { repositories: await repositoriesOf(source) });
  expect(await served(copy, `/orgs/acme/${workflow}`)).toMatchObject({ default_workflow_permissions: "write" });
  expect(copy.state(accounts).repositories[getOrg(copy.world).id]).toBeUndefined();
});

test("hosted runners can be made of the server's images, and of no others", async () => {
  const source = await openSandbox();
  source.state(offer).images = [{ id: "2306", platform: "linux-x64", size_gb: 1, display_name: "", source: "github" }];
  const { copy } = await copyOf(source);
  const create = (id: string) =>
    copy.call("POST", "/orgs/acme/actions/hosted-runners", {
      name: id,
      image: { id },
      size: "4-core",
      runner_group_id: 1,
    });
  expect([(await create("2306")).status, (await create("ubuntu-latest")).status]).toEqual([201, 422]);
});

test("a value that was sealed for the server's key is taken, and one for an older key is not", async () => {
  const source = await openSandbox();
  const sealed = async (): Promise<Program> => {
    const { key, key_id: keyId } = await served(source, "/orgs/acme/actions/secrets/public-key");
    return { it: ["OrgSecret", { name: "KEY", encryptedValue: seal("value", key), keyId }] };
  };
  const old = await sealed();
  source.rotateKeys();
  const { copy } = await copyOf(source, { declared: [{ kind: "OrgSecret", inputs: { ...old.it![1] } }] });
  await expect(new Stack(copy).up(old)).rejects.toThrow(/key/);
  await new Stack(copy).up(await sealed());
  expect(await served(copy, "/orgs/acme/actions/secrets/KEY")).toBeDefined();
});

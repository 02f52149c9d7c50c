import { expect, test } from "vitest";
import { clone, REPO_PARTS, type OrgOrder } from "../../gitops/clone";
import { Context } from "../../provider/context";
import { takeInventory } from "../../provider/inventory";
import { kinds } from "../../resources";
import { formatSnapshot, parseSnapshot, type Sandbox } from "../../sandbox";
import { accounts, getOrg } from "../../sandbox/kit";
import { enterprisePolicy } from "../../sandbox/routes/permissions/policy";
import { offer } from "../../sandbox/routes/runners/images";
import { seal } from "../../sandbox/routes/secrets/keys";
import { firstCases } from "../support/cases";
import { inputsFor } from "../support/lifecycle";
import { DIALECTS, openSandbox, outside, served, sessionOn, takeWrites } from "../support/sandbox";
import { type Program, Stack } from "../support/stack";

const repositoriesOf = (sandbox: Sandbox) => new Context(sessionOn(sandbox), { org: "acme" }).repositories.all();

/** By way of a snapshot file's text. */
async function copyOf(source: Sandbox, order: Partial<OrgOrder> = {}, env = {}) {
  const orgs = [{ name: "acme", repositories: [], ...order }];
  const { snapshot, unread } = await clone(sessionOn(source, { env }), { orgs, management: {} });
  const text = formatSnapshot(snapshot);
  return { copy: await openSandbox({ snapshot: parseSnapshot(text) }), unread, text };
}

async function inventoryOf(sandbox: Sandbox) {
  const scope = { org: "acme", kinds, repositories: await repositoriesOf(sandbox) };
  const { items, unreadable, unavailable } = await takeInventory(sessionOn(sandbox), scope, { detailed: true });
  const told = items.map(({ label, id, values, facts, builtIn }) => ({ label, id, values, facts, builtIn }));
  const gaps = { unreadable: unreadable.map(({ label }) => label), unavailable: unavailable.map(({ label }) => label) };
  return JSON.parse(JSON.stringify({ told, ...gaps }).replaceAll(sandbox.url, ""));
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
    source.clearLog();

    const repositories = await repositoriesOf(source);
    const declared = [...stack.resources.values()].map(({ kind, inputs, outputs }) => {
      return { kind, inputs, repository: repositories.find(({ id }) => id === outputs.__charter.repositoryId) };
    });
    const { copy, unread } = await copyOf(source, { repositories, declared, kinds: kinds.map(({ name }) => name) });
    expect(unread).toEqual([]);
    expect(new Set(source.requests.map(({ method }) => method))).toEqual(new Set(["GET"]));
    expect(await inventoryOf(copy)).toEqual(await inventoryOf(source));

    const moved = new Stack(copy, { CHARTER_MOVED_FROM: source.url });
    for (const [name, resource] of stack.resources) moved.resources.set(name, resource);
    expect(await moved.refresh()).toEqual({});
    await moved.up(program);
    expect(takeWrites(copy)).toEqual([]);
    await moved.destroy();
  },
);

test("every kind of a repository has its part", () => {
  const covered = REPO_PARTS.flatMap((part) => part.kinds ?? []);
  // A grant is kept with the organization's secret or variable.
  const names = kinds.flatMap(({ name, scope }) => (scope === "repository" && !name.endsWith("Grant") ? name : []));
  expect(names.filter((name) => !covered.includes(name))).toEqual([]);
});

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

test("the cost of an organization does not grow with its repositories, but for their list", async () => {
  const source = await openSandbox({ repositories: 297 });
  await copyOf(source);
  expect(source.requests.filter(({ path }) => path === "/orgs/acme/repos")).toHaveLength(3);
  expect(source.requests.length).toBeLessThanOrEqual(42);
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
    label: "variables (actions)",
    owner: "acme",
    reason: expect.stringMatching(/403.*organization_actions_variables=read/),
  });
  expect(unread.map(({ label }) => label)).toEqual(expect.arrayContaining(["webhooks", "nodes and SSH keys"]));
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

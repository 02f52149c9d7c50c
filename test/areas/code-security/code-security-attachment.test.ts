import { describe, expect, test, vi } from "vitest";
import { takeInventory } from "../../../provider/inventory";
import { Lifecycle } from "../../../provider/lifecycle";
import { kindNamed } from "../../../resources";
import type { SandboxOptions } from "../../../sandbox";
import { codeSecurity } from "../../../sandbox/routes/code-security/security-store";
import {
  CONFIGURATIONS,
  ENTERPRISE_CONFIGURATIONS,
  addConfiguration,
  attachOutside,
  attachedTo,
  detachOutside,
} from "./support";
import { openSandbox, outside, sessionOn, takeWrites } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";

async function fresh(options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  const [id, other] = [await addConfiguration(sandbox, "ours"), await addConfiguration(sandbox, "other")];
  const attach = (inputs: Props = {}): Program => ({
    it: ["CodeSecurityAttachment", { configurationId: id, scope: "all", ...inputs }],
  });
  return { sandbox, stack: new Stack(sandbox), id, other, attach, server: sandbox.state(codeSecurity) };
}

test.each([
  [{ scope: "all" }, ["api", "docs", "inside", "web"]],
  [{ scope: "all_without_configurations" }, ["api", "inside", "web"]],
  [{ scope: "public" }, ["web"]],
  [{ scope: "private_or_internal" }, ["api", "docs", "inside"]],
  [{ scope: "selected", repositories: ["API", "acme/docs"] }, ["api", "docs"]],
  [{ scope: "selected", repositories: [] }, []],
  [{ scope: "private_or_internal", exceptRepositories: ["docs"] }, ["api", "inside"]],
])("%o reaches %o, and does not drift", async (inputs, expected) => {
  const { sandbox, stack, id, other, attach } = await fresh();
  sandbox.addRepository("inside", { visibility: "internal" });
  await attachOutside(sandbox, other, ["docs"]);
  await stack.up(attach(inputs));
  expect(attachedTo(sandbox, id)).toEqual(expected);
  expect(attachedTo(sandbox, other)).toEqual(expected.includes("docs") ? [] : ["docs"]);
  expect(await stack.refresh()).toEqual({});
});

test("it waits for the background work, and a wait that ran out is finished by the next run", async () => {
  const { sandbox, stack, id, attach, server } = await fresh();
  server.attachMs = 300_000;
  await expect(stack.up(attach(), { env: { CHARTER_MAX_WAIT: "20" } })).rejects.toThrow(/gave up waiting/);
  expect(attachedTo(sandbox, id)).toEqual([]);
  await stack.up(attach());
  expect(attachedTo(sandbox, id)).toEqual(["api", "docs", "web"]);
  expect(takeWrites(sandbox)).toHaveLength(1);
});

test("repositories that failed or were skipped are named, and the next run attaches only those", async () => {
  const { sandbox, stack, id, attach, server } = await fresh();
  const [api, docs] = [sandbox.repository("api").id, sandbox.repository("docs").id];
  const enforced = await addConfiguration(sandbox, "top", {}, ENTERPRISE_CONFIGURATIONS);
  server.attachments[docs] = { configurationId: enforced, status: "enterprise_enforced" };
  server.failing = [api];
  await expect(stack.up(attach())).rejects.toThrow(/failed for api\. The server skipped docs,.*exceptRepositories/);

  server.failing = [];
  sandbox.clearLog();
  await stack.up(attach({ exceptRepositories: ["docs"] }));
  expect(sandbox.writes().map(({ body }) => body)).toEqual([{ scope: "selected", selected_repository_ids: [api] }]);
  expect(attachedTo(sandbox, id)).toEqual(["api", "web"]);
});

test("a new repository in scope is drift, and one outside it is none", async () => {
  const { sandbox, stack, id, attach } = await fresh();
  await stack.up(attach({ scope: "public" }));
  sandbox.addRepository("closed");
  expect(await stack.refresh()).toEqual({});
  sandbox.addRepository("open", { visibility: "public" });
  expect(await stack.refresh()).toEqual({ it: ["scope"] });
  expect(stack.outputs("it").unattached).toEqual(["open"]);
  await stack.up(attach({ scope: "public" }));
  expect(attachedTo(sandbox, id)).toEqual(["open", "web"]);
  expect(stack.outputs("it")).toMatchObject({ unattached: [], drifted: [] });
});

test.each([{ scope: "all" }, { scope: "selected", repositories: ["api", "docs", "web"] }])(
  "a delete of %o detaches only what is still attached to its own configuration",
  async (inputs) => {
    const { sandbox, stack, id, other, attach } = await fresh();
    await stack.up(attach(inputs));
    await attachOutside(sandbox, other, ["api"]);
    await stack.destroy();
    expect([attachedTo(sandbox, id), attachedTo(sandbox, other)]).toEqual([[], ["api"]]);
  },
);

test("a delete leaves a repository that someone else attached outside the scope", async () => {
  const { sandbox, stack, id, attach } = await fresh();
  await stack.up(attach({ scope: "public" }));
  await attachOutside(sandbox, id, ["api"]);
  await stack.destroy();
  expect(attachedTo(sandbox, id)).toEqual(["api"]);
});

test.each(["all", "all_without_configurations"])(
  "a change of configuration with the scope %s leaves no repository without one",
  async (scope) => {
    const { sandbox, stack, other, attach } = await fresh();
    await stack.up(attach({ scope }));
    expect(await stack.up(attach({ scope, configurationId: other }))).toEqual({ it: "replace" });
    expect(attachedTo(sandbox, other)).toEqual(["api", "docs", "web"]);
  },
);

test("two attachments swap repositories in one run", async () => {
  const { sandbox, stack, id, other, attach } = await fresh();
  const both = (ours: string, theirs: string): Program => ({
    ...attach({ scope: "selected", repositories: [ours] }),
    second: attach({ configurationId: other, scope: "selected", repositories: [theirs] }).it!,
  });
  await stack.up(both("api", "web"));
  await stack.up(both("web", "api"));
  expect([attachedTo(sandbox, id), attachedTo(sandbox, other)]).toEqual([["web"], ["api"]]);
});

test("600 repositories take one attach, 14 reads to refresh, and detaches of 250 at most", async () => {
  const { sandbox, stack, id, attach } = await fresh({ repositories: 597 });
  await stack.up(attach());
  expect(takeWrites(sandbox)).toHaveLength(1);
  expect(await stack.refresh()).toEqual({});
  expect(sandbox.requests.length).toBeLessThanOrEqual(14);
  await stack.destroy();
  expect(sandbox.writes().map(({ body }: any) => body.selected_repository_ids.length)).toEqual([250, 250, 100]);
  expect(attachedTo(sandbox, id)).toEqual([]);
});

test("a 409 while the server is busy is waited out", async () => {
  const { sandbox, stack, id, attach } = await fresh();
  const body = { message: "Another enablement event is in progress." };
  sandbox.faults.add({ kind: "status", status: 409, method: "POST", body, times: 3 });
  await stack.up(attach());
  expect(attachedTo(sandbox, id)).toHaveLength(3);
});

test("an excepted repository that is later deleted or renamed stays no drift", async () => {
  const { sandbox, stack, attach } = await fresh();
  await stack.up(attach({ exceptRepositories: ["api", "docs"] }));
  await outside(sandbox, "PATCH", "/repos/acme/api", { name: "backend" });
  await outside(sandbox, "DELETE", "/repos/acme/docs");
  expect(await stack.refresh()).toEqual({});
});

describe("a repository that got the configuration as the default for new ones", () => {
  async function withDefault() {
    const scene = await fresh();
    await outside(scene.sandbox, "PUT", `${CONFIGURATIONS}/${scene.id}/defaults`, { default_for_new_repos: "all" });
    const afterLedger = (inputs: Props): Program => ({
      ledger: ["Repository", { name: "Ledger" }],
      it: ["CodeSecurityAttachment", { configurationId: scene.id, ...inputs }, { dependsOn: ["ledger"] }],
    });
    return { ...scene, afterLedger };
  }

  test.each([
    [{ scope: "all" }, ["Ledger", "api", "docs", "web"]],
    [{ scope: "selected", repositories: ["ledger"] }, ["Ledger"]],
  ])("is no conflict for %o if the same run made it", async (inputs, expected) => {
    const { sandbox, stack, id, afterLedger } = await withDefault();
    await stack.up(afterLedger(inputs));
    expect(attachedTo(sandbox, id)).toEqual(expected);
    expect(await stack.refresh()).toEqual({});
  });

  test("does not let the run take over what was attached before", async () => {
    const { sandbox, stack, id, afterLedger } = await withDefault();
    await attachOutside(sandbox, id, ["api"]);
    await expect(stack.up(afterLedger({ scope: "all" }))).rejects.toThrow(/exists already/);
    expect(attachedTo(sandbox, id)).toEqual(["Ledger", "api"]);
  });

  test("is no conflict if the same run made the configuration, whoever made the repository", async () => {
    const { sandbox, stack } = await fresh();
    const afterAnOutsider = () => {
      const configurationId = Number(stack.resources.get("made")!.id);
      sandbox.state(codeSecurity).attachments[sandbox.repository("api").id] = { configurationId, status: "attached" };
      return { configurationId, scope: "all" };
    };
    await stack.up({
      made: ["CodeSecurityConfiguration", { name: "new", defaultForNewRepos: "all" }],
      it: ["CodeSecurityAttachment", afterAnOutsider, { dependsOn: ["made"] }],
    });
    expect(attachedTo(sandbox, stack.outputs("it").configurationId)).toEqual(["api", "docs", "web"]);
  });
});

test("a repository that the run creates while the server is attaching is attached too", async () => {
  const { sandbox, id, server } = await fresh();
  server.attachMs = 10_000;
  const session = sessionOn(sandbox);
  const lifecycle = new Lifecycle(session);
  const create = async (kind: string, inputs: Props) =>
    lifecycle.create(kindNamed(kind), (await lifecycle.check(kindNamed(kind), {}, inputs)).inputs);
  vi.spyOn(session.runtime.clock, "sleep").mockImplementationOnce(async () => {
    await create("Repository", { name: "ledger" });
  });
  await create("CodeSecurityAttachment", { configurationId: id, scope: "all" });
  expect(attachedTo(sandbox, id)).toEqual(["api", "docs", "ledger", "web"]);
  expect(sandbox.writes().flatMap(({ path, body }) => (path.endsWith("/attach") ? body : []))).toEqual([
    { scope: "all" },
    { scope: "selected", selected_repository_ids: [sandbox.repository("ledger").id] },
  ]);
});

test("it is gone with its configuration", async () => {
  const { sandbox, stack, id, attach } = await fresh();
  await stack.up(attach());
  await outside(sandbox, "DELETE", `${CONFIGURATIONS}/${id}`);
  expect(await stack.refresh()).toEqual({ it: "gone" });
});

test.each([
  [{ exceptRepositories: ["dosc"] }, /unknown repository "dosc"/],
  [{ configurationId: 999 }, /acme has no configuration with the id 999/],
])("%o is refused before any write", async (inputs, message) => {
  const { sandbox, stack, attach } = await fresh();
  await expect(stack.up(attach(inputs))).rejects.toThrow(message);
  expect(takeWrites(sandbox)).toEqual([]);
});

test.each([
  [{ scope: "private" }, /scope: .*"private_or_internal"/],
  [{ scope: "selected" }, /repositories: is required/],
  [{ repositories: ["web"] }, /repositories: can be given only with scope "selected"/],
  [{ scope: "selected", repositories: [], exceptRepositories: [] }, /exceptRepositories: cannot be given/],
  [{ scope: "public", enterprise: "acme-corp" }, /scope: must be "all" or/],
  [{ org: "acme", enterprise: "acme-corp" }, /cannot be given together with org/],
])("%o fails at preview", async (inputs, message) => {
  const { stack, attach } = await fresh();
  await expect(stack.preview(attach(inputs))).rejects.toThrow(message);
});

test("the listing has each configuration that is in use, and the repositories under none", async () => {
  const { sandbox, id } = await fresh();
  await attachOutside(sandbox, id, ["api", "web"]);
  await detachOutside(sandbox, ["web"]);
  const scope = { org: "acme", kinds: [kindNamed("CodeSecurityAttachment")], repositories: [] };
  expect((await takeInventory(sessionOn(sandbox), scope)).items).toMatchObject([
    {
      values: { configurationId: id, scope: "selected", repositories: ["api"] },
      facts: { configurationName: "ours", unconfigured: ["docs", "web"] },
    },
  ]);
});

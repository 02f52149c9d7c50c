import { describe, expect, test } from "vitest";
import { kindNamed } from "../../../resources";
import type { SandboxOptions } from "../../../sandbox";
import { pages } from "../../../sandbox/routes/pages/sites";
import { reportOn } from "../../plan/support";
import { inventoryOf } from "../../support/clone";
import { openSandbox, outside, served, sessionOn, takeWrites } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";

const SITE = "/repos/acme/api/pages";
const source = { branch: "main" };
const program = (inputs: Props): Program => ({ it: ["RepoPages", { repository: "api", ...inputs }] });

async function scene(options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  const methods = () => takeWrites(sandbox).map((write) => write.split(" ")[0]);
  return { sandbox, stack: new Stack(sandbox), methods, site: () => served(sandbox, SITE) };
}

test("the source that a workflow's site reports is no drift, and is not listed", async () => {
  const { sandbox, stack, site } = await scene();
  await stack.up(program({ buildType: "workflow" }));
  expect(await site()).toMatchObject({ source: { branch: "main", path: "/" } });
  expect(await stack.refresh()).toEqual({});
  expect(stack.outputs("it").htmlUrl).toBe((await site()).html_url);
  sandbox.clearLog();
  const { listed } = await inventoryOf(sandbox, [kindNamed("RepoPages")]);
  expect(listed).toMatchObject([{ values: { buildType: "workflow", source: null } }]);
  expect(sandbox.requests.filter(({ path }) => path.endsWith("/pages"))).toHaveLength(1);
});

describe("a custom domain", () => {
  const declared = { source, cname: "Docs.example.test", httpsEnforced: true };

  test.each([[[]], [["pagesPutClearsDomain"]]])("gets HTTPS once it has a certificate, with %j", async (switches) => {
    const { stack, site } = await scene({ switches });
    await stack.up(program(declared));
    expect(await site()).toMatchObject({ cname: "docs.example.test", https_enforced: true });
    await stack.up(program({ ...declared, cname: "new.example.test" }));
    expect(await site()).toMatchObject({ cname: "new.example.test", https_enforced: true });
    expect(stack.announced.join()).toContain("anyone can publish");
    await stack.up(program({ source: { ...source, path: "/docs" } }));
    expect(await site()).toMatchObject({ cname: "new.example.test", source: { path: "/docs" } });
    await stack.up(program({ source, cname: "" }));
    expect(await site()).toMatchObject({ cname: null, source: { path: "/docs" } });
    expect(await stack.refresh()).toEqual({});
  });

  test("that gets no certificate fails, and a later run finishes the site", async () => {
    const { sandbox, stack, site, methods } = await scene();
    sandbox.state(pages).misdirected = ["docs.example.test"];
    await expect(stack.up(program(declared))).rejects.toThrow("Check its DNS records");
    sandbox.state(pages).misdirected = [];
    sandbox.clearLog();
    await stack.up(program(declared));
    expect([methods(), (await site()).https_enforced]).toEqual([["PUT"], true]);
    await stack.destroy();
    expect(stack.announced.at(-1)).toContain("anyone can publish");
  });
});

describe("a private site", () => {
  test.each([[[]], [["pagesStartPrivate"]]])("never publishes its source in public, with %j", async (switches) => {
    const { sandbox, stack } = await scene({ switches });
    const seen = new Set<string>();
    sandbox.onExchange(() => {
      for (const each of Object.values(sandbox.state(pages).sites)) seen.add(`${each.build_type} ${each.public}`);
    });
    await stack.up(program({ source, public: false }));
    expect(seen).toContain("legacy false");
    expect(seen).not.toContain("legacy true");
  });

  test("is turned off again where the plan has none", async () => {
    const { stack, site } = await scene({ plan: "team" });
    await expect(stack.up(program({ source, public: false }))).rejects.toThrow("can have a private site");
    expect(await site()).toBeUndefined();
  });

  test("is turned off again if the server ignores the request", async () => {
    const { sandbox, stack, site } = await scene();
    sandbox.faults.add({ kind: "status", status: 204, method: "PUT" });
    await expect(stack.up(program({ source, public: false }))).rejects.toThrow("the site is public");
    expect(await site()).toBeUndefined();
  });

  test("that somebody has opened is closed before its source changes", async () => {
    const { sandbox, stack, site } = await scene();
    await stack.up(program({ source, public: false }));
    await outside(sandbox, "PUT", SITE, { public: true });
    await stack.up(program({ source: { ...source, path: "/docs" }, public: false }));
    expect(await site()).toMatchObject({ public: false, source: { path: "/docs" } });
  });
});

test.each([
  [{ repository: "api" }, true],
  [{ repository: "api", public: false }, false],
  [{ repository: "web" }, false],
])("whether a plan calls the new site of %j public: %s", async (inputs, isTold) => {
  const { sandbox } = await scene();
  const report = await reportOn(sessionOn(sandbox), { it: { kind: "RepoPages", after: { source, ...inputs } } });
  expect(JSON.stringify(report).includes("the Pages site of")).toBe(isTold);
});

test.each([
  [{ buildType: "workflow", source }, "cannot be given with"],
  [{ buildType: "legacy" }, "is required with"],
  [{ source, cname: "https://docs.example.test" }, "must be a domain"],
  [{ source: { ...source, path: "/site" } }, "source.path"],
])("%j fails at preview", async (inputs, message) => {
  await expect((await scene()).stack.preview(program(inputs))).rejects.toThrow(message);
});

test.each([
  [{}, {}, "needs a source"],
  [{ source: { branch: "gh-pages" } }, {}, "no such branch"],
  [{ source, cname: "docs.example.test" }, { edition: "server" }, "custom domains exist only"],
] as const)("%j with %j fails in a plan and before any write", async (inputs, options, reason) => {
  const { stack, methods } = await scene(options);
  const [step] = await stack.forecast(program(inputs));
  expect(step!.write!.doubt).toMatchObject({ is: "failure", reason: expect.stringContaining(reason) });
  await expect(stack.up(program(inputs))).rejects.toThrow(reason);
  expect(methods()).toEqual([]);
});

test("a private repository on Free says that the plan lacks it", async () => {
  await expect((await scene({ plan: "free" })).stack.up(program({ source }))).rejects.toThrow("plan does not include");
});

test("a site that the credential cannot see is not taken for deleted", async () => {
  const { sandbox, stack } = await scene();
  await stack.up(program({ source }));
  const env = { CHARTER_TOKEN: sandbox.addToken({ token: "narrow", sort: "fine-grained", permissions: {} }) };
  await expect(stack.refresh({ env })).rejects.toThrow("pages: read");
  expect(stack.resources.size).toBe(1);
});

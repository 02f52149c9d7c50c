import * as pulumi from "@pulumi/pulumi";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { OrgBaseline, type OrgBaselineArgs } from "../../policy/baseline";
import { PRESETS } from "../../policy/baseline/presets";
import { TYPE_PREFIX } from "../../provider/kind";
import type { Sandbox } from "../../sandbox";
import { openSandbox, outside, served } from "../support/sandbox";
import { SETUP_NAMES, SETUPS } from "../support/setups";
import { Stack, type Program } from "../support/stack";
import { auditAsJson } from "./support";

// Serializing a provider takes the real engine's host, which these tests do without.
vi.mock("../../provider/program/resource", async () => {
  const { CustomResource } = await import("@pulumi/pulumi");
  class CharterResource extends CustomResource {
    constructor(kind: { name: string }, name: string, args: object, opts: object) {
      super(`pulumi-nodejs:dynamic/charter:${kind.name}`, name, { configurationId: undefined, ...args }, opts);
    }
  }
  return { CharterResource };
});

/** The resources that the baseline declares on this server, by part. */
async function declared(sandbox: Sandbox, args: OrgBaselineArgs) {
  for (const [name, value] of Object.entries(sandbox.env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.spyOn(console, "warn").mockImplementation(() => {});
  const parts: Record<string, any> = {};
  const program: Program = {};
  await pulumi.runtime.setMocks({
    call: () => ({}),
    newResource({ type, name, inputs, custom }) {
      const part = name.slice("b-".length);
      const linked = ({ codeSecurity }: any) => ({ ...inputs, configurationId: codeSecurity.configurationId });
      const kind = type.slice(TYPE_PREFIX.length);
      if (custom) parts[part] = inputs;
      if (custom)
        program[part] = part === "attachment" ? [kind, linked, { dependsOn: ["codeSecurity"] }] : [kind, inputs];
      return { id: "7", state: { configurationId: 7, ...inputs } };
    },
  });
  const baseline = new OrgBaseline("b", args);
  const skipped = await new Promise<string[]>((resolve) => baseline.skipped.apply(resolve));
  await pulumi.runtime.waitForRPCs();
  return { parts, program, skipped };
}

test("recommended leaves only the findings that it does not cover", async () => {
  const sandbox = await openSandbox({ edition: "cloud" });
  const { program, skipped } = await declared(sandbox, {});
  await new Stack(sandbox).up(program);
  const { counts } = await auditAsJson(sandbox, [
    "--kinds",
    Object.values(program)
      .map(([kind]) => kind)
      .join(),
  ]);
  expect(counts).toEqual({ "actions-not-pinned": 1 });
  expect(skipped).toEqual([]);
});

test("a part can be overridden or left out, and overrides carry what depends on them", async () => {
  const sandbox = await openSandbox();
  const { parts, program } = await declared(sandbox, {
    preset: "strict",
    codeSecurity: { codeScanningDefaultSetup: null },
    attachment: { repositories: ["api"] },
    actions: { allowedActions: pulumi.output("local_only" as const) },
    retention: { days: 7 },
    selfHostedRunners: { repositories: ["api"] },
    forkApproval: false,
  });
  expect(parts.codeSecurity).not.toHaveProperty("codeScanningDefaultSetup");
  expect(parts).not.toHaveProperty("forkApproval");
  expect(parts.actions).toEqual({ allowedActions: "local_only", shaPinningRequired: true });
  expect(parts).toMatchObject({
    attachment: { scope: "selected" },
    retention: { days: 7 },
    selfHostedRunners: { enabledRepositories: "selected" },
  });
  await new Stack(sandbox).up(program);
});

test("a server names the fields that it lacks, and takes the rest", async () => {
  const sandbox = await openSandbox({ edition: "server", dialect: "service" });
  const { program, skipped } = await declared(sandbox, { preset: "strict" });
  expect(skipped).toContain("codeSecurity.secretScanningGenericSecrets (it exists only on GitHub.com and GHE.com)");
  await new Stack(sandbox).up(program);
});

test("an older server names the parts that it lacks", async () => {
  const sandbox = await openSandbox({ edition: "server" });
  sandbox.faults.add({ kind: "status", status: 404, headers: { "x-github-enterprise-version": "3.16.2" } });
  const { parts, skipped } = await declared(sandbox, { preset: "strict" });
  expect(Object.keys(parts).sort()).toEqual(["actions", "attachment", "codeSecurity", "workflowToken"]);
  expect(skipped.map((line) => line.split(" ")[0])).toEqual(
    expect.arrayContaining([
      "actions.shaPinningRequired",
      "forkApproval",
      "privateForks",
      "retention",
      "selfHostedRunners",
    ]),
  );
  expect(parts.codeSecurity.advancedSecurity).toBe("enabled");
  expect(parts.codeSecurity).not.toHaveProperty("secretProtection");
});

const configurationIn = async (sandbox: Sandbox) =>
  (await served(sandbox, "/orgs/acme/code-security/configurations")).find(({ name }: any) => name === "Baseline");

describe.each(["recommended", "strict"] as const)("%s", (preset) => {
  test.each([
    ["cloud", "enterprise", "github"],
    ["cloud", "team", "github"],
    ["subdomain", "enterprise", "github"],
    ["subdomain", "enterprise", "service"],
  ] as const)("is whole on %s with the %s plan in the %s dialect", async (edition, plan, dialect) => {
    const sandbox = await openSandbox({ edition, plan, dialect });
    const { parts, program, skipped } = await declared(sandbox, { preset });
    const { attachment, ...settings } = PRESETS[preset];
    expect([parts, skipped]).toEqual([{ ...settings, attachment: { ...attachment, configurationId: 7 } }, []]);
    await new Stack(sandbox).up(program);
    const billed = preset === "strict" ? "enabled" : "secret_protection";
    expect(await configurationIn(sandbox)).toMatchObject({ advanced_security: billed });
  });

  test.each(["acme", pulumi.secret("acme")])("names what Free cannot buy, and takes the rest", async (org) => {
    const sandbox = await openSandbox({ edition: "cloud", plan: "free" });
    const { parts, program, skipped } = await declared(sandbox, { preset, org });
    expect(Object.keys(parts).sort()).toEqual(Object.keys(PRESETS[preset]).sort());
    expect(skipped).toContain("codeSecurity.secretProtection (it needs the Team or Enterprise plan)");
    expect(skipped).toHaveLength(preset === "strict" ? 5 : 1);
    if (org !== "acme") return;
    await new Stack(sandbox).up(program);
    expect(await configurationIn(sandbox)).toMatchObject({
      advanced_security: "disabled",
      secret_scanning_push_protection: "enabled",
      secret_scanning_validity_checks: "disabled",
    });
  });
});

test("a field that the program gives is sent on any plan", async () => {
  const sandbox = await openSandbox({ edition: "cloud", plan: "free" });
  const { parts, skipped } = await declared(sandbox, { codeSecurity: { secretProtection: "enabled" } });
  expect([parts.codeSecurity.secretProtection, skipped]).toEqual(["enabled", []]);
});

test.each([
  ["3.18.1", {}, "secret_protection"],
  ["3.17.0", { preset: "strict" }, "enabled"],
  ["3.17.0", { preset: "strict", codeSecurity: { secretProtection: "disabled" } }, "code_security"],
  ["3.17.0", { codeSecurity: { secretProtection: null } }, undefined],
  ["3.16.2", {}, "enabled"],
  ["3.9.0", { codeSecurity: { advancedSecurity: "disabled" } }, "disabled"],
])("on the server %s, %j pays for no more than it needs", async (version, args, billed) => {
  const sandbox = await openSandbox({ edition: "server" });
  sandbox.faults.add({ kind: "status", status: 404, headers: { "x-github-enterprise-version": version } });
  const { parts } = await declared(sandbox, args as OrgBaselineArgs);
  expect(parts.codeSecurity.advancedSecurity).toBe(billed);
});

test.each(["disabled", "secret_protection"] as const)(
  "advancedSecurity: %s keeps the preset from turning on more",
  async (advancedSecurity) => {
    const sandbox = await openSandbox({ edition: "cloud" });
    const { program } = await declared(sandbox, { preset: "strict", codeSecurity: { advancedSecurity } });
    await new Stack(sandbox).up(program);
    expect(await configurationIn(sandbox)).toMatchObject({ advanced_security: advancedSecurity });
  },
);

test.each([
  [{ preset: "strictest" }, 'preset must be "recommended" or "strict"'],
  [{ retension: false }, 'Did you mean "retention"?'],
  [{ actions: true }, "actions must be false, or a plain object"],
  [{ codeSecurity: false, exceptRepositories: ["web"] }, "exceptRepositories applies to the attachment"],
])("%j is refused", (args, message) => {
  expect(() => new OrgBaseline("b", args as OrgBaselineArgs)).toThrow(message);
});

describe("the optional parts", () => {
  const OFF = Object.fromEntries(
    ["codeSecurity", "workflowToken", "actions", "forkApproval", "privateForks", "retention", "selfHostedRunners"].map(
      (part) => [part, false],
    ),
  );
  const rulesOn = async (sandbox: Sandbox, repository: string) =>
    (await served(sandbox, `/repos/acme/${repository}/rules/branches/main`)).map(({ type }: any) => type).sort();

  test("are left out unless they are given", async () => {
    const sandbox = await openSandbox();
    expect((await declared(sandbox, { ...OFF, preset: "strict" })).parts).toEqual({});
    expect(sandbox.requests.filter(({ path }) => /rulesets|repos/.test(path))).toEqual([]);
  });

  test.each(["team", "server"] as const)("one ruleset protects every default branch on %s", async (setup) => {
    const sandbox = await openSandbox(SETUPS[setup]);
    const rules = { deletion: false, pullRequest: { requiredApprovingReviewCount: 2 } };
    const { program, skipped } = await declared(sandbox, {
      ...OFF,
      defaultBranches: { exceptRepositories: ["d*"], rules },
    });
    expect([await new Stack(sandbox).up(program), skipped]).toEqual([{ defaultBranches: "create" }, []]);
    sandbox.addRepository("later");
    expect([await rulesOn(sandbox, "later"), await rulesOn(sandbox, "docs")]).toEqual([
      ["non_fast_forward", "pull_request"],
      [],
    ]);
    expect(await served(sandbox, "/repos/acme/api/rules/branches/main")).toContainEqual(
      expect.objectContaining({
        parameters: expect.objectContaining({
          required_approving_review_count: 2,
          dismiss_stale_reviews_on_push: true,
        }),
      }),
    );
  });

  test.each([true, false])(
    "on Free each public repository gets its own, where the plan is told: %s",
    async (isTold) => {
      const sandbox = await openSandbox(SETUPS.free);
      if (!isTold) sandbox.faults.add({ kind: "status", status: 404, path: "/orgs/acme", times: "always" });
      sandbox.addRepository("old", { visibility: "public", archived: true });
      sandbox.addRepository("scratch", { visibility: "public" });
      const { program, skipped } = await declared(sandbox, {
        ...OFF,
        defaultBranches: { exceptRepositories: ["scratch"] },
      });
      expect(await new Stack(sandbox).up(program)).toEqual({
        [`defaultBranches-${sandbox.repository("web").id}`]: "create",
      });
      expect(await rulesOn(sandbox, "web")).toEqual(["deletion", "non_fast_forward", "pull_request"]);
      expect(skipped).toEqual(["defaultBranches in 2 private repositories (it needs the Team or Enterprise plan)"]);
    },
  );

  test.each(SETUP_NAMES)("member privileges only tighten, on %s", async (setup) => {
    const sandbox = await openSandbox(SETUPS[setup]);
    await outside(sandbox, "PATCH", "/orgs/acme", {
      members_can_fork_private_repositories: true,
      default_repository_permission: "write",
    });
    const stack = new Stack(sandbox);
    const { program, skipped } = await declared(sandbox, { ...OFF, memberPrivileges: true });
    await stack.up(program);
    const lacksIt = setup === "free" || setup === "team";
    expect(skipped.some((each) => each.includes("membersCanCreatePublicRepositories"))).toBe(lacksIt);
    expect(await served(sandbox, "/orgs/acme")).toMatchObject({
      members_can_fork_private_repositories: false,
      members_can_create_public_repositories: lacksIt,
      default_repository_permission: "write",
    });
    await stack.up((await declared(sandbox, { ...OFF, preset: "strict", memberPrivileges: true })).program);
    expect(await served(sandbox, "/orgs/acme")).toMatchObject({
      members_can_create_repositories: false,
      default_repository_permission: "none",
    });
  });

  test.each([
    [{ defaultBranches: "yes" }, /defaultBranches must be a boolean/],
    [{ defaultBranches: true, org: pulumi.output("acme") }, /org must be a plain string/],
    [{ defaultBranches: { exceptRepositories: "docs" } }, /exceptRepositories must be a plain list/],
    [{ defaultBranches: { conditions: {} } }, /takes no conditions/],
  ])("bad input %# is refused", (args, reason) => {
    expect(() => new OrgBaseline("b", args as never)).toThrow(reason);
  });
});

import { expect, test } from "vitest";
import { takeInventory } from "../../../provider/inventory";
import { kindNamed } from "../../../resources";
import { SETTING_NAMES } from "../../../resources/code-security/security-fields";
import type { SandboxOptions } from "../../../sandbox";
import { codeSecurity } from "../../../sandbox/routes/code-security/security-store";
import { CONFIGURATIONS, ENTERPRISE_CONFIGURATIONS, addConfiguration } from "./support";
import { DIALECTS, openSandbox, outside, served, sessionOn, takeWrites } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";

const baseline = (inputs: Props = {}): Program => ({
  baseline: ["CodeSecurityConfiguration", { name: "baseline", ...inputs }],
});

const EVERYTHING = {
  ...Object.fromEntries(SETTING_NAMES.map((name) => [name, "enabled"])),
  description: "All of it",
  enforcement: "unenforced",
  dependencyGraphAutosubmitActionOptions: { labeledRunners: true },
  codeScanningDefaultSetupOptions: { runnerType: "labeled", runnerLabel: "scanner" },
  codeScanningOptions: { allowAdvanced: true },
  secretScanningDelegatedBypassOptions: {
    reviewers: [
      { reviewerId: 9, reviewerType: "ROLE", mode: "EXEMPT" },
      { reviewerId: 5, reviewerType: "TEAM" },
    ],
  },
  defaultForNewRepos: "private_and_internal",
};

async function fresh(options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  const stack = new Stack(sandbox);
  const path = () => `${CONFIGURATIONS}/${stack.outputs("baseline").configurationId}`;
  const lastBody = () => sandbox.writes().at(-1)!.body;
  return { sandbox, stack, path, lastBody };
}

test.each(DIALECTS)("every field is sent, causes no drift, and is reset when removed (%s)", async (dialect) => {
  const { sandbox, stack, path } = await fresh({ dialect });
  await stack.up(baseline(EVERYTHING));
  expect(Object.keys(sandbox.writes()[0]!.body as object)).toHaveLength(SETTING_NAMES.length + 1);
  expect(await served(sandbox, path())).toMatchObject({
    code_scanning_default_setup_options: { runner_type: "labeled", runner_label: "scanner" },
    secret_scanning_delegated_bypass_options: { reviewers: [{ reviewer_id: 5 }, { reviewer_id: 9, mode: "EXEMPT" }] },
  });
  expect(await stack.refresh()).toEqual({});
  expect(await stack.preview(baseline(EVERYTHING))).toEqual({ baseline: "same" });

  expect(await stack.up(baseline())).toEqual({ baseline: "update" });
  const untouched = await served(sandbox, `${CONFIGURATIONS}/${await addConfiguration(sandbox, "untouched")}`);
  const { id, name, url, html_url, created_at, updated_at, ...defaults } = untouched;
  expect(await served(sandbox, path())).toMatchObject(defaults);
  expect(await served(sandbox, `${CONFIGURATIONS}/defaults`)).toEqual([]);
});

test("fields that GitHub Enterprise Server never reads back cause no drift", async () => {
  const { stack } = await fresh({ edition: "server" });
  const program = baseline({
    advancedSecurity: "enabled",
    codeSecurity: "enabled",
    secretProtection: "disabled",
    privateVulnerabilityReporting: "enabled",
  });
  await stack.up(program);
  expect(await stack.up(program, { refresh: true })).toEqual({ baseline: "same" });
});

test("adoption turns on a paid product that is plainly off", async () => {
  const { sandbox, stack, path } = await fresh();
  await addConfiguration(sandbox, "baseline");
  await stack.up(baseline({ adopt: true, secretProtection: "enabled" }));
  expect(await served(sandbox, path())).toMatchObject({ advanced_security: "secret_protection" });
});

test("a reviewer added outside is drift, and a field that is not declared is none", async () => {
  const { sandbox, stack, path } = await fresh();
  await stack.up(baseline({ secretScanningDelegatedBypassOptions: { reviewers: [] } }));
  await outside(sandbox, "PATCH", path(), {
    dependabot_alerts: "enabled",
    secret_scanning_delegated_bypass_options: { reviewers: [{ reviewer_id: 1, reviewer_type: "TEAM" }] },
  });
  expect(await stack.refresh()).toEqual({ baseline: ["secretScanningDelegatedBypassOptions"] });
});

test("a PATCH carries only what changed, and may be answered by an empty 204", async () => {
  const { sandbox, stack, path, lastBody } = await fresh();
  const declared = { secretScanning: "enabled", dependencyGraph: "enabled" };
  await stack.up(baseline({ ...declared, description: "one" }));
  sandbox.state(codeSecurity).lockedFields.push("name", "secret_scanning", "dependency_graph");
  await stack.up(baseline({ ...declared, description: "two" }));
  expect(lastBody()).toEqual({ description: "two" });

  await outside(sandbox, "PATCH", path(), { description: "three" });
  await stack.up(baseline({ ...declared, description: "three" }));
  expect(sandbox.writes().at(-1)).toMatchObject({ method: "PATCH", status: 204 });
  expect(await stack.refresh()).toEqual({});
});

test("a PATCH repeats the declared fields that the server would reset", async () => {
  const { sandbox, stack } = await fresh();
  const declared = {
    enterprise: "acme-corp",
    codeScanningDelegatedAlertDismissal: "enabled",
    secretScanningGenericSecrets: "enabled",
  };
  await stack.up(baseline(declared));
  await stack.up(baseline({ ...declared, description: "new" }));
  expect((await served(sandbox, ENTERPRISE_CONFIGURATIONS)).at(-1)).toMatchObject({
    description: "new",
    code_scanning_delegated_alert_dismissal: "enabled",
    secret_scanning_generic_secrets: "enabled",
  });
  expect(stack.announced).toEqual([]);
});

test("a PATCH warns of a protection that is not declared and that the server may reset", async () => {
  const { sandbox, stack } = await fresh();
  await addConfiguration(sandbox, "baseline", { code_scanning_delegated_alert_dismissal: "enabled" });
  await stack.up(baseline({ adopt: true, description: "new" }));
  expect(stack.announced).toEqual([expect.stringMatching(/warning.*codeScanningDelegatedAlertDismissal/)]);
});

test("a product that the server lacks is not mentioned unless declared, and is named when refused", async () => {
  const { sandbox, stack, lastBody } = await fresh();
  sandbox.state(codeSecurity).missingProducts.push("code_scanning");
  await stack.up(baseline({ dependabotAlerts: "enabled" }));
  expect(lastBody()).toEqual({ name: "baseline", description: "", dependabot_alerts: "enabled" });
  await expect(
    stack.up(baseline({ dependabotAlerts: "enabled", codeScanningDefaultSetup: "enabled" })),
  ).rejects.toThrow(/The request sets code scanning:/);
});

test("a built-in or inherited configuration of the same name is not taken for ours", async () => {
  const { sandbox, stack } = await fresh();
  await addConfiguration(sandbox, "Recommended", {}, ENTERPRISE_CONFIGURATIONS);
  await stack.up(baseline({ name: "Recommended", adopt: true }));
  expect(takeWrites(sandbox)).toEqual([`POST ${CONFIGURATIONS}`]);
});

test("a create whose answer is lost makes one configuration", async () => {
  const { sandbox, stack } = await fresh();
  sandbox.faults.add({ kind: "drop", when: "after", method: "POST" });
  await stack.up(baseline({ defaultForNewRepos: "all" }));
  expect(sandbox.writes().map(({ method }) => method)).toEqual(["POST", "PUT"]);
});

test("a default that could not be set is set by the next run", async () => {
  const { sandbox, stack, path } = await fresh();
  sandbox.faults.add({ kind: "status", status: 403, method: "PUT" });
  await expect(stack.up(baseline({ defaultForNewRepos: "all" }))).rejects.toThrow(/403/);
  sandbox.clearLog();
  await stack.up(baseline({ defaultForNewRepos: "all" }));
  expect(takeWrites(sandbox)).toEqual([`PUT ${path()}/defaults`]);
});

test.each([
  [{ org: "acme", enterprise: "acme-corp" }, /enterprise: cannot be given together with org/],
  [{ secretScanning: "on" }, /secretScanning: .*"enabled"\|"disabled"\|"not_set"/],
  [{ enforcement: "enterprise_enforced" }, /enforcement: .*only with enterprise/],
  [{ enterprise: "acme-corp", secretScanningDelegatedBypass: "enabled" }, /only for an organization/],
  [{ codeScanningDefaultSetupOptions: { runnerType: "labeled" } }, /must have a runnerLabel/],
  [{ name: " " }, /name: must not be empty/],
])("%o fails at preview", async (inputs, message) => {
  const { sandbox, stack } = await fresh();
  await expect(stack.preview(baseline(inputs))).rejects.toThrow(message);
  expect(sandbox.requests).toEqual([]);
});

test("the listing takes two requests, marks what is not ours, and gives inputs that adopt without a write", async () => {
  const { sandbox, stack } = await fresh();
  await stack.up(baseline(EVERYTHING));
  await addConfiguration(sandbox, "inherited", {}, ENTERPRISE_CONFIGURATIONS);
  sandbox.clearLog();
  const scope = { org: "acme", kinds: [kindNamed("CodeSecurityConfiguration")], repositories: [] };
  const { items } = await takeInventory(sessionOn(sandbox), scope);
  expect(sandbox.requests.filter(({ path }) => path !== "/orgs/acme")).toHaveLength(2);
  expect(Object.fromEntries(items.map(({ inputs, builtIn }) => [inputs.name, builtIn]))).toEqual({
    Recommended: true,
    inherited: true,
    baseline: false,
  });
  await new Stack(sandbox).up(baseline({ ...items.find(({ builtIn }) => !builtIn)!.inputs, adopt: true }));
  expect(takeWrites(sandbox)).toEqual([]);
});

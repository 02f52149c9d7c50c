import { expect, test } from "vitest";
import { defineRule } from "../../policy";
import { UNKNOWN } from "../../provider/compare";
import { outside } from "../support/sandbox";
import type { Props } from "../support/stack";
import { deployed, judged, type Scene } from "./plan-support";
import { ACTIONS, DAY, LEAKED } from "./support";

const URL = "https://ci.example.test/";

test("new objects are judged without a request", async () => {
  const { sandbox, stack } = await deployed();
  expect(
    await judged(stack, {
      wide: ["OrgSecret", { name: "A", value: "x", visibility: "all" }],
      narrow: ["OrgSecret", { name: "B", value: "x" }],
      leak: ["RepoVariable", { repository: "web", name: "C", value: LEAKED }],
      bare: ["OrgWebhook", { url: URL }],
      signed: ["OrgWebhook", { url: `${URL}b`, secret: "x" }],
    }),
  ).toEqual(["secret-visible-to-all wide", "variable-holds-credential leak", "webhook-without-secret bare"]);
  expect(sandbox.requests).toEqual([]);
});

test("a rule that reads an unknown value is not checked, and the others still run", async () => {
  const { stack } = await deployed();
  const careless = defineRule({
    id: "swallows",
    severity: "low",
    reason: "r",
    fix: "f",
    kinds: ["OrgVariable"],
    check(variable) {
      try {
        return variable.value === "bad";
      } catch {
        return false;
      }
    },
  });
  const changes: Record<string, [string, Props]> = {
    secret: ["OrgSecret", { name: UNKNOWN, value: UNKNOWN, visibility: "all" }],
    variable: ["OrgVariable", { name: "V", value: UNKNOWN }],
    hook: ["OrgWebhook", { url: URL, secret: UNKNOWN, insecureSsl: true }],
  };
  expect(await judged(stack, changes, { policy: { customRules: [careless] } })).toEqual([
    "secret-visible-to-all secret",
    "webhook-without-tls hook",
    "? variable-holds-credential,swallows variable",
    "? webhook-without-secret hook",
  ]);
  const exception = {
    rule: "webhook-without-secret",
    name: `${URL}*`,
    reason: "It is generated.",
    expires: "2999-01-01",
  };
  expect(await judged(stack, { hook: changes.hook! }, { policy: { exceptions: [exception] } })).toEqual([
    "webhook-without-tls hook",
  ]);
});

test("a mask does not pass for a value", async () => {
  const { stack } = await deployed();
  const after = { inputs: { name: "V", value: "[secret]" }, unrevealed: ["value"] };
  expect(await judged(stack, { v: ["OrgVariable", {}] }, { step: { after } })).toEqual([
    "? variable-holds-credential v",
  ]);
});

test("a field of a setting that is not declared is the server's, or not checked if that cannot be read", async () => {
  const { sandbox, stack } = await deployed();
  const plan = (scene?: Scene) =>
    judged(stack, { token: ["OrgWorkflowPermissions", { defaultWorkflowPermissions: "read" }] }, scene);
  expect(await plan()).toEqual(["workflows-approve-pull-requests token"]);
  await outside(sandbox, "PUT", `${ACTIONS}/permissions/workflow`, { can_approve_pull_request_reviews: false });
  expect(await plan()).toEqual([]);
  const CHARTER_TOKEN = sandbox.addToken({ token: "github_pat_narrow", sort: "fine-grained", permissions: {} });
  expect(await plan({ env: { CHARTER_TOKEN } })).toEqual(["? workflows-approve-pull-requests token"]);
});

test.each([
  ["keep", [], []],
  [
    "restore",
    ["workflow-token-writable token"],
    ["workflow-token-writable token", "workflows-approve-pull-requests token"],
  ],
])("what leaves a setting with onDelete %s is judged as it will be", async (onDelete, ofField, ofResource) => {
  const inputs = { defaultWorkflowPermissions: "read", canApprovePullRequestReviews: false, onDelete };
  const { stack } = await deployed({ token: ["OrgWorkflowPermissions", inputs] });
  expect(await judged(stack, { token: { defaultWorkflowPermissions: undefined } })).toEqual(ofField);
  expect(await judged(stack, { token: null })).toEqual(ofResource);
});

test("an adopted webhook keeps its secret, and one taken out of the program is lost", async () => {
  const { sandbox, stack } = await deployed({ own: ["OrgWebhook", { url: `${URL}own`, secret: "x" }] });
  await outside(sandbox, "POST", "/orgs/acme/hooks", { name: "web", config: { url: URL, secret: "x" } });
  expect(
    await judged(stack, { adopted: ["OrgWebhook", { url: URL, adopt: true }], own: { secret: undefined } }),
  ).toEqual(["webhook-without-secret own"]);
});

test("an old secret fails until the plan rotates or deletes it", async () => {
  const { sandbox, stack } = await deployed({ key: ["OrgSecret", { name: "KEY", value: "first" }] });
  sandbox.clock.advance(400 * DAY);
  expect(await judged(stack, {})).toEqual(["secret-too-old key"]);
  expect(await judged(stack, { key: { value: "second" } })).toEqual([]);
  expect(await judged(stack, { key: null })).toEqual([]);
});

test("a change of code security is judged by what it resets and by the repositories that it lets go", async () => {
  const features = { advancedSecurity: "enabled", secretScanning: "enabled", secretScanningPushProtection: "enabled" };
  const { stack } = await deployed({
    config: ["CodeSecurityConfiguration", { name: "House", dependabotAlerts: "enabled", ...features }],
    attach: [
      "CodeSecurityAttachment",
      ({ config }) => ({ configurationId: config!.configurationId, scope: "all" }),
      { dependsOn: ["config"] },
    ],
  });
  const lost = (...names: string[]) => names.map((name) => `repository-without-configuration Repository "${name}"`);
  expect(await judged(stack, {})).toEqual([]);
  expect(await judged(stack, { config: { dependabotAlerts: undefined } })).toEqual(["dependency-alerts-off config"]);
  expect(await judged(stack, { attach: { exceptRepositories: ["api"] } })).toEqual(lost("api"));
  expect(await judged(stack, { attach: null, config: null })).toEqual(lost("api", "docs", "web"));
  const next: [string, Props] = ["CodeSecurityAttachment", { configurationId: UNKNOWN, scope: "private_or_internal" }];
  expect(await judged(stack, { attach: null, next })).toEqual(lost("web"));
  expect(await judged(stack, { attach: { exceptRepositories: [UNKNOWN] } })).toEqual(
    lost("api", "docs", "web").map((line) => `? ${line}`),
  );
});

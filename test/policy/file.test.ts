import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { shippedRules } from "../../policy";
import { loadPolicy } from "../../policy/load";
import { resolvePolicy } from "../../policy/policy";
import { temporaryFolder } from "../support/command";
import { openSandbox } from "../support/sandbox";
import { auditAsJson, customRule, found, furnish, policyFile } from "./support";

function loadFrom(files: Record<string, string | Buffer>) {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return loadPolicy(undefined, folder);
}

test("a file of version 1 keeps its meaning", async () => {
  const sandbox = await openSandbox();
  await furnish(sandbox, "careless");
  expect(found(await auditAsJson(sandbox, ["--policy", "test/fixtures/policy-version-1.ts"]))).toEqual([
    'repository-without-configuration Repository "api"',
    'advisory-open Advisory "GHSA-2222-3333-4444" in api',
    "retention-too-long OrgArtifactRetention",
    'acme/short-names OrgVariable "BOT"',
  ]);
});

test("the shipped rules pass the checks that a team's rules get", () => {
  const { rules } = resolvePolicy({ version: 1, customRules: shippedRules });
  expect(rules.map(({ custom }) => custom)).toEqual(shippedRules.map(() => true));
});

const TEXT = 'const failOn: string = "high";\nexport default { version: 1, failOn };\n';

test.each([
  ["CRLF", TEXT.replaceAll("\n", "\r\n")],
  ["a BOM", `\ufeff${TEXT}`],
  ["UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
  ["CommonJS", 'module.exports = { version: 1, failOn: "high" };'],
  ["an import", 'import { failOn } from "./shared";\nexport default { version: 1, failOn };'],
])("a file with %s reads like a plain one", async (_, content) => {
  const policy = await loadFrom({ "charter.policy.ts": content, "shared.ts": 'export const failOn: string = "high";' });
  expect(policy.failOn).toBe("high");
});

test.each([
  ["is empty", "", /exports no policy/],
  ["is cut short", "export default { version: 1, rules: {", /cannot be loaded: .*charter\.policy\.ts:1/],
  ["throws", 'throw new Error("no \\u001b[2J")', /cannot be loaded: no \\u001b/],
  ["imports what is missing", 'import "./absent"; export default {}', /cannot be loaded: .*\.\/absent/],
  ["has no version", "export default {}", /version: must be 1 or 2/],
  ["is newer", "export default { version: 3, novelty: true }", /version 3, which needs a newer pulumi-charter/],
  ["is huge", "/".repeat(1_100_000), /larger than the limit of 1 MB/],
])("a file that %s is refused", async (_, content, message) => {
  await expect(loadFrom({ "charter.policy.ts": content })).rejects.toThrow(message);
});

const exception = (keys: string) =>
  `exceptions: [{ rule: "secret-too-old", reason: "r", expires: "2030-01-31", ${keys} }]`;

test.each([
  ['rules: { "secret-to-old": "off" }', 'no rule "secret-to-old". Did you mean "secret-too-old"?'],
  ['rules: { "secret-too-old": "grave" }', '["secret-too-old"].severity'],
  ['rules: { "secret-too-old": { options: { maxAge: 1 } } }', '"maxAge"'],
  ['rules: { "secret-too-old": { options: { maxAgeDays: -1 } } }', "options.maxAgeDays"],
  ["exception: []", '"exception"'],
  [exception("reason: undefined"), "exceptions[0].reason (secret-too-old): is required"],
  [exception('reason: " "'), "exceptions[0].reason (secret-too-old): must not be empty"],
  [exception("expires: undefined"), "exceptions[0].expires (secret-too-old): must be a date"],
  [exception('expires: "2030-02-30"'), "must be a date"],
  [exception('rule: "nothing"'), 'exceptions[0]: there is no rule "nothing"'],
  [exception('kind: "OrgWebhook"'), "not at OrgWebhook"],
  [exception("name: undefined"), "exceptions[0].name"],
  [customRule("OrgSecrets", "() => true"), 'Did you mean "OrgSecret"?'],
  [customRule("RepoFile", "() => true"), 'no kind "RepoFile"'],
  [customRule("OrgSecret", "true"), "customRules[0].check (own): must be a function"],
  ['tokenRequests: [{ decision: "approve", reason: "r" }]', "would approve every request"],
  ['tokenRequests: [{ decision: "approve", reason: "r", owners: undefined, lifetimeAtMostDays: 1 }]', "owners"],
  ['tokenRequests: [{ decision: "approve", reason: "r", owner: ["a"], lifetimeAtMostDays: 1 }]', '"owner"'],
  ['tokenRequests: [{ decision: "deny", reason: "r", permissionsInclude: { contents: "write" } }]', '"contents"'],
])("%s is named", async (keys, message) => {
  await expect(loadPolicy(policyFile(keys))).rejects.toThrow(message);
});

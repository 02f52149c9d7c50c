import { expect, test } from "vitest";
import { knownSecrets, redact, Secrets, withMasking } from "../../api/masking";
import { RULES } from "../../gitops/drift/rules";
import { Progress } from "../../gitops/progress";
import { type Report, scrub } from "../../gitops/report";
import { parseStack } from "../../gitops/stacks";
import { inEveryFormat, plaintext } from "../drift/support";

const KEY_LINE = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7";

test.each([
  ["https://ci.example.test:8443/x", 'OrgWebhook "https://ci.example.test:8443"', 'OrgWebhook "[secret]"'],
  ["https://ci.example.test:8443/x", "no route to CI.example.test", "no route to [secret]"],
  ["https://a.test/services/T0123456789ab", "services: T0123456789ab", "services: [secret]"],
  ["postgres://app:s3cr3t@db/app", "wrong password s3cr3t", "wrong password [secret]"],
  ["private keys/prod/a.pem", "GET /contents/private%20keys/prod: 403", "GET /contents/[secret]: 403"],
  ["umbrella/skunk-works", "GET /orgs/umbrella/repos: no skunk-works", "GET /orgs/[secret]/repos: no [secret]"],
  ["some content", "body c29tZSBjb250ZW50", "body [secret]"],
  [`-----BEGIN KEY-----\n${KEY_LINE}\n-----END KEY-----\n`, `at ${KEY_LINE}`, "at [secret]"],
  [73519264, "in 73519264", "in [secret]"],
  [{ list: ["deep-inside"] }, "got deep-inside", "got [secret]"],
])("the parts and encodings of %j are masked", (secret, text, expected) => {
  expect([new Secrets().add(secret).mask(text), redact(text, [secret])]).toEqual([expected, expected]);
});

test("short secrets and plain words garble no text that is not about them", () => {
  const text = 'Using the selected stack: 1 of 12 in web, "unselected"';
  expect(new Secrets().add(["1", "web", "selected", "", " "]).mask(text)).toBe(text);
  expect(new Secrets().add("selected").mask('is "selected"')).toBe('is "[secret]"');
  expect(redact("1 of 12 webhooks in web", ["1", "web"])).toBe("[secret] of 12 webhooks in [secret]");
  expect(redact(redact("RepoSecret: secret", ["secret"]), ["secret"])).toBe("RepoSecret: [secret]");
});

test("a command knows the secrets of other providers, and masks them in every text of a report or announcement", () =>
  withMasking(async () => {
    const database = {
      urn: "urn:pulumi:dev::test::cloud:index:Database::db",
      type: "cloud:index:Database",
      inputs: { login: { password: plaintext("hush-input") } },
      outputs: { endpoints: plaintext(["https://hush.example.test/db"]) },
    };
    await parseStack(JSON.stringify({ version: 3, deployment: { resources: [database] } }), "state.json");
    const text = "hush-input at hush.example.test";
    const subject = { label: text, stack: "dev" };
    const changes = [{ field: "value", before: [text], after: { deep: text }, note: text }];
    const report: Report = {
      command: "drift",
      targets: ["dev"],
      clean: "No drift",
      checked: 1,
      findings: [{ rule: RULES.changed, subject, message: text, changes, details: { more: [text] } }],
      notChecked: [{ subject, reason: text }],
      notes: [text],
    };
    let announced = "";
    new Progress({ onMessage: (line) => (announced += line) }).announce(text);
    expect(announced).toBe("[secret] at [secret]");
    expect(inEveryFormat(scrub(report))).not.toContain("hush");
    expect(withMasking(() => knownSecrets().mask(text))).toBe(text);
  }));

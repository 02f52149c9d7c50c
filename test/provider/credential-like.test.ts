import { expect, test } from "vitest";
import { credentialSign } from "../../provider/credential-like";

// Put together here, so that no scanner takes this file for a leak.
const NOISE = "q7Zp3Kx9Lm2Vb8Rt5Wn4Yc6H";

test.each([
  ["A", `ghp_${NOISE}`],
  ["A", `deploy --with github_pat_${NOISE} --now`],
  ["A", `AKIA${"ABCD2345".repeat(2)}`],
  ["A", `-----BEGIN OPENSSH PRIVATE${" "}KEY-----\nabc`],
  ["A", "postgres://app:hunter2@db.example.test/main"],
  ["A", "redis://:hunter2@cache.example.test"],
  ["A", `https://chat.example.test/services/T01/B02/${NOISE}`],
  ["A", "https://ci.example.test/hook?token=abc"],
  ["A", "https://ci.example.test/hook/3f2b8c1e-9d4a-4b6f-8e2d-1a7c5b9e0f34"],
  ["A", "Server=db;Password=hunter2;"],
  ["A", '{"client_secret": "hunter2"}'],
  ["A", NOISE],
  ["DB_PASSWORD", "hunter2"],
  ["DATADOG_API_KEY", "0123456789abcdef0123456789abcdef"],
])("%s=%j looks like a credential, for a reason that does not quote it", (name, value) => {
  expect(credentialSign(value, name)).toMatch(/^its? [a-zA-Z ,]+$/);
});

test.each([
  ["REGION", "eu-west-1"],
  ["COMMIT", "4b825dc642cb6eb9a060e54bf8d69288fbee4904"],
  ["ROLE", "arn:aws:iam::123456789012:role/deploy-production"],
  ["IMAGE", "registry.example.test/platform/build-tools:1.24.3"],
  ["CLASS_NAME", "InternalDeploymentApprovalHandler"],
  ["HOOK", "https://ci.example.test/github-webhook/?project=web"],
  ["USE_TOKEN", "true"],
  ["TOKEN_URL", "https://login.example.test/oauth/token"],
  ["PUBLIC_KEY", "see the wiki"],
  ["TEMPLATE", "password=${PASSWORD}"],
])("%s=%j does not", (name, value) => {
  expect(credentialSign(value, name)).toBeUndefined();
});

import sodium from "libsodium-wrappers";
import { describe, expect, test } from "vitest";
import { grantsOf } from "./secrets.cases";
import { openSandbox, outside, served, takeWrites } from "../../support/sandbox";
import { type Program, type Props, type ResourceOptions, Stack } from "../../support/stack";

const KEY = "/orgs/acme/actions/secrets/KEY";
const REGION = "/orgs/acme/actions/variables/REGION";
const selected = (...repositories: string[]) => ({ visibility: "selected", repositories });
const secret = (inputs: Props, options?: ResourceOptions): Program => ({
  key: ["OrgSecret", { name: "KEY", ...inputs }, options],
});
const variable = (inputs: Props): Program => ({ region: ["OrgVariable", { name: "REGION", value: "eu", ...inputs }] });

async function deployed(program: Program = {}) {
  const sandbox = await openSandbox();
  const stack = new Stack(sandbox);
  await stack.up(program);
  sandbox.clearLog();
  sandbox.clock.advance(5000);
  return { sandbox, stack };
}

describe("a secret", () => {
  test("takes one PUT for a new value, and none for a new case of its name", async () => {
    const { sandbox, stack } = await deployed(secret({ value: "one" }));
    await stack.up(secret({ value: "two" }));
    expect(await stack.up(secret({ value: "two", name: "key" }))).toEqual({ key: "same" });
    expect(takeWrites(sandbox)).toEqual([`PUT ${KEY}`]);
    expect(sandbox.secretValue(KEY)).toBe("two");
  });

  test("does not drift by our own change of its grants", async () => {
    const { sandbox, stack } = await deployed(secret({ value: "v", ...selected() }));
    await stack.up(secret({ value: "v", ...selected("web") }));
    expect(takeWrites(sandbox)).toEqual([`PUT ${KEY}/repositories`]);
    expect(await stack.refresh()).toEqual({});
  });

  test("does not lose sight of an overwrite by a change of its grants", async () => {
    const { sandbox, stack } = await deployed(secret({ value: "ours", ...selected() }));
    await sandbox.setSecret(KEY, "theirs");
    await stack.up(secret({ value: "ours", ...selected("web") }));
    expect([sandbox.secretValue(KEY), await grantsOf(sandbox, KEY)]).toEqual(["ours", ["web"]]);
  });

  test.each([
    ["ignoreValueDrift", { ignoreValueDrift: true }, {}],
    ["ignoreChanges", {}, { ignoreChanges: ["value"] }],
  ])("keeps an outside value under %s", async (_, inputs, options) => {
    const program = (more: Props) => secret({ value: "placeholder", ...inputs, ...more }, options);
    const { sandbox, stack } = await deployed(program(selected()));
    await sandbox.setSecret(KEY, "real");
    expect(await stack.refresh()).toEqual({});
    await stack.up(program(selected("docs")));
    await expect(stack.preview(program({ visibility: "all" }))).rejects.toThrow(/visibility: is "selected"/);
    expect(takeWrites(sandbox)).toEqual([`PUT ${KEY}/repositories`]);
    expect(sandbox.secretValue(KEY)).toBe("real");
  });

  test("whose drift is ignored is written when its declared value changes, and not when adopted", async () => {
    const { sandbox, stack } = await deployed();
    await sandbox.setSecret(KEY, "real");
    await stack.up(secret({ value: "placeholder", ignoreValueDrift: true, adopt: true }));
    expect(sandbox.secretValue(KEY)).toBe("real");
    await stack.up(secret({ value: "rotated", ignoreValueDrift: true }));
    expect(sandbox.secretValue(KEY)).toBe("rotated");
  });

  test("adopted without a value is never PUT", async () => {
    const { sandbox, stack } = await deployed();
    await expect(stack.up(secret({ adopt: true }))).rejects.toThrow("Give a value");
    await sandbox.setSecret(KEY, "unknown", { visibility: "selected" });
    await expect(stack.preview(secret({ adopt: true }))).rejects.toThrow(/visibility: is "selected"/);
    await stack.up(secret({ adopt: true, ...selected() }));
    await stack.up(secret(selected("docs")));
    await sandbox.setSecret(KEY, "newer");
    expect(await stack.refresh()).toEqual({});
    expect(takeWrites(sandbox)).toEqual([`PUT ${KEY}/repositories`]);
    expect(await grantsOf(sandbox, KEY)).toEqual(["docs"]);
  });

  test("keeps grants that it does not manage", async () => {
    const { sandbox, stack } = await deployed(secret({ value: "one", visibility: "selected" }));
    await outside(sandbox, "PUT", `${KEY}/repositories/${sandbox.repository("api").id}`);
    await stack.up(secret({ value: "two", visibility: "selected" }));
    expect([sandbox.secretValue(KEY), await grantsOf(sandbox, KEY)]).toEqual(["two", ["api"]]);
  });

  test("may be sealed beforehand", async () => {
    const { sandbox, stack } = await deployed();
    const { key, key_id } = await served(sandbox, "/orgs/acme/actions/secrets/public-key");
    const encryptedValue = Buffer.from(sodium.crypto_box_seal("mine", Buffer.from(key, "base64"))).toString("base64");
    await stack.up(secret({ encryptedValue, keyId: key_id }));
    expect(sandbox.secretValue(KEY)).toBe("mine");
    sandbox.clock.advance(3000);
    await sandbox.setSecret(KEY, "theirs");
    expect(await stack.refresh()).toEqual({ key: ["encryptedValue"] });
  });

  test("is sealed again when the key is rotated under it", async () => {
    const { sandbox, stack } = await deployed();
    const stop = sandbox.onExchange(
      ({ request }) => request.path.endsWith("public-key") && (stop(), sandbox.rotateKeys()),
    );
    await stack.up(secret({ value: "héllo\r\n🔑" }));
    expect(sandbox.writes().map(({ status }) => status)).toEqual([422, 201]);
    expect(sandbox.secretValue(KEY)).toBe("héllo\r\n🔑");
  });

  test("names a missing environment, and goes when its environment does", async () => {
    const { sandbox, stack } = await deployed();
    const program: Program = {
      key: ["EnvironmentSecret", { repository: "web", environment: "prod", name: "KEY", value: "v" }],
    };
    await expect(stack.up(program)).rejects.toThrow('acme/web has no environment "prod"');
    await outside(sandbox, "PUT", "/repos/acme/web/environments/prod");
    await stack.up(program);
    await outside(sandbox, "DELETE", "/repos/acme/web/environments/prod");
    expect(await stack.refresh()).toEqual({ key: "gone" });
  });
});

describe("a variable", () => {
  test("is renamed in place, and never onto another", async () => {
    const { sandbox, stack } = await deployed(variable({}));
    await outside(sandbox, "POST", "/orgs/acme/actions/variables", { name: "TAKEN", value: "x", visibility: "all" });
    await expect(stack.up(variable({ name: "TAKEN" }))).rejects.toThrow("another object has that name");
    await stack.up(variable({ name: "ZONE" }));
    expect(takeWrites(sandbox)).toEqual([`PATCH ${REGION}`]);
    expect(await served(sandbox, "/orgs/acme/actions/variables/ZONE")).toMatchObject({ value: "eu" });
  });

  test("does not drift when a granted repository is renamed", async () => {
    const { sandbox, stack } = await deployed(variable(selected("web")));
    await outside(sandbox, "PATCH", "/repos/acme/web", { name: "site" });
    expect(await stack.refresh()).toEqual({});
  });
});

test.each([
  [secret({ name: "1ST", value: "v" }), /name: must have only letters/],
  [secret({ name: "github_token", value: "v" }), /name: must not start with GITHUB_/],
  [secret({ value: "é".repeat(24 * 1024 + 1) }), /value: must be at most 48 KB/],
  [secret({ value: "" }), /value: must not be empty/],
  [secret({ value: "v", repositories: ["api"] }), /repositories: .*visibility "selected"/],
  [secret({ encryptedValue: "aGVsbG8=", keyId: "1" }), /encryptedValue: is too short/],
  [secret({ encryptedValue: "A".repeat(80) }), /keyId: must be given/],
  [secret({ value: "v", encryptedValue: "A".repeat(80), keyId: "1" }), /cannot be given together with value/],
  [variable({ visibilty: "all" }), /visibilty: is not an input. Did you mean "visibility"/],
  [variable({ value: undefined }), /value: is required/],
  [variable(selected("../x")), /repositories.0: must be/],
])("bad input %# fails at preview, naming the field", async (program, message) => {
  const { sandbox, stack } = await deployed();
  await expect(stack.preview(program)).rejects.toThrow(message);
  expect(sandbox.requests).toEqual([]);
});

test.each([secret({ value: "v", ...selected("web", "nope") }), variable(selected("web", "nope"))])(
  "an unknown repository is named before anything is written (%#)",
  async (program) => {
    const { sandbox, stack } = await deployed();
    await expect(stack.up(program)).rejects.toThrow('unknown repository "nope"');
    expect(takeWrites(sandbox)).toEqual([]);
  },
);

import { createHmac } from "node:crypto";
import { describe, expect, test } from "vitest";
import { deliveries } from "../../../sandbox/routes/webhooks/deliveries";
import { verifyWebhookSignature } from "../../../sdk/extras/webhooks";
import { call } from "../../support/calls";
import { openSandbox } from "../../support/sandbox";
import { withDelivery, withHook } from "./examples";

test("deliveries are paged by cursor, and an id beyond 2^53 leads back to its own delivery", async () => {
  const sandbox = await openSandbox();
  const { hookId } = await withHook(sandbox);
  for (let i = 0; i < 105; i++) await sandbox.call("POST", `/orgs/acme/hooks/${hookId}/pings`);
  const listed = await call(sandbox, "listWebhookDeliveries", { hookId });
  expect(new Set(listed.map(({ id }: any) => id)).size).toBe(105);
  await call(sandbox, "redeliverWebhook", { hookId, deliveryId: listed[50].id });
  expect(await call(sandbox, "listWebhookDeliveries", { hookId, limit: 1 })).toMatchObject([
    { guid: listed[50].guid, redelivery: true },
  ]);
});

test("a secret and a password that the server returns stay out of the result", async () => {
  const sandbox = await openSandbox();
  const config = { url: "https://example.com", secret: "signing-key", password: "hook-password" };
  sandbox.faults.add({ kind: "status", status: 200, body: [{ id: 1, events: [], active: true, config }] });
  const [hook] = await call(sandbox, "listWebhooks");
  expect(hook.config).toEqual({ url: config.url, contentType: "form", insecureSsl: false, hasSecret: true });
});

describe("a signature", () => {
  // The second test case of RFC 4231.
  const digest = "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843";
  const signed = { secret: "Jefe", body: "what do ya want for nothing?", signature: `sha256=${digest}` };

  test("of a delivery is accepted", async () => {
    const sandbox = await openSandbox();
    const { request } = await call(sandbox, "getWebhookDelivery", await withDelivery(sandbox));
    const { body } = sandbox.state(deliveries)[0]!;
    const signature = request.headers["X-Hub-Signature-256"];
    expect(verifyWebhookSignature({ secret: "signing-key", body, signature })).toBe(true);
  });

  test.each([
    [{}, true],
    [{ body: Buffer.from(signed.body) }, true],
    [{ secret: ["older", "Jefe"] }, true],
    [{ signature: digest.toUpperCase() }, true],
    [{ secret: "jefe" }, false],
    [{ body: `${signed.body}\n` }, false],
    [{ signature: undefined }, false],
    [{ signature: signed.signature.slice(0, -2) }, false],
    [{ signature: `${signed.signature}00` }, false],
    [{ signature: [signed.signature, signed.signature] }, false],
    [{ signature: `sha1=${createHmac("sha1", "Jefe").update(signed.body).digest("hex")}` }, false],
  ])("with %j is %s", (change, expected) => {
    expect(verifyWebhookSignature({ ...signed, ...change })).toBe(expected);
  });

  test.each([{ secret: "" }, { secret: undefined }, { secret: [] }, { body: {} }])(
    "cannot be checked with %j",
    (change) => {
      expect(() => verifyWebhookSignature({ ...signed, ...(change as object) })).toThrow(
        `: ${Object.keys(change)[0]}: must`,
      );
    },
  );
});

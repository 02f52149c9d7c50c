import { expect } from "vitest";
import type { Sandbox } from "../../../sandbox";
import { deliveries } from "../../../sandbox/routes/webhooks/deliveries";
import type { Examples } from "../../support/calls";
import { outside } from "../../support/sandbox";

const URL = "https://hooks.example.com/in";

export async function withHook(sandbox: Sandbox) {
  const config = { url: URL, content_type: "json", insecure_ssl: 1, secret: "signing-key", password: "hook-password" };
  return { hookId: (await outside(sandbox, "POST", "/orgs/acme/hooks", { name: "web", config })).id };
}

async function withPing(sandbox: Sandbox) {
  const args = await withHook(sandbox);
  await outside(sandbox, "POST", `/orgs/acme/hooks/${args.hookId}/pings`);
  return args;
}

export async function withDelivery(sandbox: Sandbox) {
  return { ...(await withPing(sandbox)), deliveryId: sandbox.state(deliveries)[0]!.id };
}

const config = { url: URL, contentType: "json", insecureSsl: true, hasSecret: true };

export const examples: Examples = {
  listWebhooks: {
    args: (sandbox) => withHook(sandbox).then(() => ({})),
    check: (found) => expect(found).toMatchObject([{ events: ["push"], active: true, config }]),
  },
  getWebhook: { args: withHook, check: (found) => expect(found.config).toEqual(config) },
  getWebhookConfig: { args: withHook, check: (found) => expect(found).toEqual(config) },
  listWebhookDeliveries: {
    args: withPing,
    check: (found, sandbox) =>
      expect(found).toMatchObject([{ id: sandbox.state(deliveries)[0]!.id, event: "ping", statusCode: 200 }]),
  },
  getWebhookDelivery: {
    args: withDelivery,
    check: ({ request }) =>
      expect(request).toMatchObject({
        headers: { Authorization: "[secret]" },
        payload: { hook_id: expect.any(Number) },
      }),
  },
  pingWebhook: {
    args: withHook,
    check: (_, sandbox) => expect(sandbox.state(deliveries)).toMatchObject([{ event: "ping", url: URL }]),
  },
  redeliverWebhook: {
    args: withDelivery,
    check(_, sandbox) {
      const [first, ...others] = sandbox.state(deliveries);
      expect(others).toMatchObject([{ guid: first!.guid, redelivery: true }]);
    },
  },
};

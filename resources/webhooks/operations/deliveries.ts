import { deliveryId, deliveryPath } from "../data/deliveries";
import { hookAccess, hookId, hookPath } from "../data/hooks";
import { defineOperation } from "../../../provider/call";

export const pingWebhook = defineOperation({
  name: "pingWebhook",
  description: "Sends a `ping` event to a webhook. `listWebhookDeliveries` then shows the result.",
  scope: "org",
  args: { hookId },
  access: hookAccess,
  path: (args, context) => `${hookPath(args, context)}/pings`,
});

export const redeliverWebhook = defineOperation({
  name: "redeliverWebhook",
  description: "Redelivers a webhook delivery. The new delivery has the same `guid`.",
  scope: "org",
  args: { hookId, deliveryId },
  access: hookAccess,
  path: (args, context) => `${deliveryPath(args, context)}/attempts`,
});

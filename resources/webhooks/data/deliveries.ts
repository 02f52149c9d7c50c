import { z } from "zod";
import { path } from "../../../api/path";
import { MASK } from "../../../api/text";
import { defineDataSource, id, idArgument, record, type CallContext, type Id } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { count, flag, text } from "../../records";
import { hookAccess, hookId, hookPath } from "./hooks";

export const deliveryId = field(idArgument, "The delivery's id. Give it as a string if it is beyond 2^53.");

export function deliveryPath(args: { hookId: Id; deliveryId: Id }, context: CallContext): string {
  return hookPath(args, context) + path`/deliveries/${args.deliveryId}`;
}

const identity = { id, guid: text.describe("The same for a delivery and its redeliveries."), event: text };
const outcome = {
  action: text,
  deliveredAt: text,
  throttledAt: text,
  redelivery: flag,
  duration: count.describe("In seconds."),
  status: text,
  statusCode: count.describe("The receiver's answer."),
  installationId: count,
  repositoryId: count,
};

export const listWebhookDeliveries = defineDataSource({
  name: "listWebhookDeliveries",
  description: "The recent deliveries of a webhook, newest first.",
  scope: "org",
  args: { hookId },
  access: hookAccess,
  paged: true,
  result: z.array(record("WebhookDeliverySummary", identity, outcome)),
  path: (args, context) => `${hookPath(args, context)}/deliveries`,
});

/** A webhook's password travels in `Authorization`. */
const headers = z.record(text, z.unknown()).overwrite((all) => {
  const isCredential = (name: string): boolean => /^(authorization|set-cookie)$/i.test(name);
  return Object.fromEntries(Object.entries(all).map(([name, value]) => [name, isCredential(name) ? MASK : value]));
});

export const getWebhookDelivery = defineDataSource({
  name: "getWebhookDelivery",
  description: "One delivery of a webhook, with what was sent and what the receiver answered.",
  scope: "org",
  args: { hookId, deliveryId },
  access: hookAccess,
  result: record("WebhookDelivery", identity, {
    ...outcome,
    url: text,
    request: z
      .object({ headers, payload: z.unknown().describe("The event's payload, with the API's field names.") })
      .partial(),
    response: z.object({ headers, payload: z.unknown() }).partial(),
  }),
  path: deliveryPath,
});

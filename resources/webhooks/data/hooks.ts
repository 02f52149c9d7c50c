import { z } from "zod";
import { path } from "../../../api/path";
import { defineDataSource, id, idArgument, record } from "../../../provider/call";
import type { CallAccess, CallContext, Id } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { flag, text } from "../../records";

export const hookAccess: CallAccess = { permissions: ["organization_hooks"], scope: "admin:org_hook" };

export const hookId = field(idArgument, "The webhook's id.");

export const hookPath = (args: { hookId: Id }, { root }: CallContext): string => root + path`/hooks/${args.hookId}`;

const config = record(
  "WebhookConfig",
  { contentType: text, insecureSsl: flag, hasSecret: flag },
  { url: text.describe("Where deliveries go."), username: text },
);

/** Some servers return the secret and the password as they were given: neither gets into a result. */
const configReply = z
  .object({
    url: text.optional(),
    contentType: text.default("form"),
    insecureSsl: z.union([text, z.number()]).optional(),
    secret: text.optional(),
    username: text.optional(),
  })
  .transform(({ secret, insecureSsl, ...shown }) => ({
    ...shown,
    insecureSsl: String(insecureSsl) === "1",
    hasSecret: Boolean(secret),
  }));

const webhook = record(
  "Webhook",
  { id, events: z.array(text), active: flag, config },
  { name: text, type: text, url: text, pingUrl: text, deliveriesUrl: text, createdAt: text, updatedAt: text },
);
const webhookReply = webhook.extend({ config: configReply });

export const listWebhooks = defineDataSource({
  name: "listWebhooks",
  description:
    "The webhooks of an organization, without their secrets.\n\nThose that an OAuth app made are visible to that app " +
    "alone, and it sees no others.",
  scope: "org",
  access: hookAccess,
  paged: true,
  result: z.array(webhook),
  run: ({ limit }, context) => context.list(`${context.root}/hooks`, z.array(webhookReply), { limit }),
});

export const getWebhook = defineDataSource({
  name: "getWebhook",
  description: "One webhook of an organization, without its secret.",
  scope: "org",
  args: { hookId },
  access: hookAccess,
  result: webhook,
  run: (args, context) => context.get(hookPath(args, context), webhookReply),
});

export const getWebhookConfig = defineDataSource({
  name: "getWebhookConfig",
  description: "Where and how a webhook delivers, and whether it has a secret.",
  scope: "org",
  args: { hookId },
  access: hookAccess,
  result: config,
  run: (args, context) => context.get(`${hookPath(args, context)}/config`, configReply),
});

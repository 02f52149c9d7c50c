import type { Call } from "../../../provider/call";
import { getWebhookDelivery, listWebhookDeliveries } from "./deliveries";
import { getWebhook, getWebhookConfig, listWebhooks } from "./hooks";

export const webhooks: Call[] = [listWebhooks, getWebhook, getWebhookConfig, listWebhookDeliveries, getWebhookDelivery];

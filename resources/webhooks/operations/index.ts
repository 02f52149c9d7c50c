import type { Call } from "../../../provider/call";
import { pingWebhook, redeliverWebhook } from "./deliveries";

export const webhooks: Call[] = [pingWebhook, redeliverWebhook];

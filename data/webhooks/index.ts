import type { Call } from "../../provider/call";

export const webhooks: Call[] = [];

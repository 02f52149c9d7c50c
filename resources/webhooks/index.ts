import type { Kind } from "../../provider/kind";
import { orgWebhook } from "./org-webhook";

export const kinds: Kind[] = [orgWebhook];

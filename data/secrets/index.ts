import type { Call } from "../../provider/call";

export const secrets: Call[] = [];

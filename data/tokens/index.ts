import type { Call } from "../../provider/call";

export const tokens: Call[] = [];

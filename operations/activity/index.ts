import type { Call } from "../../provider/call";

export const activity: Call[] = [];

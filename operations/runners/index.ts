import type { Call } from "../../provider/call";

export const runners: Call[] = [];

import type { Call } from "../../provider/call";

export const advisories: Call[] = [];

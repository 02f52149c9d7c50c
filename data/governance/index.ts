import type { Call } from "../../provider/call";

export const governance: Call[] = [];

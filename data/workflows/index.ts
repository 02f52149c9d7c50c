import type { Call } from "../../provider/call";

export const workflows: Call[] = [];

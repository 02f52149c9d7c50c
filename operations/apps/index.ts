import type { Call } from "../../provider/call";

export const apps: Call[] = [];

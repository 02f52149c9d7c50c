import type { Call } from "../../provider/call";

export const migrations: Call[] = [];

import type { Call } from "../../provider/call";

export const contents: Call[] = [];

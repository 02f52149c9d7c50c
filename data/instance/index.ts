import type { Call } from "../../provider/call";
import { getRateLimit } from "./quota";

export const instance: Call[] = [getRateLimit];

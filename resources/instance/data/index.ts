import type { Call } from "../../../provider/call";
import * as license from "./license";
import * as management from "./management";
import { getRateLimit } from "./quota";

export const instance: Call[] = [getRateLimit, ...Object.values(license), ...Object.values(management)];

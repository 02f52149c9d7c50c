import type { Call } from "../../../provider/call";
import { markNotificationsRead } from "./notifications";

export const activity: Call[] = [markNotificationsRead];

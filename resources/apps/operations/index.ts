import type { Call } from "../../../provider/call";
import { revokeInstallationToken } from "./token";

export const apps: Call[] = [revokeInstallationToken];

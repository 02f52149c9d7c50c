import type { Call } from "../../../provider/call";
import * as externalGroups from "./external-groups";

export const teams: Call[] = Object.values(externalGroups);

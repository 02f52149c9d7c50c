import type { Call } from "../../provider/call";
import * as codeSecurity from "./code-security";
import * as externalGroups from "./external-groups";

export const governance: Call[] = [...Object.values(externalGroups), ...Object.values(codeSecurity)];

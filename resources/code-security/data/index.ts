import type { Call } from "../../../provider/call";
import * as configurations from "./configurations";

export const codeSecurity: Call[] = Object.values(configurations);

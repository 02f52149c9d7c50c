import type { Call } from "../../../provider/call";
import { submitDependencySnapshot } from "./snapshot";

export const contents: Call[] = [submitDependencySnapshot];

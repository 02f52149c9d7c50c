import type { Kind } from "../../provider/kind";
import { manageConfigRun } from "./config-run";
import { manageSshKey } from "./ssh-key";

export const kinds: Kind[] = [manageSshKey, manageConfigRun];

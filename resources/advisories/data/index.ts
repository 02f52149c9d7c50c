import type { Call } from "../../../provider/call";
import { getGlobalAdvisory, listGlobalAdvisories } from "./global";
import { getRepoAdvisory, listOrgAdvisories } from "./repository";

export const advisories: Call[] = [listGlobalAdvisories, getGlobalAdvisory, listOrgAdvisories, getRepoAdvisory];

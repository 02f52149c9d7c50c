import type { Kind } from "../../provider/kind";
import { hostedRunner } from "./hosted-runner";
import { orgRunnerLabels, repoRunnerLabels } from "./labels";
import { runnerGroup } from "./runner-group";

export { hostedRunner, orgRunnerLabels, repoRunnerLabels, runnerGroup };

export const kinds: Kind[] = [runnerGroup, hostedRunner, orgRunnerLabels, repoRunnerLabels];

import type { Kind } from "../../provider/kind";
import { repoWorkflow } from "./repo-workflow";

export const kinds: Kind[] = [repoWorkflow];

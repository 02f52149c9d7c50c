import type { Kind } from "../../provider/kind";
import { branchRename } from "./branch-rename";

export const kinds: Kind[] = [branchRename];

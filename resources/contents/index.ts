import type { Kind } from "../../provider/kind";
import { branchRename } from "./branch-rename";
import { repoFile } from "./repo-file";

export const kinds: Kind[] = [branchRename, repoFile];

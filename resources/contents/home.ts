import type { Context } from "../../provider/context";
import { currentName } from "./branches";
import type { FileLocation } from "./entries";

/** The branch that a file without `branch` went to. A state from before that was noted has none. */
export function rememberedBranch({ memo }: Context): string | undefined {
  return typeof memo.branch === "string" ? memo.branch : undefined;
}

/** Where the file is, by the name that its branch has today. */
export async function homeOf({ path, branch }: FileLocation, context: Context): Promise<FileLocation> {
  return { path, branch: await currentName(context, branch ?? rememberedBranch(context)) };
}

/** Where the program wants it: without `branch`, on whichever is the default today. */
export async function targetOf({ path, branch }: FileLocation, context: Context): Promise<FileLocation> {
  return { path, branch: await currentName(context, branch) };
}

/** A branch that is declared needs no note, and its name may be a secret. */
export function rememberHome(declared: FileLocation, { branch }: FileLocation, context: Context): void {
  if (declared.branch === undefined && branch !== undefined && !context.isSecret("branch"))
    context.memo.branch = branch;
  else delete context.memo.branch;
}

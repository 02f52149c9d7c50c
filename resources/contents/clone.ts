import { posix } from "node:path";
import { z } from "zod";
import { unless } from "../../api/errors";
import { path, segments } from "../../api/path";
import type { CloneRead, DeclaredResource } from "../../provider/clone";
import { hasUnknown } from "../../provider/fingerprint";
import type { Context } from "../../provider/context";
import { branch as branchKind } from "../repositories/branch";
import { branchRename } from "./branch-rename";
import { repoFile } from "./repo-file";

const branchReply = z.object({ name: z.string() });

function knownTexts(values: unknown[]): string[] {
  return [...new Set(values.filter((value) => typeof value === "string"))].filter((text) => !hasUnknown(text));
}

/** Reads the default branch and those that the resources name. Returns their present names. */
async function readBranches(context: Context, declared: DeclaredResource[]): Promise<string[]> {
  const { api, repository } = context;
  const all = `${repository.path}/branches`;
  // A 404 for a branch or a folder means that it is absent only if this can be read.
  await context.once(`access to ${all}`, () => api.pages(all, { limit: 1 }));
  const named = declared.flatMap(({ inputs, memo }) => [
    inputs.branch,
    memo?.branch,
    inputs.from,
    inputs.to,
    inputs.name,
    inputs.sourceBranch,
  ]);
  const branches = knownTexts([repository.defaultBranch, ...named]).map((name) => {
    const one = all + path`/${name}`;
    return context.once(`copy of ${one}`, () => api.find(one, branchReply));
  });
  return knownTexts((await Promise.all(branches)).map((branch) => branch?.name));
}

/** Files are compared by their SHA, so the listings of their folders are enough. */
async function readFolders(context: Context, branches: string[], declared: DeclaredResource[]): Promise<void> {
  const { api, repository } = context;
  const folders = knownTexts(knownTexts(declared.map(({ inputs }) => inputs.path)).map((file) => posix.dirname(file)));
  const listings = folders.flatMap((folder) => {
    const address = `${repository.path}/contents${folder === "." ? "" : path`/${segments(folder)}`}`;
    return branches.map((ref) => unless([404], api.request("GET", address, undefined, { query: { ref } })));
  });
  await Promise.all(listings);
}

/** Only what the program names is copied, as the rest of a repository is not a setting. */
export const cloneReads: CloneRead[] = [
  {
    kinds: [repoFile, branchRename, branchKind],
    read: async (context, { declared }) => readFolders(context, await readBranches(context, declared), declared),
  },
];

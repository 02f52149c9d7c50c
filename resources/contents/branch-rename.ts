import { z } from "zod";
import { CharterError } from "../../api/errors";
import type { Context } from "../../provider/context";
import { field } from "../../provider/fields";
import { defineKind } from "../../provider/kind";
import { MissingReferenceError } from "../../provider/referent";
import { repositoryReply } from "../../provider/repositories";
import { branchName, branchPath, fetchName, inTurn, isEmpty, recordRename, requireReadable } from "./branches";

const inputs = {
  from: field(branchName, "The old name."),
  to: field(branchName, "The new name. A change renames the branch again.", { identity: "renamable" }),
  revertOnDelete: field(z.boolean().default(false), "Give the branch its old name back on destroy.", { local: true }),
};

const exists = async (context: Context, name: string): Promise<boolean> => (await fetchName(context, name)) === name;

function bothExist(from: string, to: string): CharterError {
  return new CharterError(
    `the branches "${from}" and "${to}" both exist, and were left as they are. Merge or delete one of them.`,
  );
}

export function renameBranch(context: Context, from: string, to: string): Promise<void> {
  const { api, repository } = context;
  return inTurn(context, async () => {
    await api.post(`${branchPath(context, from)}/rename`, { new_name: to });
    // The reply comes before the work is done, and the repository learns of it last.
    await context.waitFor(
      `the rename of "${from}" to "${to}"`,
      async () =>
        (await exists(context, to)) &&
        !(await exists(context, from)) &&
        (await api.get(repository.path, repositoryReply)).defaultBranch !== from,
    );
    await recordRename(context, from, to);
  });
}

export const branchRename = defineKind({
  name: "BranchRename",
  description:
    "Renames a branch.\n\nIt waits until the rename has finished, and writes nothing if it is done already. " +
    "It drifts when the new name is gone or the old one is back, and never deletes a branch. A rename moves protection " +
    "rules and the bases of pull requests, but **closes the pull requests whose head is the branch**. Only a default " +
    "or protected branch requires the `administration` permission.",
  scope: "repository",
  nature: "setting",
  inputs,
  constraints: [({ from, to }) => from === to && { field: "to", reason: "must differ from the old name" }],
  access: () => ({ permissions: ["contents", "administration"], scope: "repo" }),
  leaves: ({ revertOnDelete }) => !revertOnDelete,

  async find({ from, to }, context) {
    if (!(await exists(context, to))) return requireReadable(context).then(() => undefined);
    // They are the same while the program renames the branch onward from its last new name.
    const isBack = from !== to && (await exists(context, from));
    return { values: { from, to }, drifted: isBack ? ["from"] : [] };
  },

  async create({ from, to }, context) {
    const name = await fetchName(context, from);
    if (name === from) return renameBranch(context, from, to);
    // An earlier request for this rename has finished since the look.
    if (name === to) return;
    if (await isEmpty(context))
      throw new MissingReferenceError("from: the repository is empty, so it has no branch to rename.");
    const fate = name ? `"${from}" has been renamed to "${name}"` : "Check the names";
    throw new MissingReferenceError(`from: there is neither a branch "${from}" nor a branch "${to}". ${fate}.`);
  },

  async update({ from, to }, { live }, context) {
    const current = live.values.to ?? to;
    if (live.drifted?.includes("from")) throw bothExist(from, current);
    if (current !== to) await renameBranch(context, current, to);
  },

  async remove({ from, to }, live, context) {
    if (live.drifted?.includes("from")) throw bothExist(from, to);
    await renameBranch(context, to, from);
  },
});

import { z } from "zod";
import { CharterError } from "../../api/errors";
import { path, segments } from "../../api/path";
import type { Context } from "../../provider/context";
import { field } from "../../provider/fields";
import { defineKind, type InputsOf } from "../../provider/kind";
import { MissingReferenceError } from "../../provider/referent";
import { notApplicable } from "../../provider/refusal";
import { renameBranch } from "../contents/branch-rename";
import { branchName, branchPath, currentName, fetchName, inTurn, isEmpty, requireReadable } from "../contents/branches";

const inputs = {
  name: field(branchName, "The name. A change renames the branch, which closes the pull requests whose head it is.", {
    identity: "renamable",
  }),
  sourceBranch: field(branchName.optional(), "The branch that a new one starts from. By default, the default branch.", {
    creationOnly: true,
  }),
  sourceSha: field(
    z
      .string()
      .regex(/^[\da-f]{40}$/, "must be a whole commit SHA")
      .optional(),
    "The commit that a new branch starts from.",
    { creationOnly: true },
  ),
  onDelete: field(
    z.enum(["keep", "delete"]).default("keep"),
    "`delete` deletes the branch with the resource, even if it has commits that no other branch has.",
    { local: true },
  ),
};

async function startOf({ sourceBranch, sourceSha }: InputsOf<typeof inputs>, context: Context): Promise<string> {
  if (sourceSha) return sourceSha;
  const name = sourceBranch ?? (await currentName(context, undefined));
  const source =
    name && (await context.api.find(branchPath(context, name), z.object({ commit: z.object({ sha: z.string() }) })));
  if (source) return source.commit.sha;
  throw new MissingReferenceError(
    (await isEmpty(context))
      ? "the repository is empty, so there is no commit to start from. Create it with `autoInit: true`, or add a `RepoFile` first."
      : "sourceBranch: there is no such branch.",
  );
}

export const branch = defineKind({
  name: "Branch",
  description:
    "A branch of a repository.\n\nIt is made once and never moved or replaced, so later commits are no drift. " +
    "A delete of the resource keeps it unless `onDelete` says otherwise. `export` and `prune` leave branches alone.",
  scope: "repository",
  inputs,
  constraints: [
    ({ sourceBranch, sourceSha }) =>
      sourceBranch !== undefined &&
      sourceSha !== undefined && { field: "sourceSha", reason: "cannot be combined with sourceBranch" },
  ],
  neverPruned: "it holds history",
  neverReplaced: "it holds history",
  access: () => ({ permissions: ["contents"], scope: "repo" }),
  leaves: ({ onDelete }) => onDelete === "keep",

  async find({ name }, context) {
    const today = await fetchName(context, name);
    if (today === undefined) await requireReadable(context);
    // A former name redirects. It is free for a new resource, while one with a state follows its branch.
    const follows = today !== undefined && context.asDeclared?.name === name && !context.wrote;
    return today === name || follows ? { values: { name: today } } : undefined;
  },

  async create(declared, context) {
    const body = { ref: `refs/heads/${declared.name}`, sha: await startOf(declared, context) };
    await inTurn(context, () => context.api.post(`${context.repository.path}/git/refs`, body));
    context.forget(branchPath(context, declared.name));
  },

  async update({ name }, { live }, context) {
    const from = live.values.name ?? name;
    if (from !== name) await renameBranch(context, from, name);
  },

  async remove({ name }, live, context) {
    const { api, repository } = context;
    if (live.values.name !== context.asDeclared?.name) throw notApplicable("The branch was renamed outside Pulumi.");
    if (name === repository.defaultBranch)
      throw new CharterError('it is the default branch. Choose another default first, or set `onDelete` to "keep".');
    await inTurn(context, () => api.delete(repository.path + path`/git/refs/heads/${segments(name)}`));
  },
});

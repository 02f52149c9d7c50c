import { z } from "zod";
import { ADMIN, type Context, intake } from "../../kit";
import { noteRulesCopied } from "../protection/actors";
import { type Branch, type Entry, addCommit, git, signedBy } from "./git";

/** A copy has only the branches that were read, in place of the default one that the sandbox assumes. */
const copiedBranches = (ctx: Context): Branch[] => (ctx.state(git).branches[ctx.repo.id] ??= []);

function branchNamed(ctx: Context, name: string): Branch {
  const known = copiedBranches(ctx).find((branch) => branch.name === name);
  const branch = known ?? { name, head: ctx.state(git).root, protected: false, formerNames: [] };
  if (!known) copiedBranches(ctx).push(branch);
  return branch;
}

const branch = z.object({ name: z.string(), protected: z.boolean().default(false) });

export const branchesIntake = intake(
  z.array(branch),
  (ctx, listed) => {
    ctx.state(git).branches[ctx.repo.id] ??= [];
    for (const each of listed) branchNamed(ctx, each.name).protected = each.protected;
    if (ctx.query.get("protected") === "true") noteRulesCopied(ctx, ctx.repo);
  },
  {
    detail: true,
    covers: ["/contents"],
    coversWhen: (query) => !query.has("protected"),
    whyUnread: "files are not settings.",
  },
);

export const branchIntake = intake(branch, (ctx, reply) => {
  const copied = Object.assign(branchNamed(ctx, reply.name), reply);
  // The server has redirected from a former name.
  if (ctx.param("branch") !== reply.name) copied.formerNames.push(ctx.param("branch"));
});

const entry = z
  .object({ path: z.string(), type: z.string(), sha: z.string() })
  .transform(({ path, type, sha }): Entry => {
    // The sandbox knows a folder only by what is in it.
    if (type === "dir") return { path: `${path}/.not-copied`, type: "file", sha };
    return { path, type: type === "symlink" || type === "submodule" ? type : "file", sha };
  });

/** Files are compared by their SHA, so their content is never stored. The reply for a file is not a list. */
export const contentsIntake = intake(
  z.union([z.array(entry), entry.transform((file) => [file])]),
  (ctx, written) => {
    const onBranch = branchNamed(ctx, ctx.query.get("ref") ?? ctx.repo.default_branch);
    addCommit(ctx, onBranch, { message: "Copy", ...signedBy(ctx, ADMIN), written, deleted: [] });
  },
  { detail: true },
);

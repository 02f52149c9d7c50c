import { posix } from "node:path";
import { z } from "zod";
import { unless } from "../../api/errors";
import { path, segments } from "../../api/path";
import { ADMIN, getRepository } from "../../sandbox/kit";
import { addCommit, git, signedBy, type Branch, type Entry } from "../../sandbox/routes/contents/git";
import { openActions } from "../../sandbox/routes/workflows/store";
import type { Owner, Part, Source } from "./source";

const WORKFLOW_FILE = /^\.(github|service)\/workflows\/[^/]+\.ya?ml$/;

const texts = (values: unknown[]): string[] => [...new Set(values.filter((value) => typeof value === "string"))];

const time = z.string().transform((text) => Date.parse(text));
const workflowReply = z.object({
  id: z.coerce.string(),
  name: z.string(),
  path: z.string(),
  state: z.enum(["active", "deleted", "disabled_fork", "disabled_inactivity", "disabled_manually"]),
  created_at: time,
  updated_at: time,
});

export const workflowPart: Part = {
  label: "workflows",
  paths: ["/actions/workflows"],
  kinds: ["RepoWorkflow"],
  async copy(source, owner) {
    const listed = await source.list(`${owner.path}/actions/workflows`, workflowReply, { key: "workflows" });
    const actions = openActions(source.world, owner.id);
    const files = texts(owner.declared.map(({ inputs }) => inputs.path)).filter((file) => WORKFLOW_FILE.test(file));
    // A server makes a workflow of a new file, which the sandbox does not do by itself.
    for (const path of files.filter((file) => !listed.some((workflow) => workflow.path === file))) {
      const [id, now] = [String(source.world.nextId()), source.world.now()];
      listed.push({ id, name: path, path, state: "active", created_at: now, updated_at: now });
    }
    actions.workflows = listed.map(({ created_at, updated_at, ...workflow }) => {
      return { ...workflow, jobs: [], runCount: 0, createdAt: created_at, updatedAt: updated_at };
    });
  },
};

const branchReply = z.object({ name: z.string(), protected: z.boolean().default(false) });
const entryReply = z.object({ path: z.string(), type: z.string(), sha: z.string() });

async function copyBranches(source: Source, { id, path: at, declared }: Owner): Promise<Branch[]> {
  const data = source.world.state(git);
  const named = declared.flatMap(({ inputs, memo }) => [inputs.branch, memo?.branch, inputs.from, inputs.to]);
  const branches: Branch[] = [];
  for (const asked of texts([getRepository(source.world, id).default_branch, ...named])) {
    const reply = await unless([404], source.get(at + path`/branches/${asked}`, branchReply));
    if (!reply) continue;
    const known = branches.find(({ name }) => name === reply.name);
    const branch = known ?? { ...reply, head: data.root, formerNames: [] };
    if (!known) branches.push(branch);
    if (asked !== branch.name) branch.formerNames.push(asked);
  }
  return (data.branches[id] = branches);
}

/** Files compare by their SHA, so the listings of their folders will do, and no content is read. */
async function copyFolders(source: Source, owner: Owner, branch: Branch): Promise<void> {
  const files = texts(owner.declared.map(({ inputs }) => inputs.path));
  const listings = texts(files.map((file) => posix.dirname(file))).map(async (folder) => {
    const at = `${owner.path}/contents${folder === "." ? "" : path`/${segments(folder)}`}`;
    // The reply is an object where the folder is in fact a file.
    const listing = z.union([z.array(entryReply), entryReply.transform((entry) => [entry])]);
    return (await unless([404], source.get(at, listing, { query: { ref: branch.name } }))) ?? [];
  });
  const written = (await Promise.all(listings)).flat().map(({ path, type, sha }): Entry => {
    // The sandbox knows a folder only by what is in it.
    if (type === "dir") return { path: `${path}/.not-copied`, type: "file", sha };
    return { path, type: type === "symlink" || type === "submodule" ? type : "file", sha };
  });
  addCommit(source.world, branch, { message: "Copy", ...signedBy(source.world, ADMIN), written, deleted: [] });
}

/** Only what a program names: the rest of a repository is no setting. */
export const filePart: Part = {
  label: "branches and files",
  paths: ["/contents"],
  kinds: ["RepoFile", "BranchRename"],
  async copy(source, owner) {
    // A 404 for a branch or a folder means that it is absent only if this can be read.
    await source.list(`${owner.path}/branches`, z.unknown(), { limit: 1 });
    await Promise.all((await copyBranches(source, owner)).map((branch) => copyFolders(source, owner, branch)));
  },
};

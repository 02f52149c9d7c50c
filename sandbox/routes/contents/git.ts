import { createHash } from "node:crypto";
import { ADMIN, type Repository, type World, getRepository, slice } from "../../kit";
import { SAMPLE_FILES, SAMPLE_SUBMODULE, SAMPLE_SYMLINK } from "./samples";

export interface Entry {
  path: string;
  type: "file" | "symlink" | "submodule";
  /** Of the blob or, for a submodule, of its commit. */
  sha: string;
  submoduleUrl?: string;
}

export interface Signature {
  name: string;
  email: string;
  date: string;
}

/** Holds what it changed, not a whole tree, so that a long history stays small. */
export interface Commit {
  sha: string;
  parent?: string;
  message: string;
  author: Signature;
  committer: Signature;
  written: Entry[];
  deleted: string[];
}

export interface Branch {
  name: string;
  /** Empty until its first commit. */
  head: string;
  protected: boolean;
  formerNames: string[];
  renamingTo?: string;
}

interface Git {
  /** Base64 by SHA. */
  blobs: Record<string, string>;
  commits: Record<string, Commit>;
  /** The commit that all repositories start from. */
  root: string;
  /** By repository id. One that nobody has written to has no entry, and just its default branch. */
  branches: Record<number, Branch[]>;
}

export const git = slice<Git>(
  "git",
  (world) => {
    const root = newCommit({ message: "Start", ...signedBy(world, ADMIN), written: [], deleted: [] });
    return { blobs: {}, commits: { [root.sha]: root }, root: root.sha, branches: {} };
  },
  (data, world) => {
    const file = (path: string, text: string, type: Entry["type"] = "file"): Entry => {
      return { path, type, sha: storeBlob(world, Buffer.from(text)) };
    };
    const common = { ...signedBy(world, ADMIN), deleted: [] };
    const readme = file("README.md", "# Acme\n\nA sample repository.\n");
    const root = newCommit({ ...common, parent: data.root, message: "Add a README", written: [readme] });
    data.commits[root.sha] = root;
    data.root = root.sha;
    getRepository(world, "docs").default_branch = "master";
    for (const [name, files] of Object.entries(SAMPLE_FILES)) {
      const repo = getRepository(world, name);
      const written = Object.entries(files).map(([path, text]) => file(path, text));
      if (name === "web") written.push(file(SAMPLE_SYMLINK.path, SAMPLE_SYMLINK.target, "symlink"), SAMPLE_SUBMODULE);
      for (const branch of ownBranches(world, repo))
        addCommit(world, branch, { ...common, message: "Add files", written });
    }
  },
);

export function sha1(data: string | Buffer): string {
  return createHash("sha1").update(data).digest("hex");
}

export function signedBy(world: World, login: string): Pick<Commit, "author" | "committer"> {
  const signature = { name: login, email: `${login}@example.com`, date: world.timestamp() };
  return { author: signature, committer: signature };
}

function newCommit(fields: Omit<Commit, "sha">): Commit {
  return { ...fields, sha: sha1(JSON.stringify(fields)) };
}

export function addCommit(world: World, branch: Branch, fields: Omit<Commit, "sha" | "parent">): Commit {
  const commit = newCommit({ ...fields, parent: branch.head || undefined });
  world.state(git).commits[commit.sha] = commit;
  branch.head = commit.sha;
  return commit;
}

export function storeBlob(world: World, bytes: Buffer): string {
  const sha = sha1(Buffer.concat([Buffer.from(`blob ${bytes.length}\0`), bytes]));
  world.state(git).blobs[sha] = bytes.toString("base64");
  return sha;
}

export function bytesOf(world: World, { sha }: Entry): Buffer {
  return Buffer.from(world.state(git).blobs[sha] ?? "", "base64");
}

export function sizeOf(world: World, { sha }: Pick<Entry, "sha">): number {
  return Buffer.byteLength(world.state(git).blobs[sha] ?? "", "base64");
}

export function branchesOf(world: World, repo: Repository): Branch[] {
  const { branches, root } = world.state(git);
  return branches[repo.id] ?? [{ name: repo.default_branch, head: root, protected: false, formerNames: [] }];
}

/** The branches, to be changed in place. */
export function ownBranches(world: World, repo: Repository): Branch[] {
  return (world.state(git).branches[repo.id] ??= branchesOf(world, repo));
}

/** It has no commit, and so no branch. */
export function isEmpty(world: World, repo: Repository): boolean {
  return branchesOf(world, repo).length === 0;
}

/** Without a name it is the default branch, which the repository may still know by a former name. */
export function findBranch(branches: Branch[], repo: Repository, name?: string): Branch | undefined {
  const named = branches.find((branch) => branch.name === (name ?? repo.default_branch));
  return named ?? (name === undefined ? formerlyNamed(branches, repo.default_branch) : undefined);
}

export function formerlyNamed(branches: Branch[], name: string): Branch | undefined {
  return branches.find((branch) => branch.formerNames.includes(name));
}

/** Newest first. */
export function history(world: World, head: string): Commit[] {
  const { commits } = world.state(git);
  const line: Commit[] = [];
  for (let commit = commits[head]; commit; commit = commits[commit.parent ?? ""]) line.push(commit);
  return line;
}

/** The SHA of the commit that a branch name or a SHA stands for. */
export function resolveRef(world: World, repo: Repository, ref?: string): string | undefined {
  const branches = branchesOf(world, repo);
  const branch = findBranch(branches, repo, ref?.replace(/^(refs\/)?heads\//, ""));
  if (branch || ref === undefined || !/^[0-9a-f]{7,40}$/.test(ref)) return branch?.head;
  return branches.flatMap(({ head }) => history(world, head)).find(({ sha }) => sha.startsWith(ref))?.sha;
}

export type Tree = Map<string, Entry>;

export function treeAt(world: World, head: string): Tree {
  const tree: Tree = new Map();
  for (const { written, deleted } of history(world, head).reverse()) {
    for (const entry of written) tree.set(entry.path, entry);
    for (const path of deleted) tree.delete(path);
  }
  return tree;
}

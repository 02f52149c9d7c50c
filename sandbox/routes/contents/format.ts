import { type Context, type Json, type Repository, fullName, nodeId } from "../../kit";
import { type Commit, type Entry, sha1, sizeOf } from "./git";

/** What a directory holds. */
export type Child = Omit<Entry, "type"> & { type: Entry["type"] | "dir" };

export const encodePath = (path: string): string => path.split("/").map(encodeURIComponent).join("/");

export const apiUrl = (ctx: Context, path: string, repo = ctx.repo): string =>
  ctx.url(`/repos/${fullName(ctx, repo)}/${path}`);

export const pageUrl = (ctx: Context, path: string, repo = ctx.repo): string =>
  ctx.webUrl(`/${fullName(ctx, repo)}/${path}`);

export function formatEntry(ctx: Context, repo: Repository, ref: string, entry: Child): Json {
  const { path, type, sha } = entry;
  const where = encodePath(`${ref}/${path}`);
  const url = apiUrl(ctx, `contents/${encodePath(path)}?ref=${encodeURIComponent(ref)}`, repo);
  const isBlob = type === "file" || type === "symlink";
  const git = type === "submodule" ? null : apiUrl(ctx, `git/${isBlob ? "blobs" : "trees"}/${sha}`, repo);
  const html = type === "submodule" ? null : pageUrl(ctx, `${isBlob ? "blob" : "tree"}/${where}`, repo);
  return {
    type,
    name: path.split("/").at(-1),
    path,
    sha,
    size: sizeOf(ctx, entry),
    url,
    git_url: git,
    html_url: html,
    download_url: isBlob ? pageUrl(ctx, `raw/${where}`, repo) : null,
    _links: { self: url, git, html },
  };
}

function pointer(ctx: Context, sha: string, folder: string): Json {
  return { sha, url: apiUrl(ctx, `${folder}/${sha}`), html_url: pageUrl(ctx, `commit/${sha}`) };
}

/** A commit as git has it. */
export function formatGitCommit(ctx: Context, { sha, parent, message, author, committer }: Commit): Json {
  const tree = sha1(`tree of ${sha}`);
  return {
    ...pointer(ctx, sha, "git/commits"),
    node_id: nodeId("Commit", sha),
    message,
    author,
    committer,
    tree: { sha: tree, url: apiUrl(ctx, `git/trees/${tree}`) },
    parents: parent ? [pointer(ctx, parent, "git/commits")] : [],
    verification: { verified: false, reason: "unsigned", signature: null, payload: null, verified_at: null },
  };
}

export function formatCommit(ctx: Context, commit: Commit): Json {
  const { url, node_id, message, author, committer, tree, verification } = formatGitCommit(ctx, commit);
  return {
    ...pointer(ctx, commit.sha, "commits"),
    node_id,
    commit: { url, message, author, committer, tree, verification, comment_count: 0 },
    comments_url: apiUrl(ctx, `commits/${commit.sha}/comments`),
    author: null,
    committer: null,
    parents: commit.parent ? [pointer(ctx, commit.parent, "commits")] : [],
  };
}

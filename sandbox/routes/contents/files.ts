import { posix } from "node:path";
import { z } from "zod";
import {
  ANYONE,
  type Context,
  type Json,
  type Route,
  found,
  hasPermission,
  invalid,
  notFound,
  raw,
  refuse,
  reply,
  route,
  slice,
} from "../../kit";
import { recordPush } from "../activity/events";
import { requireCommitAllowed } from "../protection/enforcement";
import { enforceRulesetsOnCommit } from "../rulesets/enforcement";
import { type Child, formatEntry, formatGitCommit } from "./format";
import * as git from "./git";
import { contentsIntake } from "./intakes";

const MB = 1024 * 1024;
const MAX_LISTED = 1000;

function childrenOf(tree: git.Tree, folder: string): Child[] {
  const prefix = folder && `${folder}/`;
  const children = new Map<string, Child>();
  for (const entry of tree.values()) {
    if (!entry.path.startsWith(prefix)) continue;
    const path = prefix + entry.path.slice(prefix.length).replace(/\/.*/s, "");
    const folded = (): Child => ({ path, type: "dir", sha: git.sha1(`${children.get(path)?.sha}${entry.sha}`) });
    children.set(path, path === entry.path ? entry : folded());
  }
  return [...children.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

function readFolder(ctx: Context, ref: string, path: string, children: Child[]): unknown {
  const hidesSubmodules = ctx.apiVersion === "2022-11-28";
  const entries = children.slice(0, MAX_LISTED).map((child) => ({
    ...formatEntry(ctx, ctx.repo, ref, child),
    ...(hidesSubmodules && child.type === "submodule" && { type: "file" }),
  }));
  const sha = git.sha1(children.map((child) => child.sha).join());
  return ctx.wants("object") ? { ...formatEntry(ctx, ctx.repo, ref, { path, type: "dir", sha }), entries } : entries;
}

function readEntry(ctx: Context, ref: string, entry: git.Entry): unknown {
  const summary = formatEntry(ctx, ctx.repo, ref, entry);
  if (entry.type === "submodule") return { ...summary, submodule_git_url: entry.submoduleUrl };
  const bytes = git.bytesOf(ctx, entry);
  const mediaType = (format: string): string => `application/vnd.${ctx.settings.dialect}.${format}; charset=utf-8`;
  if (ctx.wants("raw")) return raw(bytes, mediaType("raw"));
  if (entry.type === "symlink") return { ...summary, target: bytes.toString() };
  if (bytes.length > MB) {
    if (ctx.wants("object")) return { ...summary, encoding: "none", content: "" };
    throw refuse(403, "A file over 1 MB is served only in the raw and object media types.");
  }
  const escaped = (): string => bytes.toString().replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  if (ctx.wants("html")) return raw(`<div id="file"><pre>${escaped()}</pre></div>`, mediaType("html"));
  return { ...summary, encoding: "base64", content: bytes.toString("base64").replace(/.{1,60}/g, "$&\n") };
}

/** A symlink to a file of the repository stands for that file. */
function throughLink(ctx: Context, tree: git.Tree, entry: git.Entry): git.Entry {
  if (entry.type !== "symlink") return entry;
  const target = tree.get(posix.join(posix.dirname(entry.path), git.bytesOf(ctx, entry).toString()));
  return target?.type === "file" ? target : entry;
}

function read(ctx: Context, path: string): unknown {
  if (git.isEmpty(ctx, ctx.repo)) throw refuse(404, "This repository is empty.");
  const asked = ctx.query.get("ref") ?? undefined;
  const head = git.resolveRef(ctx, ctx.repo, asked);
  if (!head) throw refuse(404, `No commit found for the ref ${asked}`);
  const ref = asked ?? ctx.repo.default_branch;
  const tree = git.treeAt(ctx, head);
  const entry = tree.get(path);
  if (entry) return readEntry(ctx, ref, throughLink(ctx, tree, entry));
  const children = childrenOf(tree, path);
  if (children.length === 0) throw tree.size === 0 ? refuse(404, "This repository is empty.") : notFound();
  return readFolder(ctx, ref, path, children);
}

const person = z.object({ name: z.string().min(1), email: z.string().min(1), date: z.string().optional() });
const change = z.object({
  message: z.string().min(1),
  sha: z.string().optional(),
  branch: z.string().optional(),
  author: person.optional(),
  committer: person.optional(),
});
type Change = z.output<typeof change>;

/** When each repository was last written to. */
const lastWrites = slice<Record<number, number>>("last file writes", () => ({}));

function writableBranch(ctx: Context, path: string, body: Change): git.Branch {
  const { caller, repo } = ctx;
  const name = body.branch;
  const mayEditWorkflows = hasPermission(caller, "workflows", "write") && (caller.scopes?.includes("workflow") ?? true);
  if (path.startsWith(`.${ctx.settings.dialect}/workflows/`) && !mayEditWorkflows) throw notFound();
  if (git.isEmpty(ctx, repo)) return { name: name ?? repo.default_branch, head: "", protected: false, formerNames: [] };
  const branch = git.findBranch(git.ownBranches(ctx, repo), repo, name);
  if (!branch) throw refuse(404, `Branch ${name} not found`);
  if (caller.outside) return branch;
  if (branch.renamingTo) throw refuse(409, `The branch ${branch.name} is being renamed.`);
  requireCommitAllowed(ctx, branch, body);
  // Each request takes the latency, so a write that ends this soon after another ran beside it.
  if (ctx.now() - (ctx.state(lastWrites)[repo.id] ?? -Infinity) < ctx.settings.latencyMs / 2) {
    throw refuse(409, `${branch.name} is at ${branch.head} but expected its parent`);
  }
  return branch;
}

function requireCurrent(entry: git.Entry, sha: string | undefined): void {
  if (sha === undefined) throw invalid("sha", '"sha" wasn\'t supplied.', "missing_field");
  if (sha !== entry.sha) throw refuse(409, `${entry.path} does not match ${sha}`);
}

function requireRoom(tree: git.Tree, path: string): void {
  if (path.split("/").some((part) => ["", ".", "..", ".git"].includes(part))) {
    throw invalid("path", "The path contains a malformed path component.");
  }
  const clash = [...tree.keys()].find((other) => other.startsWith(`${path}/`) || path.startsWith(`${other}/`));
  if (clash) throw invalid("path", `The path conflicts with ${clash}.`);
}

function commit(ctx: Context, branch: git.Branch, body: Change, files: Pick<git.Commit, "written" | "deleted">): Json {
  const caller = git.signedBy(ctx, ctx.caller.login).committer;
  const committer = { ...caller, ...body.committer };
  const author = { ...committer, ...body.author };
  const [written] = files.written;
  enforceRulesetsOnCommit(ctx, branch.name, {
    path: ctx.param("path"),
    size: written && git.bytesOf(ctx, written).length,
    message: body.message,
    authorEmail: author.email,
    committerEmail: committer.email,
    // The server signs only an App's commits, and only those that name nobody else.
    isSigned: ctx.caller.sort === "installation" && !body.author && !body.committer,
  });
  const made = git.addCommit(ctx, branch, { message: body.message, author, committer, ...files });
  // The first commit makes the branch that it names, and that becomes the default.
  if (git.isEmpty(ctx, ctx.repo)) {
    git.ownBranches(ctx, ctx.repo).push(branch);
    ctx.repo.default_branch = branch.name;
  }
  ctx.state(lastWrites)[ctx.repo.id] = ctx.now();
  recordPush(ctx, branch.name, made);
  return formatGitCommit(ctx, made);
}

const CONTENTS = "/repos/{owner}/{repo}/contents";
const permission = "contents";

export const fileRoutes: Route[] = [
  route(`GET ${CONTENTS}`, { permission, takes: ANYONE }, (ctx) => read(ctx, ""), contentsIntake),

  route(
    `GET ${CONTENTS}/{path*}`,
    { permission, takes: ANYONE },
    (ctx) => read(ctx, ctx.param("path")),
    contentsIntake,
  ),

  // Content that is there already still makes a commit, an empty one.
  route(`PUT ${CONTENTS}/{path*}`, { permission }, (ctx) => {
    const path = ctx.param("path");
    const body = ctx.body(change.extend({ content: z.string() }));
    const bytes = Buffer.from(body.content, "base64");
    if (bytes.toString("base64") !== body.content.replaceAll("\n", "")) throw invalid("content", "Not valid Base64.");
    if (bytes.length > 100 * MB) throw invalid("content", "The file is larger than 100 MB.");
    const branch = writableBranch(ctx, path, body);
    const tree = git.treeAt(ctx, branch.head);
    const old = tree.get(path);
    if (old) requireCurrent(old, body.sha);
    else requireRoom(tree, path);
    const entry: git.Entry = { path, type: "file", sha: git.storeBlob(ctx, bytes) };
    return reply(old ? 200 : 201, {
      content: formatEntry(ctx, ctx.repo, branch.name, entry),
      commit: commit(ctx, branch, body, { written: [entry], deleted: [] }),
    });
  }),

  route(`DELETE ${CONTENTS}/{path*}`, { permission }, (ctx) => {
    const path = ctx.param("path");
    const body = ctx.body(change);
    const branch = writableBranch(ctx, path, body);
    requireCurrent(found(git.treeAt(ctx, branch.head).get(path)), body.sha);
    return { content: null, commit: commit(ctx, branch, body, { written: [], deleted: [path] }) };
  }),
];

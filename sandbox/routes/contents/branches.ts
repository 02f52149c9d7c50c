import { z } from "zod";
import {
  ANYONE,
  APPS,
  type Context,
  type Json,
  type Route,
  found,
  hasPermission,
  invalid,
  nodeId,
  redirect,
  refuse,
  reply,
  repositoryById,
  route,
  task,
} from "../../kit";
import { checksOn, isProtected, mayCreate, mayDelete } from "../protection/enforcement";
import { moveRule } from "../protection/store";
import { enforceRulesetsOnDelete, enforceRulesetsOnNewBranch } from "../rulesets/enforcement";
import { apiUrl, encodePath, formatCommit, pageUrl } from "./format";
import {
  type Branch,
  branchesOf,
  findBranch,
  formerlyNamed,
  git,
  history,
  isEmpty,
  ownBranches,
  resolveRef,
} from "./git";
import { branchIntake, branchesIntake } from "./intakes";

const RENAME_MS = 500;
/** How much longer the repository still shows the old name as its default. */
const DEFAULT_LAG_MS = 500;

interface Rename {
  repositoryId: number;
  from: string;
  to: string;
}

const moveDefault = task<Rename>("move the default branch", (world, { repositoryId, from, to }) => {
  const repo = repositoryById(world, repositoryId);
  if (repo?.default_branch === from) repo.default_branch = to;
});

const finishRename = task<Rename>("rename a branch", (world, rename) => {
  const branches = world.state(git).branches[rename.repositoryId] ?? [];
  const branch = branches.find(({ renamingTo }) => renamingTo === rename.to);
  if (!branch) return;
  claimName(branches, rename.to);
  moveRule(world, rename.repositoryId, branch.name, rename.to);
  branch.formerNames.push(branch.name);
  branch.name = rename.to;
  delete branch.renamingTo;
  world.later(DEFAULT_LAG_MS, moveDefault, rename);
});

/** A former name stops redirecting once it is used again. */
function claimName(branches: Branch[], name: string): void {
  for (const branch of branches) branch.formerNames = branch.formerNames.filter((former) => former !== name);
}

function requireFreeName(ctx: Context, field: string, name: string): void {
  if (/^$|[\s~^:?*[\\]|\.\.|@\{|\/\/|^[/-]|[/.]$|\.lock$|^HEAD$|^refs\//.test(name)) {
    throw invalid(field, `${name} is not a valid branch name.`);
  }
  const taken = branchesOf(ctx, ctx.repo).flatMap((branch) => [branch.name, branch.renamingTo ?? []].flat());
  if (taken.includes(name)) throw invalid(field, "The branch already exists.", "already_exists");
  const clash = taken.find((other) => other.startsWith(`${name}/`) || name.startsWith(`${other}/`));
  if (clash) throw invalid(field, `The name conflicts with the branch ${clash}.`);
}

function requireCommits(ctx: Context): void {
  if (isEmpty(ctx, ctx.repo)) throw refuse(409, "Git Repository is empty.");
}

function branchOf(ctx: Context, branches = ownBranches(ctx, ctx.repo)): Branch {
  const branch = findBranch(branches, ctx.repo, ctx.param("branch"));
  if (!branch) throw refuse(404, "Branch not found");
  return branch;
}

function formatListed(ctx: Context, branch: Branch): Json {
  const enabled = isProtected(ctx, branch);
  return {
    name: branch.name,
    commit: { sha: branch.head, url: apiUrl(ctx, `commits/${branch.head}`) },
    protected: enabled,
    protection: { enabled, required_status_checks: checksOn(ctx, branch) },
    protection_url: apiUrl(ctx, `branches/${encodePath(branch.name)}/protection`),
  };
}

function formatBranch(ctx: Context, branch: Branch): Json {
  const name = encodePath(branch.name);
  return {
    ...formatListed(ctx, branch),
    commit: formatCommit(ctx, found(ctx.state(git).commits[branch.head])),
    _links: { self: apiUrl(ctx, `branches/${name}`), html: pageUrl(ctx, `tree/${name}`) },
  };
}

function formatRef(ctx: Context, ref: string, sha: string): Json {
  const object = { type: "commit", sha, url: apiUrl(ctx, `git/commits/${sha}`) };
  return { ref, node_id: nodeId("Ref", ref), url: apiUrl(ctx, `git/${encodePath(ref)}`), object };
}

const R = "/repos/{owner}/{repo}";
const reading = { permission: "contents", takes: ANYONE };
const writing = { permission: "contents" };

export const branchRoutes: Route[] = [
  route(
    `GET ${R}/branches`,
    reading,
    (ctx) => {
      const filter = ctx.filters(z.object({ protected: z.stringbool().optional() }));
      const branches = branchesOf(ctx, ctx.repo)
        .filter((branch) => filter.protected === undefined || isProtected(ctx, branch) === filter.protected)
        .sort((a, b) => (a.name < b.name ? -1 : 1));
      return ctx.page(branches).map((branch) => formatListed(ctx, branch));
    },
    branchesIntake,
  ),

  route(
    `GET ${R}/branches/{branch}`,
    reading,
    (ctx) => {
      const branches = branchesOf(ctx, ctx.repo);
      const renamed = formerlyNamed(branches, ctx.param("branch"));
      if (renamed) return redirect(apiUrl(ctx, `branches/${encodeURIComponent(renamed.name)}`), 301);
      return formatBranch(ctx, branchOf(ctx, branches));
    },
    branchIntake,
  ),

  route(`POST ${R}/branches/{branch}/rename`, writing, (ctx) => {
    const branch = branchOf(ctx);
    const { new_name } = ctx.body(z.object({ new_name: z.string() }));
    const isGuarded = isProtected(ctx, branch) || branch.name === ctx.repo.default_branch;
    if (isGuarded && !hasPermission(ctx.caller, "administration", "write")) {
      const hint = { [`x-accepted-${ctx.settings.dialect}-permissions`]: "administration=write" };
      const holder = APPS.includes(ctx.caller.sort) ? "integration" : "personal access token";
      throw refuse(403, `Resource not accessible by ${holder}`, hint);
    }
    if (branch.renamingTo) throw invalid("branch", "The branch is being renamed.");
    requireFreeName(ctx, "new_name", new_name);
    branch.renamingTo = new_name;
    ctx.later(RENAME_MS, finishRename, { repositoryId: ctx.repo.id, from: branch.name, to: new_name });
    return reply(201, formatBranch(ctx, { ...branch, name: new_name }));
  }),

  route(`GET ${R}/commits`, reading, (ctx) => {
    requireCommits(ctx);
    const head = found(resolveRef(ctx, ctx.repo, ctx.query.get("sha") ?? undefined));
    return ctx.page(history(ctx, head)).map((commit) => formatCommit(ctx, commit));
  }),

  route(`POST ${R}/git/refs`, writing, (ctx) => {
    requireCommits(ctx);
    const { ref, sha } = ctx.body(z.object({ ref: z.string().startsWith("refs/heads/"), sha: z.string() }));
    const name = ref.slice("refs/heads/".length);
    if (resolveRef(ctx, ctx.repo, sha) !== sha) throw invalid("sha", "Object does not exist");
    requireFreeName(ctx, "ref", name);
    if (!mayCreate(ctx, name)) throw refuse(422, "You're not authorized to create this branch.");
    enforceRulesetsOnNewBranch(ctx, name);
    const branches = ownBranches(ctx, ctx.repo);
    claimName(branches, name);
    branches.push({ name, head: sha, protected: false, formerNames: [] });
    return reply(201, formatRef(ctx, ref, sha));
  }),

  route(`GET ${R}/git/ref/{ref*}`, reading, (ctx) => {
    requireCommits(ctx);
    const { name, head } = found(
      branchesOf(ctx, ctx.repo).find((branch) => `heads/${branch.name}` === ctx.param("ref")),
    );
    return formatRef(ctx, `refs/heads/${name}`, head);
  }),

  route(`DELETE ${R}/git/refs/{ref*}`, writing, (ctx) => {
    requireCommits(ctx);
    const branches = ownBranches(ctx, ctx.repo);
    const branch = branches.find(({ name }) => `heads/${name}` === ctx.param("ref"));
    if (!branch) throw refuse(422, "Reference does not exist");
    if (!mayDelete(ctx, branch) || branch === findBranch(branches, ctx.repo))
      throw refuse(422, "Cannot delete this branch");
    enforceRulesetsOnDelete(ctx, branch.name);
    branches.splice(branches.indexOf(branch), 1);
  }),
];

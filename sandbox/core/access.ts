import {
  findEnterprise,
  findOrg,
  findOwner,
  getOwner,
  repositoryAt,
  repositoryById,
  sameName,
} from "../model/accounts";
import { type Caller, hasPermission } from "../model/tokens";
import type { Context } from "./context";
import { type Headers, type Refusal, type Reply, found, notFound, redirect, refuse } from "./reply";
import { APPS, CLASSIC, type Route, TOKENS } from "./route";
import { checkSingleSignOn } from "./sso";

/** Finds the path's parents and checks the caller. Returns a redirect for a repository's former path. */
export function admit(ctx: Context): Reply | undefined {
  const { route } = ctx.visit.match;
  checkSort(ctx.caller, route);
  findParents(ctx);
  const { repo } = ctx.parents;
  if (repo && isFormerPath(ctx)) {
    const query = ctx.query.size > 0 ? `?${ctx.query.toString()}` : "";
    return redirect(ctx.canonicalUrl() + query, route.method === "GET" ? 301 : 307);
  }
  checkPermission(ctx, route);
  if (repo?.archived && route.method !== "GET" && !route.whenArchived) throw archivedRefusal();
  return undefined;
}

function isFormerPath(ctx: Context): boolean {
  const { owner, repo } = ctx.visit.match.params;
  if (owner === undefined || repo === undefined) return false;
  return !sameName(repo, ctx.repo.name) || findOwner(ctx, owner)?.id !== ctx.repo.orgId;
}

export function archivedRefusal(): Refusal {
  return refuse(403, "Repository was archived so is read-only.");
}

function checkSort(caller: Caller, { takes = TOKENS }: Route): void {
  if (caller.outside || takes.includes(caller.sort)) return;
  if (TOKENS.includes(caller.sort) && takes.some((sort) => TOKENS.includes(sort)))
    throw refuse(403, inaccessible(caller));
  throw refuse(401, takes.includes("app") ? "A JSON web token could not be decoded" : "Requires authentication");
}

function findParents(ctx: Context): void {
  const { org, owner, repo, repo_id, enterprise } = ctx.visit.match.params;
  const { parents } = ctx;
  if (enterprise !== undefined) parents.enterprise = found(findEnterprise(ctx, enterprise));
  if (org !== undefined) parents.org = found(findOrg(ctx, org));
  if (repo_id !== undefined) parents.repo = found(repositoryById(ctx, ctx.id("repo_id")));
  if (owner !== undefined && repo !== undefined) parents.repo = found(repositoryAt(ctx, owner, repo));
  if (parents.repo) parents.org = getOwner(ctx, parents.repo.orgId);
  checkSingleSignOn(ctx);
  if (parents.repo && !ctx.canSee(parents.repo)) throw notFound();
}

function checkPermission(ctx: Context, route: Route): void {
  const { caller } = ctx;
  const { org, repo } = ctx.parents;
  const [name, level = route.method === "GET" ? "read" : "write"] = route.permission?.split(":") ?? [];
  const scopes = route.scopes ?? (name ? scopesFor(name, level) : []);
  const hint: Headers = {};
  if (CLASSIC.includes(caller.sort)) hint["x-accepted-oauth-scopes"] = scopes.join(", ");
  else if (name) hint[`x-accepted-${ctx.settings.dialect}-permissions`] = `${name}=${level}`;
  Object.assign(ctx.replyHeaders, hint);

  const isOpen = route.takes?.includes("anonymous") && (!repo || repo.visibility === "public");
  if (isOpen) return;
  const reaches = repo ? ctx.isGranted(repo) : !org || (caller.orgId ?? org.id) === org.id;
  const hasScope = !caller.scopes || scopes.length === 0 || scopes.some((scope) => caller.scopes?.includes(scope));
  if (reaches && hasScope && (!name || hasPermission(caller, name, level))) return;
  // Without the `repo` scope a classic token cannot tell that a private repository exists.
  const hides = route.hides || (!hasScope && repo && repo.visibility !== "public");
  throw hides ? refuse(404, "Not Found", hint) : refuse(403, inaccessible(caller), hint);
}

export function scopesFor(permission: string, level: string): string[] {
  if (permission === "organization_hooks") return ["admin:org_hook"];
  if (permission.startsWith("enterprise_"))
    return level === "read" ? ["admin:enterprise", "read:enterprise"] : ["admin:enterprise"];
  return permission.startsWith("organization_") || permission === "members" ? ["admin:org"] : ["repo"];
}

export function inaccessible(caller: Caller): string {
  return `Resource not accessible by ${APPS.includes(caller.sort) ? "integration" : "personal access token"}`;
}

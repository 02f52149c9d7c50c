import { type Context, type Json, type Repository, invalid } from "../../kit";
import { BASE_ROLES, type BaseRole, baseRoleOf } from "../../model/access";

const OLD_NAMES = new Map([
  ["read", "pull"],
  ["write", "push"],
]);

/** Writes and a repository's list of teams say `pull` and `push`. */
export function oldNameOf(role: string): string {
  return OLD_NAMES.get(role) ?? role;
}

export function newNameOf(permission: string): string {
  return BASE_ROLES.find((role) => oldNameOf(role) === permission) ?? permission;
}

/** A write does not know `read` and `write`, nor a custom role in another case. */
export function roleFrom(ctx: Context, repo: Repository, permission: string): string {
  const role = newNameOf(permission);
  if (OLD_NAMES.has(permission) || !baseRoleOf(ctx, repo.orgId, role)) {
    throw invalid("permission", `Role \`${permission}\` is not available for this repository.`);
  }
  return role;
}

export function baseOn(ctx: Context, repo: Repository, role: string): BaseRole {
  return baseRoleOf(ctx, repo.orgId, role) ?? "read";
}

/** The flags show only the base of a custom role. */
export function formatRole(ctx: Context, repo: Repository, role: string): { permissions: Json; role_name: string } {
  const level = BASE_ROLES.indexOf(baseOn(ctx, repo, role));
  const flags = BASE_ROLES.map((each, index): [string, boolean] => [oldNameOf(each), index <= level]);
  return { permissions: Object.fromEntries(flags), role_name: role };
}

/** The four levels of the oldest fields. */
export function legacyLevelOf(ctx: Context, repo: Repository, role: string): "read" | "write" | "admin" {
  const base = baseOn(ctx, repo, role);
  return base === "triage" ? "read" : base === "maintain" ? "write" : base;
}

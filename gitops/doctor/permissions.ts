import type { Access } from "../../provider/access";

export type Purpose = "read" | "apply";
export type Level = "read" | "write";

/** What the server says that a credential has. Of a fine-grained or ready-made App token it says nothing. */
export interface Grant {
  scopes?: string[];
  permissions?: Record<string, string>;
}

/** It has no level below `write`, and reads do not take it. */
const ONLY_TO_WRITE = "workflows";

const INCLUDES: Record<string, string[]> = {
  "admin:org": ["write:org", "read:org", "manage_runners:org"],
  "write:org": ["read:org"],
  "admin:enterprise": ["read:enterprise", "manage_runners:enterprise"],
};

export function permissionsFor(access: Access, purpose: Purpose): [string, Level][] {
  const { permissions, readPermissions, readNeedsWrite } = access;
  if (readPermissions) {
    const reads = readPermissions.map((name): [string, Level] => [name, "read"]);
    return purpose === "read" ? reads : [...reads, ...permissionsFor({ permissions }, purpose)];
  }
  return permissions
    .filter((name) => purpose === "apply" || name !== ONLY_TO_WRITE)
    .map((name) => [name, name !== "metadata" && (purpose === "apply" || readNeedsWrite) ? "write" : "read"]);
}

export function scopesFor({ scope, secondScope }: Access, purpose: Purpose): string[] {
  if (scope === "workflow") return purpose === "apply" ? ["repo", scope] : ["repo"];
  return [scope, secondScope].filter((each) => each !== undefined);
}

/** Without those that another includes. */
export function leastScopes(scopes: string[]): string[] {
  return [...new Set(scopes)].filter((scope) => !scopes.some((other) => INCLUDES[other]?.includes(scope))).sort();
}

/** What the grant lacks of `access`. Without a grant to go by, all of it. */
export function missingFrom({ scopes, permissions = {} }: Grant, access: Access, purpose: Purpose): string[] {
  if (scopes) {
    const held = scopes.flatMap((scope) => [scope, ...(INCLUDES[scope] ?? [])]);
    return scopesFor(access, purpose)
      .filter((scope) => !held.includes(scope))
      .map((scope) => `the scope ${scope}`);
  }
  if (access.permissions.length === 0 && access.scope) return [`a classic token with the scope ${access.scope}`];
  return permissionsFor(access, purpose)
    .filter(([name, level]) => ![level, "write", "admin"].includes(permissions[name] ?? ""))
    .map(([name, level]) => `${name}: ${level}`);
}

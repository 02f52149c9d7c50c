import { archivedRefusal, inaccessible, scopesFor } from "../core/access";
import type { Context } from "../core/context";
import { refuse } from "../core/reply";
import type { Access } from "../core/route";
import { SIGN_ON_REQUIRED } from "../core/sso";
import type { Repository } from "../model/accounts";
import { NOT_COPIED, gapAt } from "../model/copy";
import { hasPermission } from "../model/tokens";
import { GraphqlRefusal } from "./errors";

export interface FieldAccess extends Pick<Access, "scopes" | "whenArchived"> {
  /** The fine-grained permission. It needs `read`, unless it is given as `name:write`. */
  permission: string;
}

export function requireSignOn(ctx: Context, orgId: number): void {
  if (!ctx.caller.unauthorizedOrgIds?.includes(orgId)) return;
  throw new GraphqlRefusal("FORBIDDEN", SIGN_ON_REQUIRED, { saml_failure: true });
}

/** Checks the caller as the core does before a route. `target` is a repository, or an organization's id. */
export function requireAccess(ctx: Context, target: Repository | number, access: FieldAccess): void {
  const { caller } = ctx;
  const [repo, orgId] = typeof target === "number" ? [undefined, target] : [target, target.orgId];
  const [name = "", level = "read"] = access.permission.split(":");
  const { scopes = scopesFor(name, level) } = access;
  requireSignOn(ctx, orgId);
  if (caller.scopes && scopes.length > 0 && !scopes.some((scope) => caller.scopes?.includes(scope))) {
    throw new GraphqlRefusal(
      "INSUFFICIENT_SCOPES",
      "Your token has not been granted the required scopes to execute this query. " +
        `The field requires one of the following scopes: ${listOf(scopes)}, ` +
        `but your token has only been granted the: ${listOf(caller.scopes)} scopes.`,
    );
  }
  const reaches = repo ? ctx.isGranted(repo) : (caller.orgId ?? orgId) === orgId;
  if (!reaches || !hasPermission(caller, name, level)) throw refuse(403, inaccessible(caller));
  if (repo?.archived && level === "write" && !access.whenArchived) throw archivedRefusal();
}

function listOf(scopes: string[]): string {
  return `[${scopes.map((scope) => `'${scope}'`).join(", ")}]`;
}

/**
 * For a field that shows what a route takes in: a copy that lacks this REST path refuses the field too. Name a
 * repository as `/repositories/ID`.
 */
export function requireCopied(ctx: Context, path: string): void {
  const gap = gapAt(ctx, path);
  if (gap) throw refuse(403, gap.answer?.message ?? `${NOT_COPIED}: ${gap.reason ?? "the server lacks it."}`);
}

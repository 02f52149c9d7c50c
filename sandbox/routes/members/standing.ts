import { z } from "zod";
import { ADMIN, type Access, type Context, type User, findUser, hasPermission, invalid, refuse } from "../../kit";
import { type Membership, type OrgRole, orgRoleOf, rosterOf } from "../../model/people";

export const READ: Access = { permission: "members", scopes: ["read:org", "write:org", "admin:org"] };
export const WRITE: Access = { permission: "members" };

/** An installation acts as an owner. So does the sandbox's administrator where it is no member, as in a copy. */
export function standingOf(ctx: Context): OrgRole | undefined {
  const { sort, login, orgId, outside } = ctx.caller;
  if (sort === "anonymous" || (orgId ?? ctx.org.id) !== ctx.org.id) return undefined;
  if (outside ?? sort === "installation") return "admin";
  const user = findUser(ctx, login);
  return (user && orgRoleOf(ctx, ctx.org.id, user.id)) ?? (login === ADMIN ? "admin" : undefined);
}

export function mayAdminister(ctx: Context): boolean {
  return standingOf(ctx) === "admin";
}

export function requireOwner(ctx: Context, action: string): void {
  if (!mayAdminister(ctx)) throw refuse(403, `You must be an admin to ${action}.`);
}

/** Anyone else is answered as a stranger is, without a refusal. */
export function seesConcealed(ctx: Context): boolean {
  const hasScope = ctx.caller.scopes?.some((scope) => READ.scopes?.includes(scope)) ?? true;
  return standingOf(ctx) !== undefined && hasScope && hasPermission(ctx.caller, "members", "read");
}

export function requireOtherOwner(ctx: Context, user: User, message: string): void {
  if (orgRoleOf(ctx, ctx.org.id, user.id) !== "admin") return;
  const owners = Object.values(rosterOf(ctx, ctx.org.id).members).filter(({ role }) => role === "admin");
  if (owners.length === 1) throw refuse(403, message);
}

/** The query's `filter`, as a test of how someone signs in. */
export function twoFactorFilter(ctx: Context): (person: Pick<Membership, "twoFactor">) => boolean {
  const { filter } = ctx.filters(z.object({ filter: z.enum(["all", "2fa_disabled", "2fa_insecure"]).default("all") }));
  if (filter !== "all" && !mayAdminister(ctx)) throw invalid("filter", "Only owners can use this filter.");
  return ({ twoFactor = "secure" }) => filter === "all" || filter === `2fa_${twoFactor}`;
}

import { z } from "zod";
import { ADMIN, type Access, CLASSIC, type Context, type Json, type Route } from "../../kit";
import { found, fullName, getRepository, intake, invalid, route, slice, timestamp } from "../../kit";

const DAY = 86_400_000;

export interface Licensing {
  license?: { seats: number | "unlimited"; seatsUsed: number; expiresAt: number };
  /** The logins that use an advanced security license, by repository id. */
  committers: Record<number, string[]>;
  purchasedCommitters: number;
  /** Whether the two security products are bought separately. */
  standalone: boolean;
}

export const licensing = slice<Licensing>(
  "licensing",
  () => ({ committers: {}, purchasedCommitters: 0, standalone: false }),
  (data, world) => {
    data.license = { seats: 100, seatsUsed: 42, expiresAt: world.now() + 300 * DAY };
    data.purchasedCommitters = 25;
    data.committers[getRepository(world, "api").id] = [ADMIN, "payments-1"];
    data.committers[getRepository(world, "docs").id] = [ADMIN];
  },
);

const billing: Access = {
  permission: "enterprise_administration:write",
  scopes: ["admin:enterprise", "manage_billing:enterprise"],
};
const filters = z.object({ advanced_security_product: z.enum(["code_security", "secret_protection"]).optional() });

function formatLicense(ctx: Context): Json {
  const { seats, seatsUsed, expiresAt } = found(ctx.state(licensing).license);
  return {
    seats,
    seats_used: seatsUsed,
    seats_available: seats === "unlimited" ? seats : seats - seatsUsed,
    kind: "standard",
    days_until_expiration: Math.ceil((expiresAt - ctx.now()) / DAY),
    expire_at: timestamp(expiresAt).replaceAll("-", "/").replace("T", " ").replace("Z", " +0000"),
  };
}

function formatCommitters(ctx: Context): Json {
  const { committers, purchasedCommitters, standalone } = ctx.state(licensing);
  if (standalone !== (ctx.filters(filters).advanced_security_product !== undefined))
    throw invalid("advanced_security_product", "This is required for standalone products, and forbidden otherwise.");
  const repositories = ctx.repositories(Object.keys(committers).map(Number));
  const total = new Set(repositories.flatMap(({ id }) => committers[id])).size;
  return {
    total_advanced_security_committers: total,
    maximum_advanced_security_committers: total,
    purchased_advanced_security_committers: purchasedCommitters,
    ...ctx.counted("repositories", repositories, (repo) => ({
      name: fullName(ctx, repo),
      advanced_security_committers: committers[repo.id]?.length,
      advanced_security_committers_breakdown: committers[repo.id]?.map((login) => ({
        user_login: login,
        last_pushed_date: repo.updated_at.slice(0, 10),
        last_pushed_email: `${login}@example.com`,
      })),
    })),
  };
}

const licenseIntake = intake(
  z.object({ seats: z.number().or(z.literal("unlimited")), seats_used: z.number(), days_until_expiration: z.number() }),
  (ctx, { seats, seats_used, days_until_expiration }) => {
    ctx.state(licensing).license = { seats, seatsUsed: seats_used, expiresAt: ctx.now() + days_until_expiration * DAY };
  },
);

export const licenseRoutes: Route[] = [
  route("GET /enterprise/settings/license", { takes: CLASSIC, only: "server" }, formatLicense, licenseIntake),
  route("GET /enterprises/{enterprise}/settings/billing/advanced-security", billing, formatCommitters),
];

import { z } from "zod";
import { type Access, type Context, type Json, type Route, found, route, slice } from "../../kit";
import { direction, ordered } from "../filters";

const access: Access = { takes: ["app", "client"], only: "cloud" };
const filters = z.object({ sort: z.enum(["created", "updated"]).optional(), direction });

interface Plan {
  id: number;
  name: string;
  monthlyCents: number;
}

interface Purchase {
  accountId: number;
  login: string;
  planId: number;
  /** The plan that it changes to at the end of the billing cycle. */
  nextPlanId?: number;
  created_at: string;
  updated_at: string;
}

export interface Listing {
  plans: Plan[];
  purchases: Purchase[];
}

const on = (day: string): Pick<Purchase, "created_at" | "updated_at"> => ({
  created_at: `${day}T00:00:00Z`,
  updated_at: `${day}T00:00:00Z`,
});

export const listing = slice<Listing>(
  "marketplace",
  () => ({ plans: [], purchases: [] }),
  ({ plans, purchases }) => {
    plans.push({ id: 1, name: "Free", monthlyCents: 0 }, { id: 2, name: "Team", monthlyCents: 900 });
    purchases.push(
      { accountId: 501, login: "larkspur", planId: 2, nextPlanId: 1, ...on("2026-01-05") },
      { accountId: 502, login: "foxglove", planId: 2, ...on("2026-02-10") },
    );
  },
);

const STUBBED: Listing = {
  plans: [{ id: 9, name: "Stub", monthlyCents: 100 }],
  purchases: [{ accountId: 99, login: "stub", planId: 9, ...on("2026-01-01") }],
};

function formatPlan(ctx: Context, { plans }: Listing, planId: number): Json {
  const { id, name, monthlyCents } = found(plans.find((plan) => plan.id === planId));
  const url = ctx.url(`/marketplace_listing/plans/${id}`);
  return {
    url,
    accounts_url: `${url}/accounts`,
    id,
    number: id,
    name,
    description: `The ${name} plan`,
    monthly_price_in_cents: monthlyCents,
    yearly_price_in_cents: monthlyCents * 10,
    price_model: monthlyCents > 0 ? "FLAT_RATE" : "FREE",
    has_free_trial: false,
    unit_name: null,
    state: "published",
    bullets: [],
  };
}

function formatAccount(
  ctx: Context,
  from: Listing,
  { accountId, login, planId, nextPlanId, updated_at }: Purchase,
): Json {
  const today = new Date(ctx.now());
  const cycleEnd = new Date(Date.UTC(today.getUTCFullYear(), today.getUTCMonth() + 1))
    .toISOString()
    .replace(".000", "");
  return {
    url: ctx.url(`/orgs/${login}`),
    type: "Organization",
    id: accountId,
    login,
    organization_billing_email: `billing@${login}.example.com`,
    email: null,
    marketplace_pending_change: nextPlanId
      ? { id: accountId, effective_date: cycleEnd, unit_count: null, plan: formatPlan(ctx, from, nextPlanId) }
      : null,
    marketplace_purchase: {
      billing_cycle: "monthly",
      next_billing_date: cycleEnd,
      unit_count: null,
      on_free_trial: false,
      free_trial_ends_on: null,
      updated_at,
      plan: formatPlan(ctx, from, planId),
    },
  };
}

function listingRoutes(base: `/${string}`, listingOf: (ctx: Context) => Listing): Route[] {
  return [
    route(`GET ${base}/plans`, access, (ctx) =>
      ctx.page(listingOf(ctx).plans).map(({ id }) => formatPlan(ctx, listingOf(ctx), id)),
    ),

    route(`GET ${base}/plans/{plan_id}/accounts`, access, (ctx) => {
      const from = listingOf(ctx);
      const { id } = found(from.plans.find((plan) => plan.id === ctx.id("plan_id")));
      const wanted = ctx.filters(filters);
      const bought = from.purchases.filter(({ planId }) => planId === id);
      // A direction counts only beside a sort.
      const order = wanted.sort ? wanted.direction : "desc";
      const sorted = ordered(bought, order, (each) => Date.parse(each[`${wanted.sort ?? "created"}_at`]));
      return ctx.page(sorted).map((purchase) => formatAccount(ctx, from, purchase));
    }),

    route(`GET ${base}/accounts/{account_id}`, access, (ctx) => {
      const from = listingOf(ctx);
      return formatAccount(
        ctx,
        from,
        found(from.purchases.find(({ accountId }) => accountId === ctx.id("account_id"))),
      );
    }),
  ];
}

export const marketplaceRoutes: Route[] = [
  ...listingRoutes("/marketplace_listing", (ctx) => ctx.state(listing)),
  ...listingRoutes("/marketplace_listing/stubbed", () => STUBBED),
];

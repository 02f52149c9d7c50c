import { z } from "zod";
import { CharterError, hasStatus } from "../../../api/errors";
import { path } from "../../../api/path";
import type { Auth } from "../../../api/request";
import { settingName, type Settings } from "../../../api/settings";
import { lacksEdition } from "../../../provider/access";
import { defineDataSource, idArgument, record, type CallAccess } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { count, directionField, flag, text } from "../../records";

const access: CallAccess = { permissions: [], edition: "cloud" };

/** A listing belongs to an App or to an OAuth app, and no token can read it. */
function auth({ app, clientSecret, connection }: Settings): Auth {
  if (app) return "app";
  if (clientSecret !== undefined) return "client";
  const pair = (...keys: string[]): string => keys.map((key) => settingName(key, connection)).join(" and ");
  throw new CharterError(
    `The Marketplace API does not accept a token. For an App set ${pair("appId", "appPrivateKey")}, ` +
      `and for an OAuth app ${pair("clientId", "clientSecret")}.`,
  );
}

const asOwner = { scope: "global", access, auth } as const;
const CREDENTIALS = "Requires GitHub App credentials or, without them, `clientId` and `clientSecret`.";

const stubbed = field(z.boolean().optional(), "Read GitHub's stubbed test data, which needs no listing.");
const listing = (args: { stubbed?: boolean }): string => `/marketplace_listing${args.stubbed ? "/stubbed" : ""}`;

const plan = record(
  "MarketplacePlan",
  { id: count, name: text },
  {
    number: count,
    description: text,
    state: text,
    priceModel: text.describe("`FREE`, `FLAT_RATE` or `PER_UNIT`."),
    monthlyPriceInCents: count,
    yearlyPriceInCents: count,
    hasFreeTrial: flag,
    unitName: text,
    bullets: z.array(text),
    url: text,
    accountsUrl: text,
  },
);

const purchase = record(
  "MarketplacePurchase",
  {},
  {
    plan,
    billingCycle: text,
    nextBillingDate: text,
    unitCount: count,
    onFreeTrial: flag,
    freeTrialEndsOn: text,
    updatedAt: text,
  },
);

const customer = record(
  "MarketplaceAccount",
  { id: count, login: text },
  {
    type: text,
    url: text,
    email: text,
    organizationBillingEmail: text,
    marketplacePurchase: purchase,
    marketplacePendingChange: record(
      "MarketplaceChange",
      {},
      { id: count, plan, effectiveDate: text, unitCount: count },
    ),
  },
);

export const listMarketplacePlans = defineDataSource({
  ...asOwner,
  name: "listMarketplacePlans",
  description: `The plans of a GitHub Marketplace listing. ${CREDENTIALS}`,
  args: { stubbed },
  paged: true,
  result: z.array(plan),
  path: (args) => `${listing(args)}/plans`,
});

export const listMarketplaceAccounts = defineDataSource({
  ...asOwner,
  name: "listMarketplaceAccounts",
  description: `The accounts that have a plan of a GitHub Marketplace listing. ${CREDENTIALS}`,
  args: {
    planId: field(idArgument, "The plan's id."),
    sort: field(
      z.enum(["created", "updated"]).optional(),
      "By the date of the purchase, the default, or of its update.",
    ),
    direction: directionField,
    stubbed,
  },
  paged: true,
  result: z.array(customer),
  path: (args) => listing(args) + path`/plans/${args.planId}/accounts`,
  // The server ignores a direction that comes without a sort.
  query: ({ direction, sort = direction && "created" }) => ({ sort, direction }),
});

export const getMarketplaceAccount = defineDataSource({
  ...asOwner,
  name: "getMarketplaceAccount",
  description: `What an account has purchased from a GitHub Marketplace listing, and any pending change. ${CREDENTIALS}`,
  args: { accountId: field(idArgument, "The id of the user or organization."), stubbed },
  result: customer,
  run: (args, context) =>
    context.get(listing(args) + path`/accounts/${args.accountId}`, customer).catch((error: unknown) => {
      const hasNone = hasStatus(error, 404) && !lacksEdition(context.api, access.edition);
      throw hasNone ? error.withHint("The account has not bought a plan of this listing.") : error;
    }),
});

import { expect } from "vitest";
import { findToken } from "../../../sandbox/kit";
import { asApp, asClient, type Examples } from "../../support/calls";
import { asInstallation } from "../tokens/examples";

const installed = [
  { appSlug: "sandbox-app", account: { login: "acme" }, permissions: { organization_hooks: "write" } },
];

export const examples: Examples = {
  listInstallationRepositories: {
    env: (sandbox) => ({
      CHARTER_TOKEN: sandbox.addToken({ token: "ghs_1", sort: "installation", repositories: ["api"] }),
    }),
    check: (found) => expect(found).toMatchObject([{ fullName: "acme/api" }]),
  },
  listUserInstallations: {
    env: (sandbox) => ({ CHARTER_TOKEN: sandbox.addToken({ token: "ghu_1", sort: "user-app" }) }),
    check: (found) => expect(found).toMatchObject(installed),
  },
  listAppInstallations: { env: asApp, check: (found) => expect(found).toMatchObject(installed) },
  revokeInstallationToken: {
    env: asInstallation,
    check: (_, { world }) => expect(findToken(world, "ghs_sample")).toBeUndefined(),
  },
  listMarketplacePlans: [
    { env: asApp, check: (found) => expect(found).toMatchObject([{ name: "Free" }, { monthlyPriceInCents: 900 }]) },
    { env: asClient, args: { stubbed: true }, check: (found) => expect(found).toMatchObject([{ name: "Stub" }]) },
  ],
  listMarketplaceAccounts: [
    {
      env: asClient,
      args: { planId: 2, direction: "asc" },
      check: (found) => expect(found).toMatchObject([{ login: "larkspur" }, { login: "foxglove" }]),
    },
    { env: asClient, args: { planId: 9, stubbed: true }, check: (found) => expect(found).toMatchObject([{ id: 99 }]) },
  ],
  getMarketplaceAccount: [
    {
      env: asClient,
      args: { accountId: 501 },
      check: (found) =>
        expect(found).toMatchObject({
          marketplacePurchase: { plan: { name: "Team" } },
          marketplacePendingChange: { plan: { name: "Free" } },
        }),
    },
    { env: asClient, args: { accountId: 99, stubbed: true }, check: ({ login }) => expect(login).toBe("stub") },
  ],
};

import { expect } from "vitest";
import type { Sandbox } from "../../../sandbox";
import { findToken } from "../../../sandbox/kit";
import { OAUTH_TOKEN } from "../../../sandbox/routes/tokens/authorizations";
import { tokenRequests } from "../../../sandbox/routes/tokens/token-requests";
import { asClient, type Examples } from "../../support/calls";

export const asInstallation = (sandbox: Sandbox) => ({
  CHARTER_TOKEN: sandbox.addToken({ token: "ghs_sample", sort: "installation" }),
});

/** The token in question, beside another of the same user and one of someone else. */
const amongOthers = {
  env: asClient,
  args(sandbox: Sandbox) {
    sandbox.addToken({ token: "gho_second", sort: "oauth" });
    sandbox.addToken({ token: "gho_foreign", sort: "oauth", login: "intern-1" });
    return { accessToken: OAUTH_TOKEN };
  },
};
const working = ({ world }: Sandbox) =>
  [OAUTH_TOKEN, "gho_second", "gho_foreign"].filter((each) => findToken(world, each));
const requestIds = (sandbox: Sandbox) => sandbox.state(tokenRequests).map(({ id }) => id);
const reviews = (sandbox: Sandbox) => sandbox.state(tokenRequests).map(({ review }) => review);

export const examples: Examples = {
  checkOAuthToken: {
    ...amongOthers,
    check(found) {
      expect(found).toMatchObject({ scopes: ["read:org"], user: { login: "sandbox-admin" } });
      expect(JSON.stringify(found)).not.toContain(OAUTH_TOKEN);
    },
  },
  resetOAuthToken: {
    ...amongOthers,
    check({ token, tokenLastEight }, sandbox) {
      expect(findToken(sandbox.world, token)).toMatchObject({ scopes: ["read:org"] });
      expect(tokenLastEight).toBe(token.slice(-8));
      expect(working(sandbox)).toEqual(["gho_second", "gho_foreign"]);
    },
  },
  revokeOAuthToken: {
    ...amongOthers,
    check: (_, sandbox) => expect(working(sandbox)).toEqual(["gho_second", "gho_foreign"]),
  },
  revokeOAuthGrant: { ...amongOthers, check: (_, sandbox) => expect(working(sandbox)).toEqual(["gho_foreign"]) },
  listTokenRequests: {
    env: asInstallation,
    args: { owner: ["intern-1"] },
    check: (found) =>
      expect(found).toMatchObject([
        { tokenName: "everything", repositorySelection: "all", permissions: { organization: { members: "write" } } },
      ]),
  },
  listTokenRequestRepositories: {
    env: asInstallation,
    args: (sandbox) => ({ requestId: requestIds(sandbox)[0] }),
    check: (found) => expect(found).toMatchObject([{ fullName: "acme/docs" }]),
  },
  reviewTokenRequest: {
    env: asInstallation,
    args: (sandbox) => ({ requestId: requestIds(sandbox)[1], action: "deny", reason: "Too wide." }),
    check: (_, sandbox) => expect(reviews(sandbox)).toEqual([undefined, { action: "deny", reason: "Too wide." }]),
  },
  reviewTokenRequests: {
    env: asInstallation,
    args: (sandbox) => ({ requestIds: requestIds(sandbox), action: "approve" }),
    check: (_, sandbox) => expect(reviews(sandbox)).toEqual([{ action: "approve" }, { action: "approve" }]),
  },
};

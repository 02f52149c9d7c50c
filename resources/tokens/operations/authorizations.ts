import { ApiError, hasStatus } from "../../../api/errors";
import { aboutToken, authorizationFields, sendToken } from "../data/authorizations";
import { text } from "../../records";
import { defineOperation, record, type CallContext } from "../../../provider/call";

const renewed = record("RenewedAuthorization", { token: text.min(1) }, authorizationFields);

/** After a reset with no usable answer, the old token tells what happened. */
async function fateOf(token: string, context: CallContext): Promise<string> {
  try {
    await sendToken(context, ["POST", "token"], token);
    return "The old token still works, so it has not been reset. Run again.";
  } catch (error) {
    return hasStatus(error, 404)
      ? "The old token does not work now, and no new one arrived. Its owner must authorize the application again."
      : "It may have been reset. Check the old token with checkOAuthToken.";
  }
}

export const resetOAuthToken = defineOperation({
  ...aboutToken,
  name: "resetOAuthToken",
  description:
    "Replaces a user's token with a new one, at once.\n\nStore the `token` of the result: GitHub shows it only " +
    "this once. A reset is never sent twice. If its response is lost, the error says whether the old token still works.",
  method: "PATCH",
  destructive: true,
  result: renewed,
  secrets: ["token"],
  async run({ accessToken }, context) {
    try {
      const reply = await sendToken(context, ["PATCH", "token"], accessToken);
      const { token } = context.parse(reply, renewed.pick({ token: true }));
      // No oddity in the rest of the reply is worth the new token.
      return context.parse(reply, renewed.catch({ token }));
    } catch (error) {
      throw error instanceof ApiError && error.unclear ? error.withHint(await fateOf(accessToken, context)) : error;
    }
  },
});

const revocation = { ...aboutToken, method: "DELETE", destructive: true } as const;

export const revokeOAuthToken = defineOperation({
  ...revocation,
  name: "revokeOAuthToken",
  description: "Revokes one token of an application. Requires the settings `clientId` and `clientSecret`.",
  async run({ accessToken }, context) {
    await sendToken(context, ["DELETE", "token"], accessToken);
  },
});

export const revokeOAuthGrant = defineOperation({
  ...revocation,
  name: "revokeOAuthGrant",
  description:
    "Revokes an application's grant from a token's owner, and with it all the application's tokens for that user.",
  async run({ accessToken }, context) {
    await sendToken(context, ["DELETE", "grant"], accessToken);
  },
});

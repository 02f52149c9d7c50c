import { z } from "zod";
import { CharterError, hasStatus } from "../../../api/errors";
import { path } from "../../../api/path";
import type { Method, Reply } from "../../../api/request";
import { settingName } from "../../../api/settings";
import { defineDataSource, id, record, type CallAccess, type CallContext } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { account, text } from "../../records";

const access: CallAccess = { permissions: [] };

const accessToken = field(
  z
    .string()
    .trim()
    .regex(/^[\x21-\x7e]{1,8192}$/, "must be one token, without spaces or line breaks"),
  "A user's access token for the application.",
  { secret: true },
);

/** What the calls about a user's token have in common. The application signs in with its client id and secret. */
export const aboutToken = { scope: "global", auth: "client", access, args: { accessToken } } as const;

/** Without the token, which the caller has already. */
export const authorizationFields = {
  id,
  url: text,
  scopes: z.array(text),
  tokenLastEight: text,
  hashedToken: text,
  app: z.object({ clientId: text, name: text, url: text }).partial(),
  user: account,
  note: text,
  noteUrl: text,
  fingerprint: text,
  createdAt: text,
  updatedAt: text,
  expiresAt: text,
};

export async function sendToken(
  context: CallContext,
  [method, target]: [Method, "token" | "grant"],
  token: string,
): Promise<Reply> {
  const { clientId, connection } = context.api.settings;
  if (clientId === undefined) {
    const settings = ["clientId", "clientSecret"].map((key) => settingName(key, connection));
    throw new CharterError(`This takes the application's own credentials, not a token: set ${settings.join(" and ")}.`);
  }
  // A second reset would be refused, and a check changes nothing.
  const options = { repeatable: method !== "PATCH" };
  try {
    return await context.request(method, path`/applications/${clientId}/${target}`, { access_token: token }, options);
  } catch (error) {
    if (!hasStatus(error, 404, 422)) throw error;
    throw error.withHint(
      error.unclear
        ? "An earlier attempt got no response, and may have succeeded."
        : "The token may have expired or been revoked, or belong to another application.",
    );
  }
}

const authorization = record("OAuthAuthorization", {}, authorizationFields);

export const checkOAuthToken = defineDataSource({
  ...aboutToken,
  name: "checkOAuthToken",
  description:
    "The owner, scopes and expiry of a token. It fails for a token that is not valid.\n\nRequires the settings " +
    "`clientId` and `clientSecret`, and does not count as a failed login. The result leaves the token itself out.",
  method: "POST",
  result: authorization,
  run: async (args, context) =>
    context.parse(await sendToken(context, ["POST", "token"], args.accessToken), authorization),
});

import { createHash, randomBytes } from "node:crypto";
import { z } from "zod";
import { ADMIN, type Access, type Context, type Json, OAUTH, type Route, type Token } from "../../kit";
import { credentials, findToken, formatUser, found, invalid, notFound, revokeToken, route } from "../../kit";
import { slice, timestamp, userNamed } from "../../kit";

/** A user's token for the sandbox's OAuth client. */
export const OAUTH_TOKEN = "sandbox-oauth-token";

const APPLICATION = "/applications/{client_id}";
const asClient: Access = { takes: ["client"] };

/** What a token's authorization has besides the token, by the token's hash. */
const authorizations = slice<Record<string, { id: number; created_at: string; updated_at: string }>>(
  "authorizations",
  () => ({}),
  (_, world) => {
    world.state(credentials).tokens.push({ token: OAUTH_TOKEN, sort: "oauth", login: ADMIN, scopes: ["read:org"] });
  },
);

const hashOf = ({ token }: Token): string => createHash("sha256").update(token).digest("hex");

function isClients({ sort }: Token): boolean {
  return sort === "oauth" || sort === "user-app";
}

/** The token in the body, if the client was given it and it has not expired. */
function tokenInBody(ctx: Context): Token | undefined {
  if (ctx.param("client_id") !== OAUTH.clientId) throw notFound();
  const token = findToken(ctx, ctx.body(z.object({ access_token: z.string().min(1) })).access_token);
  return token && isClients(token) && ctx.now() < (token.expiresAt ?? Infinity) ? token : undefined;
}

function tokenToRevoke(ctx: Context): Token {
  const token = tokenInBody(ctx);
  if (!token) throw invalid("access_token", "This is not a token of the application.");
  return token;
}

function recordOf(ctx: Context, token: Token): { id: number; created_at: string; updated_at: string } {
  return (ctx.state(authorizations)[hashOf(token)] ??= { id: ctx.nextId(), ...ctx.stamps() });
}

function format(ctx: Context, token: Token): Json {
  const record = recordOf(ctx, token);
  return {
    ...record,
    url: ctx.url(`/authorizations/${record.id}`),
    scopes: token.scopes ?? [],
    token: token.token,
    token_last_eight: token.token.slice(-8),
    hashed_token: hashOf(token),
    app: { client_id: OAUTH.clientId, name: "Sandbox Client", url: ctx.webUrl("/") },
    note: null,
    note_url: null,
    fingerprint: null,
    expires_at: token.expiresAt === undefined ? null : timestamp(token.expiresAt),
    user: formatUser(ctx, userNamed(ctx, token.login)),
  };
}

export const authorizationRoutes: Route[] = [
  route(`POST ${APPLICATION}/token`, asClient, (ctx) => format(ctx, found(tokenInBody(ctx)))),

  route(`PATCH ${APPLICATION}/token`, asClient, (ctx) => {
    const token = found(tokenInBody(ctx));
    const record = recordOf(ctx, token);
    token.token = `${token.sort === "oauth" ? "gho" : "ghu"}_${randomBytes(18).toString("hex")}`;
    ctx.state(authorizations)[hashOf(token)] = { ...record, updated_at: ctx.timestamp() };
    return format(ctx, token);
  }),

  route(`DELETE ${APPLICATION}/token`, asClient, (ctx) => revokeToken(ctx, tokenToRevoke(ctx).token)),

  route(`DELETE ${APPLICATION}/grant`, asClient, (ctx) => {
    const { login } = tokenToRevoke(ctx);
    const data = ctx.state(credentials);
    data.tokens = data.tokens.filter((token) => !isClients(token) || token.login !== login);
  }),
];

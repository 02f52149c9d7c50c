import { type KeyPairKeyObjectResult, generateKeyPairSync, verify } from "node:crypto";
import { z } from "zod";
import { ADMIN } from "../model/accounts";
import { APP, type Caller, MANAGE_PASSWORD, OAUTH, credentials, findToken } from "../model/tokens";
import type { ApiRequest } from "./context";
import { refuse } from "./reply";
import { isManagement } from "./route";
import type { World } from "./state";

const LOGINS_BEFORE_LOCK = 10;
const LONGEST_JWT_SECONDS = 600;
const jwtHeader = z.object({ alg: z.literal("RS256") });
const jwtClaims = z.object({ iss: z.union([z.string(), z.number()]), iat: z.int(), exp: z.int() });

export const ANONYMOUS: Caller = { sort: "anonymous", login: "ghost" };

/** Made on first use, and shared by the sandboxes of a process, as an RSA key takes a noticeable time. */
let appKeys: KeyPairKeyObjectResult | undefined;

export class Authenticator {
  constructor(private readonly world: World) {}

  get appPrivateKey(): string {
    appKeys ??= generateKeyPairSync("rsa", { modulusLength: 2048 });
    return appKeys.privateKey.export({ type: "pkcs1", format: "pem" }).toString();
  }

  identify({ headers, path }: ApiRequest): Caller {
    if (headers.authorization === undefined) return ANONYMOUS;
    const [, scheme = "", value = ""] = /^(\w+) +(\S+)$/.exec(headers.authorization) ?? [];
    const caller = this.callerFor(scheme.toLowerCase(), value, path);
    if (!caller) throw refuse(401, "Bad credentials");
    return caller;
  }

  private callerFor(scheme: string, value: string, path: string): Caller | undefined {
    if (scheme === "basic") {
      const login = Buffer.from(value, "base64").toString();
      if (isManagement(path)) return this.manager(login);
      return login === `${OAUTH.clientId}:${OAUTH.clientSecret}`
        ? { sort: "client", login: OAUTH.clientId }
        : undefined;
    }
    if (scheme !== "bearer" && scheme !== "token") return undefined;
    const token = findToken(this.world, value);
    if (token) return this.world.now() < (token.expiresAt ?? Infinity) ? token : undefined;
    return scheme === "bearer" && /^eyJ[\w-]*\.[\w-]+\.[\w-]*$/.test(value) ? this.app(value) : undefined;
  }

  private manager(login: string): Caller | undefined {
    const data = this.world.state(credentials);
    if (data.failedManageLogins >= LOGINS_BEFORE_LOCK)
      throw refuse(401, "The management console is locked after too many failed logins.");
    const accepted = ["api_key", ADMIN].some((user) => login === `${user}:${MANAGE_PASSWORD}`);
    data.failedManageLogins = accepted ? 0 : data.failedManageLogins + 1;
    return accepted ? { sort: "manage", login: ADMIN } : undefined;
  }

  private app(jwt: string): Caller {
    const [header = "", payload = "", signature = ""] = jwt.split(".");
    const claims = jwtClaims.safeParse(decode(payload)).data;
    const signed =
      appKeys &&
      verify("sha256", Buffer.from(`${header}.${payload}`), appKeys.publicKey, Buffer.from(signature, "base64url"));
    if (!claims || !signed || !jwtHeader.safeParse(decode(header)).success)
      throw refuse(401, "A JSON web token could not be decoded");
    const now = this.world.now() / 1000;
    if (![String(APP.id), APP.clientId].includes(String(claims.iss)))
      throw refuse(401, "'Issuer' claim ('iss') names no App");
    if (claims.iat > now) throw refuse(401, "'Issued at' claim ('iat') must be in the past");
    if (claims.exp <= now) throw refuse(401, "'Expiration time' claim ('exp') must be in the future");
    if (claims.exp > now + LONGEST_JWT_SECONDS)
      throw refuse(401, "'Expiration time' claim ('exp') is too far in the future");
    return { sort: "app", login: APP.login };
  }
}

function decode(part: string): unknown {
  try {
    return JSON.parse(Buffer.from(part, "base64url").toString());
  } catch {
    return undefined;
  }
}

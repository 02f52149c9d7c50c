import { createHash, createPrivateKey, sign, type KeyObject } from "node:crypto";
import { resolve } from "node:path";
import type { Clock } from "./clock";
import { ApiError, CharterError, hasStatus, unless } from "./errors";
import { KB, readText, TooLargeError } from "./input";
import { path } from "./path";
import type { Reply, Request } from "./request";
import type { StoreKeys } from "./reuse/stores";
import { settingName, type AppSettings } from "./settings";
import { printable } from "./text";

const MAX_KEY_BYTES = 64 * KB;

/**
 * No token could be obtained, so the request was never sent. It has no status on purpose: a 404 from the token exchange
 * must not be mistaken for a 404 from the request, which means a missing object.
 */
export class CredentialError extends CharterError {}

interface IssuedToken {
  token?: string;
  expires_at?: string;
  permissions?: Record<string, string>;
  repository_selection?: string;
}

interface Lease {
  token: string;
  renewAt: number;
  keys: StoreKeys;
}

/** An App's JWT and its installation tokens, one for each account. */
export class App {
  private key: Promise<KeyObject> | undefined;
  private readonly installations = new Map<string, string>();
  private readonly leases = new Map<string, Lease>();
  private readonly renewals = new Map<string, Promise<Lease>>();

  constructor(
    private readonly settings: AppSettings,
    private readonly connection: string | undefined,
    private readonly clock: Clock,
    private readonly send: (request: Request) => Promise<Reply>,
  ) {}

  /** `serverTime` keeps the JWT valid on a machine whose clock is off. */
  async jwt(serverTime: number): Promise<string> {
    const key = await this.privateKey();
    const seconds = Math.floor(serverTime / 1000);
    const { id } = this.settings;
    const unsigned = [
      { alg: "RS256", typ: "JWT" },
      { iat: seconds - 60, exp: seconds + 300, iss: /^\d+$/.test(id) ? Number(id) : id },
    ]
      .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
      .join(".");
    return `${unsigned}.${sign("RSA-SHA256", Buffer.from(unsigned), key).toString("base64url")}`;
  }

  async token(org: string | undefined): Promise<string> {
    return (await this.lease(org)).token;
  }

  async storeKeys(org: string | undefined): Promise<StoreKeys> {
    return (await this.lease(org)).keys;
  }

  private privateKey(): Promise<KeyObject> {
    return (this.key ??= loadKey(this.settings.privateKey, this.connection));
  }

  private async lease(org: string | undefined): Promise<Lease> {
    const owner = this.settings.installationId ? "" : (org ?? "").toLowerCase();
    const lease = this.leases.get(owner);
    if (lease && lease.renewAt > this.clock.now()) return lease;
    const renewal = this.renewals.get(owner) ?? this.renew(owner).finally(() => this.renewals.delete(owner));
    this.renewals.set(owner, renewal);
    return renewal;
  }

  /** Drops only the rejected token, so that concurrent 401s cause a single renewal. */
  discard(token: string): void {
    for (const [owner, lease] of this.leases) if (lease.token === token) this.leases.delete(owner);
  }

  /** The configured installation, or else the one on `owner`, which is an organization or a personal account. */
  async installationId(owner: string | undefined): Promise<string> {
    const key = (owner ?? "").toLowerCase();
    const id = this.settings.installationId ?? this.installations.get(key) ?? (await this.findInstallation(key));
    this.installations.set(key, id);
    return id;
  }

  private async renew(owner: string): Promise<Lease> {
    const reply = await this.exchange(owner).catch((error: unknown) => {
      if (!(error instanceof ApiError) || error.status === undefined) throw error;
      throw new CredentialError(`The App ${this.settings.id} got no token. ${error.message}`, { cause: error });
    });
    const issued = (reply.body ?? {}) as IssuedToken;
    const { token, expires_at: expiry } = issued;
    if (!token) throw new CredentialError("The server issued no token for the App's installation.");
    const lifetime = Date.parse(expiry ?? "") - reply.date || 3_600_000;
    const renewAt = this.clock.now() + lifetime - Math.min(lifetime / 2, 300_000);
    const lease = { token, renewAt, keys: await this.keysOf(owner, issued) };
    this.leases.set(owner, lease);
    return lease;
  }

  /** From the key itself, as its setting may be a path, which is no secret. */
  private async keysOf(owner: string, { permissions = {}, repository_selection }: IssuedToken): Promise<StoreKeys> {
    const key = (await this.privateKey()).export({ type: "pkcs8", format: "der" });
    const secret = createHash("sha256")
      .update(`installation ${await this.installationId(owner)}:`)
      .update(key)
      .digest("hex");
    const grant = JSON.stringify([secret, Object.entries(permissions).sort(), repository_selection]);
    return { source: "app key", secret, grant };
  }

  private async exchange(owner: string): Promise<Reply> {
    const wasKnown = this.installations.has(owner);
    const at = path`/app/installations/${await this.installationId(owner)}/access_tokens`;
    try {
      return await this.send({ method: "POST", path: at, auth: "app", repeatable: true });
    } catch (error) {
      if (!hasStatus(error, 404)) throw error;
      if (this.settings.installationId) {
        throw error.withHint(
          `It has no such installation: check ${settingName("appInstallationId", this.connection)}.`,
        );
      }
      // Reinstalling an App gives the installation a new id.
      this.installations.delete(owner);
      if (wasKnown) return this.exchange(owner);
      throw error;
    }
  }

  private async findInstallation(owner: string): Promise<string> {
    const choose = settingName("appInstallationId", this.connection);
    if (!owner) throw new CredentialError(`To use the App, set ${settingName("org", this.connection)} or ${choose}.`);
    const routes = [path`/orgs/${owner}/installation`, path`/users/${owner}/installation`];
    for (const route of routes) {
      const reply = await unless([404], this.send({ method: "GET", path: route, auth: "app" }));
      if (reply) return String((reply.body as { id?: number } | undefined)?.id);
    }
    throw new CredentialError(
      `The App ${this.settings.id} is not installed on "${printable(owner)}" (GET ${routes.join(" and ")}: 404). ` +
        `Install it there, or check that name and ${settingName("baseUrl", this.connection)}.`,
    );
  }
}

async function loadKey(given: string, connection: string | undefined): Promise<KeyObject> {
  const setting = settingName("appPrivateKey", connection);
  try {
    // Keys in environment variables often have their line breaks escaped.
    const pem = given.includes("-----BEGIN")
      ? given.replace(/(\\r)?\\n/g, "\n")
      : await readText(resolve(given), "the key", MAX_KEY_BYTES);
    const key = createPrivateKey(pem);
    if (key.asymmetricKeyType === "rsa") return key;
  } catch (error) {
    // The cause would quote the setting, which may be the key.
    if (error instanceof TooLargeError) throw new TooLargeError(`the file of ${setting}`, MAX_KEY_BYTES);
  }
  throw new CharterError(`${setting} must be an RSA private key in PEM form, or the path of a file with one.`);
}

import { createPrivateKey, sign, type KeyObject } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import type { Clock } from "./clock";
import { CharterError, hasStatus } from "./errors";
import { path } from "./path";
import type { Reply, Request } from "./request";
import { settingName, type AppSettings } from "./settings";
import { decodeText } from "./text";

const MAX_KEY_BYTES = 64 * 1024;

interface Lease {
  token: string;
  renewAt: number;
}

/** An App's JWT and its installation tokens, one for each organization. */
export class App {
  private key: KeyObject | undefined;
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
  jwt(serverTime: number): string {
    this.key ??= loadKey(this.settings.privateKey, this.connection);
    const seconds = Math.floor(serverTime / 1000);
    const { id } = this.settings;
    const unsigned = [
      { alg: "RS256", typ: "JWT" },
      { iat: seconds - 60, exp: seconds + 300, iss: /^\d+$/.test(id) ? Number(id) : id },
    ]
      .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
      .join(".");
    return `${unsigned}.${sign("RSA-SHA256", Buffer.from(unsigned), this.key).toString("base64url")}`;
  }

  async token(org: string | undefined): Promise<string> {
    const owner = this.settings.installationId ? "" : (org ?? "").toLowerCase();
    const lease = this.leases.get(owner);
    if (lease && lease.renewAt > this.clock.now()) return lease.token;
    const renewal = this.renewals.get(owner) ?? this.renew(owner).finally(() => this.renewals.delete(owner));
    this.renewals.set(owner, renewal);
    return (await renewal).token;
  }

  /** Requests that were refused together lead to one renewal: only the token that they carried is dropped. */
  discard(token: string): void {
    for (const [owner, lease] of this.leases) if (lease.token === token) this.leases.delete(owner);
  }

  private async renew(owner: string): Promise<Lease> {
    const installation = this.settings.installationId ?? (await this.findInstallation(owner));
    const reply = await this.send({
      method: "POST",
      path: path`/app/installations/${installation}/access_tokens`,
      auth: "app",
      repeatable: true,
    });
    const { token, expires_at: expiry } = (reply.body ?? {}) as { token?: string; expires_at?: string };
    if (!token) throw new CharterError("The server issued no token for the App's installation.");
    const lifetime = Date.parse(expiry ?? "") - reply.date || 3_600_000;
    const lease = { token, renewAt: this.clock.now() + lifetime - Math.min(lifetime / 2, 300_000) };
    this.leases.set(owner, lease);
    return lease;
  }

  private async findInstallation(owner: string): Promise<string> {
    const known = this.installations.get(owner);
    if (known) return known;
    const choose = settingName("appInstallationId", this.connection);
    if (!owner) throw new CharterError(`To use the App, set ${settingName("org", this.connection)} or ${choose}.`);
    try {
      const reply = await this.send({ method: "GET", path: path`/orgs/${owner}/installation`, auth: "app" });
      const id = String((reply.body as { id?: number } | undefined)?.id);
      this.installations.set(owner, id);
      return id;
    } catch (error) {
      throw hasStatus(error, 404) ? error.withHint(`Install the App on "${owner}", or set ${choose}.`) : error;
    }
  }
}

function loadKey(given: string, connection: string | undefined): KeyObject {
  try {
    // Keys in environment variables often have their line breaks escaped.
    const pem = given.includes("-----BEGIN") ? given.replace(/(\\r)?\\n/g, "\n") : readKeyFile(given);
    const key = createPrivateKey(pem);
    if (key.asymmetricKeyType === "rsa") return key;
  } catch {
    // The cause would quote the setting, which may be the key.
  }
  throw new CharterError(
    `${settingName("appPrivateKey", connection)} must be an RSA private key in PEM form, or the path of a file with one.`,
  );
}

function readKeyFile(file: string): string {
  return statSync(file).size > MAX_KEY_BYTES ? "" : decodeText(readFileSync(file));
}

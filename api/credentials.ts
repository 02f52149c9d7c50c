import { App } from "./app";
import type { Clock } from "./clock";
import { CharterError } from "./errors";
import { knownSecrets } from "./masking";
import type { Auth, Reply, Request } from "./request";
import type { StoreKeys } from "./reuse/stores";
import { settingName, type Settings } from "./settings";
import { brandedHeader } from "./dialect";

const MAX_NAMED_ORGS = 20;

/** Some objects are visible only to the type of credential that created them. */
export type CredentialType = "app" | "oauth" | "user";

/** Turns the settings into Authorization headers, and knows every value that must stay out of messages. */
export class Credentials {
  readonly secrets = new Set<string>();
  /** How far the server's clock is ahead of ours. */
  skew = 0;
  private readonly app: App | undefined;
  private hasWarned = false;

  constructor(
    private readonly settings: Settings,
    private readonly clock: Clock,
    send: (request: Request) => Promise<Reply>,
  ) {
    this.app = settings.app && new App(settings.app, settings.connection, clock, send);
    for (const secret of [settings.token, settings.clientSecret, settings.managePassword, settings.app?.privateKey]) {
      if (secret) this.keepSecret(secret);
    }
  }

  get type(): CredentialType {
    const { token } = this.settings;
    if (token === undefined || /^gh[su]_/.test(token)) return "app";
    return token.startsWith("gho_") ? "oauth" : "user";
  }

  async header(auth: Auth, org: string | undefined): Promise<string | undefined> {
    const { settings } = this;
    switch (auth) {
      case "client":
        return this.basic(this.required("clientId"), this.required("clientSecret"));
      case "manage":
        return this.basic(settings.manageUser, this.required("managePassword"));
      case "app":
        if (!this.app) throw this.missing(`This needs an App's credentials: set ${this.appSettings()}.`);
        return this.bearer(await this.app.jwt(this.clock.now() + this.skew));
      default: {
        const token = settings.token ?? (await this.app?.token(org ?? settings.org));
        if (token !== undefined) return this.bearer(token);
        if (auth === "optional") return undefined;
        throw this.missing(`Set ${settingName("token", settings.connection)}, or ${this.appSettings()}.`);
      }
    }
  }

  /** Only for tokens: a password is too weak a key, and what an App's JWT reads costs the installation no quota. */
  async storeKeys(auth: Auth, org: string | undefined): Promise<StoreKeys | undefined> {
    if (auth !== "token" && auth !== "optional") return undefined;
    const { token, connection } = this.settings;
    if (token === undefined) return this.app?.storeKeys(org ?? this.settings.org);
    const secret = this.bearer(token);
    return { source: "token", secret, grant: secret, connection };
  }

  /** The installation whose token `header` returns. Undefined if no App is in use. */
  async installationId(org: string | undefined): Promise<string | undefined> {
    return this.settings.token === undefined ? this.app?.installationId(org ?? this.settings.org) : undefined;
  }

  /** A warning, the first time that a listing leaves out organizations which have not authorized the token. */
  omissionIn({ headers }: Reply): string | undefined {
    const header = brandedHeader(headers, "x-*-sso");
    if (this.hasWarned || !header?.startsWith("partial-results")) return undefined;
    this.hasWarned = true;
    const ids = header.match(/\d+/g)?.slice(0, MAX_NAMED_ORGS).join(", ");
    return (
      `Results leave out organizations that use single sign-on${ids ? ` (by id: ${ids})` : ""}. ` +
      `To include them, authorize the token in ${this.settingFor("token")} for each.`
    );
  }

  /** After a 401: whether a retry would send a different credential. */
  renew(auth: Auth, refused: string | undefined): boolean {
    // The 401 response gave us the server's time, which the next JWT is based on.
    if (auth === "app") return Math.abs(this.skew) > 30_000;
    if (auth === "client" || auth === "manage" || this.settings.token !== undefined || !this.app) return false;
    this.app.discard(refused?.replace("Bearer ", "") ?? "");
    return true;
  }

  /** The setting to look at when the server refuses a credential. */
  settingFor(auth: Auth): string {
    const { connection, token, app } = this.settings;
    if (auth === "client") return settingName("clientSecret", connection);
    if (auth === "manage") return settingName("managePassword", connection);
    return auth === "app" || (app && !token) ? this.appSettings() : settingName("token", connection);
  }

  private appSettings(): string {
    return ["appId", "appPrivateKey"].map((key) => settingName(key, this.settings.connection)).join(" and ");
  }

  private required(key: "clientId" | "clientSecret" | "managePassword"): string {
    const value = this.settings[key];
    if (value === undefined) throw this.missing(`Set ${settingName(key, this.settings.connection)}.`);
    return value;
  }

  private missing(step: string): CharterError {
    return new CharterError(`No credentials for ${this.settings.baseUrl}. ${step}`);
  }

  private bearer(token: string): string {
    if (!/^[\x21-\x7e]+$/.test(token)) {
      throw new CharterError(`${this.settingFor("token")} holds characters that no token has.`);
    }
    this.keepSecret(token);
    return `Bearer ${token}`;
  }

  private basic(user: string, password: string): string {
    const encoded = Buffer.from(`${user}:${password}`).toString("base64");
    this.keepSecret(encoded);
    return `Basic ${encoded}`;
  }

  private keepSecret(secret: string): void {
    this.secrets.add(secret);
    knownSecrets().add(secret);
  }
}

import { CharterError } from "./errors";
import type { Dialect } from "./dialect";
import { snakeCase } from "./text";

export type Environment = Readonly<Record<string, string | undefined>>;

export interface SettingSources {
  env: Environment;
  /** Stack config by full key, such as `charter:org`. */
  config?: Environment;
}

export interface AppSettings {
  id: string;
  /** PEM text, or the path of a file that holds it. */
  privateKey: string;
  installationId?: string;
}

export interface Settings {
  connection?: string;
  baseUrl: string;
  org?: string;
  token?: string;
  app?: AppSettings;
  clientId?: string;
  clientSecret?: string;
  manageUrl?: string;
  manageUser: string;
  managePassword?: string;
  dialect?: Dialect;
  /** Seconds. */
  maxWait: number;
  /** Seconds. */
  timeout: number;
  writesPerMinute?: number;
  /** Old base URLs and organization names. */
  movedFrom: string[];
  adopt: boolean;
}

const PUBLIC_API = "https://api.github.com";
/** Seconds. Node fires any longer timer immediately. */
const LONGEST_TIMER = Math.floor(2 ** 31 / 1000);

export function variableName(key: string, connection?: string): string {
  return ["CHARTER", connection?.replaceAll("-", "_"), snakeCase(key)].filter(Boolean).join("_").toUpperCase();
}

function configKey(key: string, connection?: string): string {
  return `charter:${connection ? `${connection}.` : ""}${key}`;
}

/** A setting's environment variable and config key, for messages. */
export function settingName(key: string, connection?: string): string {
  return `${variableName(key, connection)} (or the stack config ${configKey(key, connection)})`;
}

class SettingReader {
  constructor(
    private readonly sources: SettingSources,
    private readonly connection?: string,
  ) {}

  fromEnv(key: string): string | undefined {
    return present(this.sources.env[variableName(key, this.connection)]);
  }

  /** For credentials, which never fall back to the default connection. */
  own(key: string): string | undefined {
    return this.fromEnv(key) ?? present(this.sources.config?.[configKey(key, this.connection)]);
  }

  shared<T>(key: string, parse: (text: string) => T | undefined, expected: string): T | undefined {
    const text = this.own(key);
    if (text === undefined) {
      return this.connection ? new SettingReader(this.sources).shared(key, parse, expected) : undefined;
    }
    const value = parse(text);
    if (value === undefined) throw new CharterError(`${settingName(key, this.connection)} must be ${expected}.`);
    return value;
  }
}

/** Whether a connection has a base URL of its own, and not one that it falls back to. */
export function namesServer(sources: SettingSources, connection?: string): boolean {
  return new SettingReader(sources, connection).own("baseUrl") !== undefined;
}

/** CI passes an unset secret as an empty string, and a pasted secret may end in a line break. */
function present(text: string | undefined): string | undefined {
  const trimmed = text?.trim();
  return trimmed === "" ? undefined : trimmed;
}

const URL_FORM = "an http or https URL without credentials, query or fragment";

export function parseBaseUrl(text: string): string | undefined {
  if (!URL.canParse(text)) return undefined;
  const url = new URL(text);
  if (!/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash) return undefined;
  return url.origin + url.pathname.replace(/\/+$/, "");
}

function atLeast(least: number): (text: string) => number | undefined {
  return (text) => (Number.isFinite(Number(text)) && Number(text) >= least ? Number(text) : undefined);
}

const parseDialect = (text: string): Dialect | undefined =>
  text === "github" || text === "service" ? text : undefined;

const parseBoolean = (text: string): boolean | undefined =>
  /^(true|false|1|0)$/i.test(text) ? /^(true|1)$/i.test(text) : undefined;

const parseName = (text: string): string | undefined => (/^\w[\w.-]*$/.test(text) ? text : undefined);

const parseList = (text: string): string[] => text.split(",").map((item) => parseBaseUrl(item.trim()) ?? item.trim());

export function resolveSettings(sources: SettingSources, connection?: string): Settings {
  const read = new SettingReader(sources, connection);
  const baseUrl = read.shared("baseUrl", parseBaseUrl, URL_FORM) ?? ambientUrl(sources.env) ?? PUBLIC_API;
  const manageUrl = read.shared("manageUrl", parseBaseUrl, URL_FORM)?.replace(/\/manage\/v1$/, "");
  requireAllowed([baseUrl, manageUrl], sources.env);
  const app = readApp(read, connection);
  // An App in the environment takes precedence over a token in stack config. If both are in one place, the token wins.
  const token = read.fromEnv("appId") ? read.fromEnv("token") : read.own("token");
  return {
    connection,
    baseUrl,
    org: read.shared("org", parseName, "the login of an organization"),
    token: token ?? (app || connection ? undefined : ambientToken(sources.env, baseUrl)),
    app,
    clientId: read.own("clientId"),
    clientSecret: read.own("clientSecret"),
    manageUrl,
    manageUser: read.own("manageUser") ?? "api_key",
    managePassword: read.own("managePassword"),
    // A connection to another server does not inherit the default connection's dialect.
    dialect:
      read.own("baseUrl") && !read.own("dialect")
        ? undefined
        : read.shared("dialect", parseDialect, '"github" or "service"'),
    maxWait: read.shared("maxWait", atLeast(0), "a number of seconds") ?? 900,
    timeout: Math.min(read.shared("timeout", atLeast(0.001), "a positive number of seconds") ?? 60, LONGEST_TIMER),
    writesPerMinute: read.shared("writesPerMinute", atLeast(0.001), "a positive number"),
    movedFrom: read.shared("movedFrom", parseList, "a list") ?? [],
    adopt: read.shared("adopt", parseBoolean, '"true" or "false"') ?? false,
  };
}

/** A rehearsal names its sandboxes, so that a program which sets a URL by itself still reaches no real server. */
function requireAllowed(urls: (string | undefined)[], env: Environment): void {
  const allowed = present(env.CHARTER_ONLY_URLS)?.split(",");
  const other = allowed && urls.find((url) => url !== undefined && !allowed.includes(url));
  if (other) throw new CharterError(`${other} is not one of the rehearsal's sandboxes, so nothing is sent there.`);
}

function readApp(read: SettingReader, connection?: string): AppSettings | undefined {
  const [id, privateKey] = [read.own("appId"), read.own("appPrivateKey")];
  if (id && privateKey) return { id, privateKey, installationId: read.own("appInstallationId") };
  if (!id && !privateKey) return undefined;
  throw new CharterError(
    `App credentials are incomplete: set ${settingName(id ? "appPrivateKey" : "appId", connection)}.`,
  );
}

function ambientUrl(env: Environment): string | undefined {
  const text = present(env.GITHUB_API_URL);
  const url = text && parseBaseUrl(text);
  if (text && !url) throw new CharterError(`GITHUB_API_URL must be ${URL_FORM}.`);
  return url;
}

/** These tokens were issued for one known server and must reach no other. */
function ambientToken(env: Environment, baseUrl: string): string | undefined {
  const issuers = [PUBLIC_API, parseBaseUrl(env.GITHUB_API_URL ?? "")];
  const trusted = issuers.some((issuer) => issuer && new URL(issuer).origin === new URL(baseUrl).origin);
  return trusted ? (present(env.GITHUB_TOKEN) ?? present(env.GH_TOKEN)) : undefined;
}

import { CharterError } from "../../api/errors";
import type { Auth } from "../../api/request";
import { namesServer, resolveSettings, variableName, type Environment, type Settings } from "../../api/settings";
import { printable } from "../../api/text";
import { Session, type SessionOptions } from "../../provider/session";
import { findProjectFile } from "./project";
import { importsEnvironment, readStack, requireConfig, type Target } from "./pulumi";
import { stackSession } from "./servers";

/** The stack whose settings a command takes, without reading its state. */
export type SettingsSource = Pick<Target, "stack" | "cwd">;

/** The settings that a command requires. */
export interface Needs {
  connection?: string;
  /** An organization, which no option has given. */
  org?: boolean;
  auth?: Auth | ((settings: Settings) => Auth);
  /** It sends a secret of its own, such as a token to check. */
  sendsSecret?: boolean;
}

const CREDENTIALS = ["token", "appPrivateKey", "clientSecret", "managePassword"];

/** Given a stack or a folder, the settings are those that `pulumi up` would have. Otherwise, see `sessionNear`. */
export async function sessionFor(
  { stack, cwd }: SettingsSource,
  needs: Needs,
  options: SessionOptions = {},
): Promise<Session> {
  if (stack === undefined && cwd === undefined) return sessionNear({}, needs, options);
  const target = { stack, cwd, env: options.env };
  return sessionWith(await requireConfig(target), target, needs, options);
}

/** The state is read only where an ESC environment may name the server. */
async function sessionWith(
  config: Environment,
  target: Target,
  needs: Needs,
  options: SessionOptions,
): Promise<Session> {
  const isNamed = namesServer({ env: options.env ?? process.env, config }, needs.connection);
  if (isNamed || !(await importsEnvironment(target))) return new Session({ ...options, config });
  return stackSession([{ ...(await readStack(target)), importsEnvironment: true }], config, options);
}

/** Uses the environment alone if that is enough, and otherwise adds the config of the selected stack. */
export async function sessionNear(
  source: SettingsSource,
  needs: Needs,
  options: SessionOptions = {},
): Promise<Session> {
  const target = { ...source, env: options.env };
  const plain = new Session(options);
  const { env, announce } = plain.runtime;
  if (isEnough(env, needs) || findProjectFile(target.cwd) === undefined) return plain;
  const config = await requireConfig(target).catch((error: unknown): Environment => {
    if (!(error instanceof CharterError)) throw error;
    announce(`Going on without a stack: ${error.message}`);
    return {};
  });
  if (Object.keys(config).length === 0) return plain;
  requireSameServer(env, config, needs);
  announce(`Using the settings of ${target.stack ? `the stack ${printable(target.stack)}` : "the selected stack"}.`);
  return sessionWith(config, target, needs, options);
}

function isEnough(env: Environment, { connection, org, auth = "token", sendsSecret }: Needs): boolean {
  try {
    const settings = resolveSettings({ env }, connection);
    const { token, app, clientId, clientSecret, manageUrl, managePassword } = settings;
    const hasServer = isSet(env, "baseUrl") || isSet(env, "baseUrl", connection);
    const credentials: Record<Auth, unknown> = {
      token: token ?? app,
      optional: token ?? app ?? (hasServer || sendsSecret),
      app,
      client: clientId && clientSecret,
      manage: manageUrl && managePassword,
    };
    return Boolean(credentials[typeof auth === "function" ? auth(settings) : auth] && (!org || settings.org));
  } catch (error) {
    // Such as an App's id without its key, which the config may have.
    if (error instanceof CharterError) return false;
    throw error;
  }
}

/** Entering someone's project must not be enough to send them a credential of your own. */
function requireSameServer(env: Environment, config: Environment, { connection, auth, sendsSecret }: Needs): void {
  const credential = CREDENTIALS.find((key) => isSet(env, key, connection));
  if (credential === undefined && !sendsSecret) return;
  const key = auth === "manage" ? "manageUrl" : "baseUrl";
  const withoutUrls = Object.entries(config).filter(([name]) => !name.endsWith(key));
  const [named, own] = [config, Object.fromEntries(withoutUrls)].map(
    (each) => resolveSettings({ env, config: each }, connection)[key],
  );
  if (named === own) return;
  throw new CharterError(
    `only the stack's config names ${named}, so ${credential ? variableName(credential, connection) : "the token"} ` +
      `is not sent there. If you trust that server, set ${variableName(key, connection)} to it.`,
  );
}

function isSet(env: Environment, key: string, connection?: string): boolean {
  return Boolean(env[variableName(key, connection)]?.trim());
}

import { type World, slice } from "../core/state";
import { ADMIN, type Org, accounts } from "./accounts";

export type TokenSort = "classic" | "fine-grained" | "oauth" | "user-app" | "installation";

/** `app` is an App's JWT, `client` the OAuth client's id and secret, `manage` the management password. */
export type CallerSort = TokenSort | "app" | "client" | "manage" | "anonymous";

export type Permissions = Record<string, "read" | "write">;

/** A limit that is left out does not apply. */
interface Grant {
  permissions?: Permissions;
  scopes?: string[];
  orgId?: number;
  repositoryIds?: number[];
  /** Organizations with single sign-on for which it has not been authorized. */
  unauthorizedOrgIds?: number[];
}

export interface Token extends Grant {
  token: string;
  sort: TokenSort;
  login: string;
  installationId?: number;
  /** In sandbox time. */
  expiresAt?: number;
}

export interface Caller extends Omit<Token, "token" | "sort"> {
  sort: CallerSort;
  token?: string;
  /** The administrator of `Sandbox.call`, whom every route takes and from whom nothing is hidden. */
  outside?: boolean;
}

export interface Installation extends Grant {
  id: number;
  orgId: number;
}

export interface Credentials {
  tokens: Token[];
  installations: Installation[];
  failedManageLogins: number;
}

export const TOKEN = "sandbox-token";
export const MANAGE_PASSWORD = "sandbox-password";
export const APP = { id: 4242, slug: "sandbox-app", clientId: "Iv1.sandboxapp", login: "sandbox-app[bot]" };
export const OAUTH = { clientId: "sandbox-client", clientSecret: "sandbox-client-secret" };

export const credentials = slice<Credentials>("credentials", (world) => ({
  tokens: [{ token: TOKEN, sort: "classic", login: ADMIN }],
  installations: world.state(accounts).orgs.map((org) => newInstallation(world, org)),
  failedManageLogins: 0,
}));

export function newInstallation(world: World, org: Org): Installation {
  return { id: world.nextId(), orgId: org.id };
}

export function findToken(world: World, token: string | undefined): Token | undefined {
  return world.state(credentials).tokens.find((each) => each.token === token);
}

export function revokeToken(world: World, token: string | undefined): void {
  const data = world.state(credentials);
  data.tokens = data.tokens.filter((each) => each.token !== token);
}

export function hasPermission({ permissions }: Grant, name: string, level: string): boolean {
  if (!permissions || (name === "metadata" && level === "read")) return true;
  return permissions[name] === "write" || permissions[name] === level;
}

import type { Context } from "./context";
import type { Intake } from "./intake";
import type { CallerSort } from "../model/tokens";

type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** Written as OpenAPI writes it. A last `{name*}` takes the rest of the path, slashes included. */
export type Endpoint = `${Method} /${string}`;

export interface Access {
  /** The fine-grained permission. GET needs `read` and the others `write`, unless it is given as `name:level`. */
  permission?: string;
  /** Classic scopes, any one of which will do. Default: worked out from `permission`. */
  scopes?: string[];
  /** Default: `TOKENS`, and the management password under `/manage/`. */
  takes?: readonly CallerSort[];
  /** Answer 404, not 403, to a token that lacks the permission. */
  hides?: boolean;
  /** The one edition that has this route. */
  only?: "cloud" | "server";
  /** The rate-limit bucket. Default: `core`. `none` costs nothing. */
  bucket?: string;
  /** Let this write through on an archived repository. */
  whenArchived?: boolean;
}

/** Returns a `Reply`, nothing for 204, or any other value for 200. Write GitHub's dialect: the core translates. */
export type Handler = (ctx: Context) => unknown;

export interface Route extends Access {
  method: Method;
  path: string;
  handler: Handler;
  intake?: Intake;
}

export const CLASSIC: readonly CallerSort[] = ["classic", "oauth"];
export const APPS: readonly CallerSort[] = ["user-app", "installation"];
export const TOKENS: readonly CallerSort[] = [...CLASSIC, "fine-grained", ...APPS];
export const ANYONE: readonly CallerSort[] = [...TOKENS, "anonymous"];

export function route(endpoint: Endpoint, access: Access, handler: Handler, intake?: Intake): Route {
  const [method, path] = endpoint.split(" ") as [Method, string];
  const defaults: Access = isManagement(path) ? { takes: ["manage"], bucket: "none", only: "server" } : {};
  return { ...defaults, ...access, method, path, handler, intake };
}

/** Downloads are served from another origin than the API, and never under the prefix. */
export function isStorage(path: string): boolean {
  return path.startsWith("/storage/");
}

export function isManagement(path: string): boolean {
  return path.startsWith("/manage/");
}

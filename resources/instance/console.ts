import type { RequestOptions } from "../../api/request";
import type { Access } from "../../provider/access";

export const CONSOLE: RequestOptions = { auth: "manage" };

export const consoleAccess = (): Access => ({ permissions: [], credential: "manage", edition: "server" });

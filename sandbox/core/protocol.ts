import { createHash, randomUUID } from "node:crypto";
import type { Caller } from "../model/tokens";
import type { ApiRequest } from "./context";
import { checkMediaType } from "./dialect";
import type { Settings } from "./options";
import { type Headers, refuse } from "./reply";
import { CLASSIC, isManagement } from "./route";
import type { World } from "./state";
import { defineSwitch } from "./switches";
import type { WireReply } from "./wire";

export const SERVER_VERSION = "3.19.0";
const ALL_SCOPES = [
  "admin:enterprise",
  "admin:org",
  "admin:org_hook",
  "delete_repo",
  "notifications",
  "read:org",
  "repo",
  "workflow",
];

export function apiVersions({ edition }: Settings): string[] {
  return edition === "server" ? ["2022-11-28"] : ["2022-11-28", "2026-03-10"];
}

export function checkHeaders({ headers, path }: ApiRequest, settings: Settings): void {
  if (isManagement(path)) return;
  if (!headers["user-agent"]) throw refuse(403, "Request forbidden: a User-Agent header is required.");
  checkMediaType(headers.accept ?? "*/*", settings.dialect);
  const version = headers[`x-${settings.dialect}-api-version`];
  if (version !== undefined && !apiVersions(settings).includes(version)) {
    throw refuse(400, `The API version "${version}" is not supported. Use ${apiVersions(settings).join(" or ")}.`);
  }
}

export function commonHeaders(world: World, caller: Caller): Headers {
  const { dialect, edition } = world.settings;
  return {
    date: new Date(world.now()).toUTCString(),
    [`x-${dialect}-request-id`]: randomUUID().toUpperCase(),
    [`x-${dialect}-media-type`]: `${dialect}.v3; format=json`,
    ...(edition === "server" && { [`x-${dialect}-enterprise-version`]: SERVER_VERSION }),
    ...(edition === "subdomain" && { [`x-${dialect}-enterprise-version`]: "ghe.com" }),
    ...(CLASSIC.includes(caller.sort) && { "x-oauth-scopes": (caller.scopes ?? ALL_SCOPES).join(", ") }),
    // It has permissions and no scopes, yet gets the header.
    ...(caller.sort === "user-app" && { "x-oauth-scopes": "" }),
  };
}

const OPAQUE_ETAGS = defineSwitch("opaqueEtags", "An ETag cannot be worked out from the request and the body.");

/** The hash of two headers, each with a colon, and the body. So it holds for one token only. */
function etagOf(world: World, { accept, authorization }: ApiRequest["headers"], body: Buffer): string {
  const parts = world.isOn(OPAQUE_ETAGS) ? ["opaque", authorization] : [accept, authorization];
  const prefix = parts.flatMap((part) => (part === undefined ? [] : `${part}:`)).join("");
  return `"${createHash("sha256").update(prefix).update(body).digest("hex")}"`;
}

/** Tags a read, and turns it into a 304 if the caller has it. */
export function conditional(world: World, { method, headers }: ApiRequest, reply: WireReply): WireReply {
  if (method !== "GET" || reply.status !== 200 || !Buffer.isBuffer(reply.content)) return reply;
  const tag = etagOf(world, headers, reply.content);
  const unchanged =
    headers["if-none-match"]?.split(",").some((each) => each.trim().replace(/^W\//, "") === tag) ??
    Date.parse(reply.headers["last-modified"] ?? "") <= Date.parse(headers["if-modified-since"] ?? "");
  const tagged: Headers = { ...reply.headers, etag: `W/${tag}` };
  if (!unchanged) return { ...reply, headers: tagged };
  // A cache must keep the Link that came with the body.
  delete tagged.link;
  delete tagged["content-type"];
  return { status: 304, headers: tagged, content: Buffer.alloc(0) };
}

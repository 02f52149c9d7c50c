import type { Headers } from "./request";

/** The two spellings of the API. Each is named by the brand word that its headers, media types and fields carry. */
export type Dialect = "github" | "service";

export type MediaType = "raw" | "html" | "object" | "text-match";

/** The newer version is unknown to self-managed servers. */
const API_VERSION = "2022-11-28";
const DIALECTS: Dialect[] = ["github", "service"];

export function dialectOfUrl(baseUrl: string): Dialect | undefined {
  return /(^api\.github\.com|\.ghe\.com)$/.test(new URL(baseUrl).hostname) ? "github" : undefined;
}

export function dialectOfReply(headers: Headers): Dialect | undefined {
  return DIALECTS.find((dialect) => Object.keys(headers).some((name) => name.startsWith(`x-${dialect}-`)));
}

/** While the dialect is unknown, asks in a way that both understand. */
export function protocolHeaders(dialect: Dialect | undefined, media?: MediaType): Headers {
  const versions = (dialect ? [dialect] : DIALECTS).map((brand) => [`x-${brand}-api-version`, API_VERSION] as const);
  return {
    accept: dialect ? `application/vnd.${dialect}${media ? `.${media}` : ""}+json` : "application/json",
    ...Object.fromEntries(versions),
  };
}

/** Reads a header in either spelling, given its name with `*` for the brand. */
export function brandedHeader(headers: Headers, name: string): string | undefined {
  return DIALECTS.map((dialect) => headers[name.replace("*", dialect)]).find((value) => value !== undefined);
}

const REPLY_FIELDS = new Map([
  ["avatar_id_ref", "gravatar_id"],
  ["service_reviewed_at", "github_reviewed_at"],
  ["service_owned_allowed", "github_owned_allowed"],
  ["fingeprint", "fingerprint"],
]);

/** The one name under which a reply field is known, whichever spelling it came in. */
export function canonicalField(name: string): string {
  return REPLY_FIELDS.get(name) ?? name;
}
